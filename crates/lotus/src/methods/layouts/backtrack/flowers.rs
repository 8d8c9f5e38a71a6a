//! Depth-first search through the layouts of Lotus.
//!
//! Flowers are placed one at a time. Both measures are bounded from both sides by counters that only grow
//! as flowers are placed, and that are exact once all are.

use trefoil_control::{Control, Stopped};

use super::search::{Backtrack, Backtracked, POLL_EVERY};
use crate::methods::layouts::shape::{PegOrder, side};
use crate::methods::layouts::space::{Ranges, Space};
use crate::rules::{Dir, Layout};

/// What the flowers placed so far imply.
#[derive(Clone, Copy, Debug, Default)]
struct Counters {
    /// By type: the flowers that nothing can block any more.
    free: [i32; 2],
    /// By type: its surplus of pegs, plus its flowers blocked twice, plus the other type's roots.
    /// In the end this equals `free`.
    spare: [i32; 2],
    /// The pegs and the rim's pegs, less the flowers blocked once and the rim's flowers that point inwards.
    /// In the end this is twice the independent flowers.
    doubled: i32,
    /// The flowers whose pointers do not lead off the board yet.
    adrift: i32,
    /// The size of the largest tree that has a root.
    largest: i32,
    /// The size that some tree will have at least, once it has reached the rim.
    foreseen: i32,
}

impl Counters {
    fn are_within(&self, Ranges { independent, dependents }: Ranges) -> bool {
        let fewest = self.free[0].max(self.spare[0]) + self.free[1].max(self.spare[1]);
        i64::from(fewest) <= independent.high
            && i64::from(self.doubled) >= 2 * independent.low
            && i64::from(self.foreseen) <= dependents.high + 1
            && i64::from(self.largest + self.adrift) > dependents.low
    }
}

#[derive(Clone, Copy, Debug)]
struct Peg {
    side: u8,
    rim: bool,
    placed: bool,
    blockers: u8,
    /// The neighbours that are not placed yet.
    open: u8,
    depth: i32,
    /// Its dependents so far, and itself.
    size: i32,
}

pub(super) struct Flowers<'a> {
    space: &'a Space<'a>,
    /// Each peg, and the earlier one of which it is the symmetric image.
    order: Vec<(usize, Option<usize>)>,
    /// The direction that each flower tries first.
    guide: Layout,
    layout: Layout,
    pegs: Vec<Peg>,
    /// For each placed flower and the next: the counters before it, and the directions that it has tried.
    trail: Vec<(Counters, u8)>,
    work: u64,
}

impl<'a> Flowers<'a> {
    pub fn new(space: &'a Space<'a>, guide: Option<&[Dir]>) -> Self {
        let board = space.board;
        let peg = |(peg, depth): (usize, u32)| Peg {
            side: side(board, peg) as u8,
            rim: board.is_on_rim(peg),
            placed: false,
            blockers: 0,
            open: board.neighbours(peg).count() as u8,
            depth: depth as i32,
            size: 1,
        };
        let pegs: Vec<Peg> = board.depths().into_iter().enumerate().map(peg).collect();
        let mut counters = Counters::default();
        for peg in &pegs {
            let side = usize::from(peg.side);
            counters.free[side] += i32::from(peg.open == 0);
            counters.spare[side] += 1;
            counters.spare[1 - side] -= 1;
            counters.doubled += 1 + i32::from(peg.rim);
            counters.adrift += 1;
            counters.foreseen = counters.foreseen.max(peg.depth + 1);
        }
        let guide = guide.map_or_else(|| board.diagonal(), <[Dir]>::to_vec);
        let (order, layout) = (order(space), guide.clone());
        Self { space, order, guide, layout, pegs, trail: vec![(counters, 0)], work: 0 }
    }
}

impl Backtrack for Flowers<'_> {
    fn layout(&self) -> &[Dir] {
        &self.layout
    }

    fn advance(&mut self, limits: Ranges, work: &mut u64, control: &Control) -> Result<Backtracked, Stopped> {
        while let Some(&(counters, tried)) = self.trail.last() {
            if self.work >= POLL_EVERY.min(*work) {
                *work = work.saturating_sub(std::mem::take(&mut self.work));
                control.check()?;
                if *work == 0 {
                    return Ok(Backtracked::Paused);
                }
            }
            let level = self.trail.len() - 1;
            if tried == 3 {
                self.trail.pop();
                if let Some(level) = level.checked_sub(1) {
                    self.lift(self.order[level].0);
                }
                continue;
            }
            self.trail[level].1 += 1;
            let (peg, original) = self.order[level];
            let dir = Dir::ALL[(self.guide[peg].index() + usize::from(tried)) % 3];
            let image = original.and_then(|original| self.space.image(original, self.layout[original]));
            if !self.space.allows(peg, dir) || image.is_some_and(|image| image.1 != dir) {
                continue;
            }
            if let Some(counters) = self.place(peg, dir, counters) {
                let (viable, whole) = (counters.are_within(limits), level + 1 == self.order.len());
                self.trail.push((counters, if viable && !whole { 0 } else { 3 }));
                if viable && whole {
                    return Ok(Backtracked::Found);
                }
            }
        }
        Ok(Backtracked::Exhausted)
    }
}

impl Flowers<'_> {
    /// Places a flower, unless that closes a loop.
    fn place(&mut self, peg: usize, dir: Dir, mut counters: Counters) -> Option<Counters> {
        let (board, placing) = (self.space.board, self.pegs[peg]);
        let blocked = board.neighbour(peg, dir);
        let mut top = peg;
        let mut next = blocked;
        while let Some(at) = next {
            self.work += 1;
            (top, next) = (at, self.above(at));
        }
        self.work += 1;
        if top == peg && blocked.is_some() {
            return None;
        }
        (self.layout[peg], self.pegs[peg].placed) = (dir, true);
        self.carry(blocked, placing.size);
        let top = self.pegs[top];
        counters.foreseen = counters.foreseen.max(top.size + top.depth);
        if top.placed {
            counters.adrift -= placing.size;
            counters.largest = counters.largest.max(top.size);
        }
        let other_side = 1 - usize::from(placing.side);
        if let Some(blocked) = blocked {
            self.pegs[blocked].blockers += 1;
            counters.spare[other_side] += i32::from(self.pegs[blocked].blockers == 2);
            counters.doubled -= i32::from(placing.rim);
        } else {
            counters.spare[other_side] += 1;
        }
        for (_, other) in board.neighbours(peg) {
            let other = &mut self.pegs[other];
            other.open -= 1;
            if other.open == 0 {
                counters.free[other_side] += i32::from(other.blockers == 0);
                counters.doubled -= i32::from(other.blockers == 1);
            }
        }
        Some(counters)
    }

    /// Takes back the flower that was placed last.
    fn lift(&mut self, peg: usize) {
        let blocked = self.above(peg);
        self.carry(blocked, -self.pegs[peg].size);
        self.pegs[peg].placed = false;
        if let Some(blocked) = blocked {
            self.pegs[blocked].blockers -= 1;
        }
        for (_, other) in self.space.board.neighbours(peg) {
            self.pegs[other].open += 1;
        }
    }

    #[inline]
    fn above(&self, peg: usize) -> Option<usize> {
        self.space.board.neighbour(peg, self.layout[peg]).filter(|_| self.pegs[peg].placed)
    }

    fn carry(&mut self, mut next: Option<usize>, size: i32) {
        while let Some(at) = next {
            self.pegs[at].size += size;
            next = self.above(at);
        }
    }
}

/// The sweep's order, with each flower's symmetric images straight after it.
fn order(space: &Space<'_>) -> Vec<(usize, Option<usize>)> {
    let mut listed = vec![false; space.board.len()];
    let mut order = Vec::with_capacity(listed.len());
    for (first, _) in PegOrder::new(space.board).order {
        let mut original = None;
        for (peg, _) in space.orbit(first, Dir::LEFT) {
            if !std::mem::replace(&mut listed[peg], true) {
                order.push((peg, original.replace(peg)));
            }
        }
    }
    order
}
