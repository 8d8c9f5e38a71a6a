//! A valid layout that keeps its measures up to date while edges of its forest are swapped for others.
//!
//! A swap points one flower elsewhere, and may reverse the start of the chain that it used to lead into.

use super::space::{Measure, Ranges};
use crate::rules::{Board, Dir, Layout};

/// The measures of a layout, and how far its trees are too large.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub independent: i64,
    /// The size of the largest tree.
    largest: i64,
    /// The flowers that the trees have too many, in all.
    pub excess: i64,
}

impl Score {
    /// How far the layout is from the limits; 0 if it is within them.
    pub fn cost(self, limits: Ranges) -> i64 {
        limits.independent.miss(self.independent)
            + self.excess
            + (limits.dependents.low + 1 - self.largest).max(0)
    }

    pub fn value(self, measure: Measure) -> i64 {
        if measure == Measure::Independent { self.independent } else { self.largest - 1 }
    }
}

/// A flower that is about to turn, and what that would join.
#[derive(Clone, Copy)]
pub(crate) struct Join {
    dir: Dir,
    target: Option<usize>,
    /// The chain may be cut after any of its first so many flowers.
    pub reach: usize,
    /// If the flower changes trees: the sizes of the one that it leaves, of the one that it joins, and of the
    /// largest other one.
    trees: Option<[i64; 3]>,
}

#[derive(Clone)]
pub(crate) struct Forest<'a> {
    board: &'a Board,
    pub layout: Layout,
    pub score: Score,
    pub limits: Ranges,
    /// The steps taken so far.
    pub work: u64,
    /// The flower of the latest [`Join`], and those that it leads to.
    pub chain: Vec<usize>,
    /// For each peg of the chain, its index there; anything for the others.
    place_in_chain: Vec<u32>,
    blockers: Vec<u8>,
    /// Each flower's dependents, and itself.
    sizes: Vec<i64>,
    /// The number of trees of each size.
    trees: Vec<u32>,
}

impl<'a> Forest<'a> {
    /// There is none for an invalid layout.
    pub fn new(board: &'a Board, layout: Layout) -> Option<Self> {
        let measures = board.measure(&layout).ok()?;
        let mut trees = vec![0; board.len() + 1];
        for peg in (0..board.len()).filter(|&peg| board.neighbour(peg, layout[peg]).is_none()) {
            trees[measures.each[peg] as usize + 1] += 1;
        }
        let largest = i64::from(measures.dependents) + 1;
        Some(Self {
            board,
            score: Score { independent: measures.independent.into(), largest, excess: 0 },
            limits: Ranges::none(board),
            work: 0,
            chain: Vec::new(),
            place_in_chain: vec![0; board.len()],
            blockers: (0..board.len()).map(|peg| board.blockers(&layout, peg).count() as u8).collect(),
            sizes: measures.each.iter().map(|&each| i64::from(each) + 1).collect(),
            trees,
            layout,
        })
    }

    pub fn set_limits(&mut self, limits: Ranges) {
        self.limits = limits;
        let oversized = limits.dependents.high.max(-1) + 2..=self.score.largest;
        self.score.excess =
            oversized.map(|size| self.excess_of(size) * i64::from(self.trees[size as usize])).sum();
    }

    pub fn cost(&self) -> i64 {
        self.score.cost(self.limits)
    }

    pub fn is_independent(&self, peg: usize) -> bool {
        self.blockers[peg] == 0
    }

    /// The independent flowers once `peg` is joined to `target`, and `cut` is parted from what it points at.
    pub fn independent_after(&self, peg: usize, target: Option<usize>, cut: usize) -> i64 {
        let has = |peg: usize, blockers: u8| i64::from(self.blockers[peg] == blockers);
        let own = if peg == cut { 0 } else { has(cut, 1) - has(peg, 0) };
        let others = match (self.above(cut), target) {
            (released, target) if released == target => 0,
            (released, target) => released.map_or(0, |peg| has(peg, 1)) - target.map_or(0, |peg| has(peg, 0)),
        };
        self.score.independent + own + others
    }

    /// Follows the chains from a flower and from the place that it would point at, until they meet.
    pub fn join(&mut self, peg: usize, dir: Dir) -> Join {
        self.chain.clear();
        let (mut own_root, mut next) = (peg, Some(peg));
        while let Some(at) = next {
            self.place_in_chain[at] = self.chain.len() as u32;
            self.chain.push(at);
            (own_root, next) = (at, self.above(at));
        }
        self.work += self.chain.len() as u64;
        let target = self.board.neighbour(peg, dir);
        let (mut joined, mut next) = (0, target);
        while let Some(at) = next {
            let place = self.place_in_chain[at] as usize;
            if self.chain.get(place) == Some(&at) {
                return Join { dir, target, reach: place, trees: None };
            }
            (joined, next) = (self.sizes[at], self.above(at));
            self.work += 1;
        }
        let left = self.sizes[own_root];
        // The other trees matter to the cost only where the largest has a lower limit.
        let other = if self.limits.dependents.low > 0 { self.largest_but(left, joined) } else { 0 };
        Join { dir, target, reach: self.chain.len(), trees: Some([left, joined, other]) }
    }

    /// The score if the join is made and the chain's flower at `cut` gives up its pointer. Its largest tree
    /// may be understated, where that does not change the cost.
    pub fn score_after(&self, join: &Join, cut: usize) -> Score {
        let (peg, cut) = (self.chain[0], self.chain[cut]);
        let mut score = Score { independent: self.independent_after(peg, join.target, cut), ..self.score };
        if let Some([left, joined, other]) = join.trees {
            let (smaller, larger) = (left - self.sizes[cut], joined + self.sizes[cut]);
            score.excess += self.excess_of(smaller) + self.excess_of(larger)
                - self.excess_of(left)
                - self.excess_of(joined);
            score.largest = other.max(smaller).max(larger);
        }
        score
    }

    /// Makes the latest join, with a `cut` within its reach.
    pub fn swap(&mut self, join: &Join, cut: usize) {
        let (peg, moved) = (self.chain[0], self.sizes[self.chain[cut]]);
        let mut score = self.score_after(join, cut);
        if let Some([left, joined, _]) = join.trees {
            for (old, new) in [(left, left - moved), (joined, joined + moved)] {
                self.trees[new as usize] += u32::from(new > 0);
                self.trees[old as usize] -= u32::from(old > 0);
            }
            let sizes = 1..=self.score.largest.max(score.largest);
            score.largest = sizes.rev().find(|&size| self.trees[size as usize] > 0).unwrap_or(0);
        }
        self.carry(self.chain[cut], -moved);
        for index in (1..=cut).rev() {
            let (at, below) = (self.chain[index], self.chain[index - 1]);
            (self.layout[at], self.sizes[at]) = (self.layout[below].back(), moved - self.sizes[below]);
            self.blockers[at] -= 1;
            self.blockers[below] += 1;
        }
        (self.layout[peg], self.sizes[peg]) = (join.dir, moved);
        self.carry(peg, moved);
        self.score = score;
    }

    fn above(&self, peg: usize) -> Option<usize> {
        self.board.neighbour(peg, self.layout[peg])
    }

    fn excess_of(&self, size: i64) -> i64 {
        (size - 1 - self.limits.dependents.high).max(0)
    }

    /// The size of the largest tree, leaving out two of the given sizes.
    fn largest_but(&mut self, first: i64, second: i64) -> i64 {
        let left =
            |size: &i64| self.trees[*size as usize] > u32::from(*size == first) + u32::from(*size == second);
        let size = (1..=self.score.largest).rfind(left).unwrap_or(0);
        self.work += (self.score.largest - size) as u64 / 2;
        size
    }

    /// Hangs a flower's subtree on what it points at or, with a negative size, takes it off.
    fn carry(&mut self, peg: usize, size: i64) {
        let mut next = self.above(peg);
        if let Some(blocked) = next {
            self.blockers[blocked] = self.blockers[blocked].wrapping_add_signed(size.signum() as i8);
        }
        while let Some(at) = next {
            self.sizes[at] += size;
            next = self.above(at);
            self.work += 1;
        }
    }
}
