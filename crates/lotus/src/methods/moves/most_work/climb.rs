//! Hill climbing towards pairs that are provably far apart.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use crate::methods::moves::packed::{MAX_PEGS, others};
use crate::methods::moves::pair::Pair;
use crate::methods::moves::plan::Planner;
use crate::rules::{Board, Dir, Layout, Turn};

/// The positions that A* may store to judge one pair.
const POSITIONS: usize = 20_000;

/// A pair, and what is known of its distance.
#[derive(Clone)]
pub struct Climb {
    pub ends: [Layout; 2],
    pub plan: Vec<Turn>,
    /// The distance is at least this.
    pub distance: u32,
    /// Whether only pairs count whose plans are proven shortest.
    exact: bool,
}

impl Climb {
    /// Begins at a layout paired with itself.
    pub fn new(layout: Layout, exact: bool) -> Self {
        Self { ends: [layout.clone(), layout], plan: Vec::new(), distance: 0, exact }
    }

    /// Moves to another pair unless it is nearer. Returns whether it is farther.
    pub fn try_pair(
        &mut self,
        board: &Board,
        ends: [Layout; 2],
        control: &Control,
    ) -> Result<bool, SolveError> {
        control.check()?;
        let pair = Pair { board, start: &ends[0], goal: &ends[1] };
        let mut planner = Planner::new(pair, control)?;
        // A shorter plan does not raise the bound, which is all that counts unless the pair has to be proven.
        if self.exact || planner.largest_open() <= MAX_PEGS {
            planner.refine(self.distance, POSITIONS, control)?;
        }
        let distance = planner.bound();
        let farther = distance > self.distance;
        if distance < self.distance || self.exact && !planner.is_proven() {
            return Ok(false);
        }
        *self = Self { plan: planner.plan(), ends, distance, exact: self.exact };
        Ok(farther)
    }

    /// Tries the pair with one piece in another position. Returns whether it is farther.
    pub fn step(
        &mut self,
        board: &Board,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<bool, SolveError> {
        let mut ends = self.ends.clone();
        if !nudge(board, &mut ends[rng.random_range(0..2)], rng) {
            return Ok(false);
        }
        self.try_pair(board, ends, control)
    }
}

/// Tries to put a random piece in another position, so that the layout stays valid and within reach. Returns whether it
/// did. Where every layout can reach every other, the piece may be a blocked one.
pub fn nudge(board: &Board, layout: &mut [Dir], rng: &mut ChaCha8Rng) -> bool {
    let (peg, positions) = (rng.random_range(0..board.len()), board.design().positions());
    let Some(to) = others(positions, layout[peg]).nth(rng.random_range(0..positions - 1)) else {
        return false;
    };
    let is_possible = board.can_turn(layout, peg)
        || board.held(peg).is_none()
            && !board.with_blocked(layout, board.targets(peg, to)).contains(&peg)
            && board.is_reconfigurable();
    if is_possible {
        layout[peg] = to;
    }
    is_possible
}

/// A random layout of Lotus with long chains: a depth-first tree in each piece, from its first or its last peg.
pub fn winding(board: &Board, from_last: bool, rng: &mut ChaCha8Rng) -> Layout {
    let (mut layout, mut seen) = (board.diagonal(), vec![false; board.len()]);
    let roots = (0..board.len()).map(|peg| (peg, if from_last { Dir::RIGHT } else { Dir::LEFT }));
    let mut waiting: Vec<_> = if from_last { roots.collect() } else { roots.rev().collect() };
    while let Some((peg, dir)) = waiting.pop() {
        if !std::mem::replace(&mut seen[peg], true) {
            layout[peg] = dir;
            let first = waiting.len();
            waiting.extend(board.neighbours(peg).map(|(dir, other)| (other, dir.back())));
            waiting[first..].shuffle(rng);
        }
    }
    board.with_held(layout)
}
