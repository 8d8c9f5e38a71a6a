//! The sweep as a list of steps, each of which places one flower and moves the profile past it.

use trefoil_answer::Sense;

use crate::methods::layouts::shape::PegOrder;
use crate::methods::layouts::space::Space;
use crate::rules::Dir;

/// The most edges that may cross the profile.
pub(super) const SLOTS: usize = 16;

/// No pointer uses the edge.
pub(super) const UNUSED: u8 = 0;
/// A flower behind the profile points along the edge.
pub(super) const FORWARD: u8 = 1;
/// A flower ahead of the profile points along the edge.
pub(super) const BACKWARD: u8 = 2;

/// An edge that crosses the profile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    /// Where a state keeps its code.
    pub slot: usize,
    /// In how many ways it can be used, counting not at all.
    pub ways: u8,
    /// Its direction from the peg of the step that opens or closes it.
    pub dir: Dir,
    /// Twice its place along the row.
    place: i64,
}

/// One way to place a flower and to choose which neighbours block it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub dir: Dir,
    pub cost: u8,
    /// How the step's closing edges are used; padded with `UNUSED`.
    pub closing: [u8; 2],
    /// How its opening edges are used.
    pub opening: [u8; 2],
}

/// The profile's edges are `before`, `closing` and `after` in turn; the step puts `opening` for `closing`.
#[derive(Debug)]
pub(super) struct Placement {
    pub peg: usize,
    pub before: Vec<Crossing>,
    pub closing: Vec<Crossing>,
    pub opening: Vec<Crossing>,
    pub after: Vec<Crossing>,
    pub choices: Vec<Choice>,
}

impl Placement {
    /// The ways to use the edges that cross the profile after this step.
    pub fn patterns_after(&self) -> usize {
        patterns(&self.before) * patterns(&self.opening) * patterns(&self.after)
    }
}

/// The ways to use some edges.
pub(super) fn patterns(edges: &[Crossing]) -> usize {
    edges.iter().map(|edge| usize::from(edge.ways)).product()
}

/// Numbers one way to use some edges. Any code above `BACKWARD` counts as `BACKWARD`.
#[inline]
pub(super) fn pattern(edges: &[Crossing], uses: impl Iterator<Item = u8>) -> usize {
    let digit = |index, (edge, used): (&Crossing, u8)| {
        index * usize::from(edge.ways) + usize::from(used.min(edge.ways - 1))
    };
    edges.iter().zip(uses).fold(0, digit)
}

/// The steps, unless the board is too wide. A flower costs 1 if its being independent, or not, is unwelcome.
pub(super) fn plan(space: &Space<'_>, sense: Sense) -> Option<Vec<Placement>> {
    let (board, sweep) = (space.board, PegOrder::new(space.board));
    let mut profile: Vec<Crossing> = Vec::new();
    let mut steps = Vec::new();
    for &(peg, x) in &sweep.order {
        // The edges at a peg are next to each other in the profile, as no other lies within half a place.
        let start = profile.partition_point(|edge| edge.place < 2 * x - 1);
        let after = profile.split_off(profile.partition_point(|edge| edge.place <= 2 * x));
        let mut closing = profile.split_off(start);
        closing.iter_mut().for_each(|edge| edge.dir = edge.dir.back());
        let mut free = (0..SLOTS).filter(|&slot| profile.iter().chain(&after).all(|edge| edge.slot != slot));
        let mut opening = Vec::new();
        for (dir, other) in board.neighbours(peg).filter(|&(_, other)| sweep.rank[other] > sweep.rank[peg]) {
            let ways = 1 + u8::from(space.allows(peg, dir)) + u8::from(space.allows(other, dir.back()));
            if ways > 1 {
                opening.push(Crossing {
                    slot: free.next()?,
                    ways,
                    dir,
                    place: x + sweep.order[sweep.rank[other]].1,
                });
            }
        }
        opening.sort_by_key(|edge| edge.place);
        let choices = choices(space, peg, [&closing, &opening], sense);
        let before = profile.clone();
        profile.extend(opening.iter().chain(&after));
        steps.push(Placement { peg, before, closing, opening, after, choices });
    }
    Some(steps)
}

fn choices(space: &Space<'_>, peg: usize, edges: [&[Crossing]; 2], sense: Sense) -> Vec<Choice> {
    let may_block = space.sources(peg).fold(0, |dirs, (_, dir)| dirs | dir.back().bit());
    let mut choices = Vec::new();
    for dir in space.choices(peg) {
        for blockers in (0..8u8).filter(|blockers| blockers & !(may_block & !dir.bit()) == 0) {
            let uses = |edges: &[Crossing], own, blocker| {
                [0, 1].map(|at| match edges.get(at) {
                    Some(edge) if edge.dir == dir => own,
                    Some(edge) if blockers & edge.dir.bit() != 0 => blocker,
                    _ => UNUSED,
                })
            };
            choices.push(Choice {
                dir,
                cost: u8::from((blockers == 0) == (sense == Sense::Minimize)),
                closing: uses(edges[0], BACKWARD, FORWARD),
                opening: uses(edges[1], FORWARD, BACKWARD),
            });
        }
    }
    choices
}
