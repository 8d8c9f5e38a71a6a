//! Simulated annealing over the layouts of a space, towards given limits on both measures.
//!
//! A move swaps one edge of the forest for another. For few independent flowers this is Pósa's rotation.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use trefoil_control::{Control, Stopped};

use super::forest::{Forest, Join};
use super::space::{Measure, Ranges, Space};
use crate::rules::{Dir, Layout, Symmetry};

/// A run ends at this fraction of the temperature at which it starts.
const COOLING: f32 = 0.45;
/// The work between two looks at the control and the temperature.
const POLL_EVERY: u64 = 1 << 12;
/// One move in so many may reverse a chain, unless there are too many independent flowers; then all may.
const REVERSE_ONE_IN: u32 = 16;
/// With too many independent flowers, one move in so many is tried that joins no end of a chain.
const INNER_ONE_IN: u32 = 256;

pub(crate) struct Annealer<'a> {
    space: &'a Space<'a>,
    rng: &'a mut ChaCha8Rng,
    forest: Forest<'a>,
    budget: u64,
}

impl<'a> Annealer<'a> {
    /// A run of `budget` steps from a valid layout that keeps the pins and the wanted symmetry. It declines any piece but
    /// the flower.
    pub fn new(space: &'a Space<'a>, layout: Layout, budget: u64, rng: &'a mut ChaCha8Rng) -> Option<Self> {
        space.board.is_lotus().then_some(())?;
        let mut forest = Forest::new(space.board, layout)?;
        forest.set_limits(space.limits);
        Some(Self { space, rng, forest, budget })
    }

    pub fn layout(&self) -> &[Dir] {
        &self.forest.layout
    }

    pub fn value(&self, measure: Measure) -> i64 {
        self.forest.score.value(measure)
    }

    /// Goes on until the layout is within the limits, or the budget is spent. Returns which.
    pub fn reach(&mut self, limits: Ranges, control: &Control) -> Result<bool, Stopped> {
        let pegs = self.space.board.len();
        self.forest.set_limits(limits);
        self.forest.work += pegs as u64 / 64;
        // At this temperature, the whole board has about one fault that is due to the heat.
        let hot = 0.85 / (pegs as f32 + 1.0).ln();
        while self.forest.work < self.budget {
            control.check()?;
            let temperature = hot * (1.0 - (1.0 - COOLING) * self.forest.work as f32 / self.budget as f32);
            let until = self.forest.work + POLL_EVERY;
            while self.forest.work < until {
                if self.forest.cost() == 0 {
                    return Ok(true);
                }
                self.step(temperature);
            }
        }
        Ok(false)
    }

    /// From a layout within the limits, moves to another, unless the budget is spent first. Returns which.
    pub fn wander(&mut self, control: &Control) -> Result<bool, Stopped> {
        while self.forest.work < self.budget {
            control.check()?;
            if (0..POLL_EVERY / 16).any(|_| self.step(0.0)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries one move, and returns whether it was made.
    fn step(&mut self, temperature: f32) -> bool {
        let (space, forest) = (self.space, &mut self.forest);
        forest.work += 1;
        let drawn = self.rng.random_range(0..2 * space.board.len() as u32) as usize;
        let (peg, dir) = (drawn / 2, Dir::ALL[(forest.layout[drawn / 2].index() + 1 + drawn % 2) % 3]);
        let target = space.board.neighbour(peg, dir);
        if !space.allows(peg, dir) || target.is_some_and(|target| forest.layout[target] == dir.back()) {
            return false;
        }
        let too_many = forest.score.independent > forest.limits.independent.high;
        let at_an_end = target.into_iter().chain([peg]).any(|peg| forest.is_independent(peg));
        let rarely: u32 = self.rng.random();
        if too_many && !at_an_end && forest.score.excess == 0 && !rarely.is_multiple_of(INNER_ONE_IN) {
            return false;
        }
        let tolerated = forest.cost() + (-temperature * (1.0 - self.rng.random::<f32>()).ln()) as i64;
        let reversing = too_many || rarely.is_multiple_of(REVERSE_ONE_IN);
        // Most moves fail on the independent flowers alone, which takes no walk to see.
        if !reversing
            && forest.limits.independent.miss(forest.independent_after(peg, target, peg)) > tolerated
        {
            return false;
        }
        let join = forest.join(peg, dir);
        match (
            self.best_cut(&join, if reversing { join.reach } else { join.reach.min(1) }, tolerated),
            &space.symmetry,
        ) {
            (None, _) => false,
            (Some(cut), None) => {
                self.forest.swap(&join, cut);
                true
            }
            (Some(cut), Some(symmetry)) => self.swap_with_images(&join, cut, symmetry, tolerated),
        }
    }

    /// The cheapest cut within reach that keeps the pins and is tolerated, chosen evenly among equals.
    fn best_cut(&mut self, join: &Join, reach: usize, tolerated: i64) -> Option<usize> {
        self.forest.work += reach as u64;
        let forest = &self.forest;
        let may_reverse = |&cut: &usize| {
            cut == 0 || self.space.allows(forest.chain[cut], forest.layout[forest.chain[cut - 1]].back())
        };
        let (mut best, mut least, mut equals) = (None, tolerated, 0u32);
        for cut in (0..reach).take_while(may_reverse) {
            let cost = forest.score_after(join, cut).cost(forest.limits);
            if cost <= least {
                (least, equals) = (cost, if cost < least { 1 } else { equals + 1 });
                best = if equals == 1 || self.rng.random_range(0..equals) == 0 { Some(cut) } else { best };
            }
        }
        best
    }

    /// Makes a swap and its symmetric images, if they fit together and are tolerated.
    fn swap_with_images(&mut self, join: &Join, cut: usize, symmetry: &Symmetry, tolerated: i64) -> bool {
        self.forest.work += 16 + self.space.board.len() as u64 / 16;
        let mut trial = self.forest.clone();
        trial.swap(join, cut);
        let (first, mut turned) = (trial.chain[0], trial.chain[..=cut].to_vec());
        let (mut peg, mut dir) = (symmetry.peg(first), symmetry.dir(first, trial.layout[first]));
        while peg != first {
            let join = trial.join(peg, dir);
            if cut >= join.reach {
                return false;
            }
            trial.swap(&join, cut);
            turned.extend(&trial.chain[..=cut]);
            (peg, dir) = (symmetry.peg(peg), symmetry.dir(peg, dir));
        }
        let fits =
            |&peg: &usize| [peg, symmetry.peg(peg)].iter().all(|&peg| self.space.fits(&trial.layout, peg));
        let accepted = trial.cost() <= tolerated && turned.iter().all(fits);
        if accepted {
            self.forest = trial;
        }
        accepted
    }
}
