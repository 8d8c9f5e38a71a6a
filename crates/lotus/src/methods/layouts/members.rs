//! The methods for an extreme that need no solver, as members of the portfolio.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_answer::Sense;
use trefoil_engine::{Budget, Incumbent, Method, Provenance, SolveError, Step};

use super::anneal::Annealer;
use super::backtrack::{Backtrack, Backtracked};
use super::broken_profile::{BrokenProfileDp, FULL_BYTES, Scope};
use super::space::{Aim, Measure, Space};
use crate::rules::{Board, Dir, Layout, Solution};

/// One step of annealing or backtracking.
pub(crate) const STEP: Budget = Budget::nanos(8);
/// The rounds up to this budget take a fraction of a second.
pub(crate) const QUICK: Budget = STEP.times(1 << 22);
/// The steps of the first round, for each peg.
const FIRST_STEPS_PER_PEG: u64 = 1 << 9;
/// Beyond this many pegs, backtracking seldom ends, and gets one part in so many of a round.
const MAX_PEGS_TO_BACKTRACK: usize = 100;
const BACKTRACKING_SHARE: u64 = 8;
/// The memory of dynamic programming when it must be quick.
const QUICK_BYTES: usize = 24 << 20;
/// The states of its first pass, and how many times as many each later one keeps.
const FIRST_WIDTH: usize = 16;
const WIDTH_GROWTH: usize = 8;
/// The quarters of its memory that the DP may give to the cost-to-go. The states need the rest.
const TABLE_QUARTERS: usize = 3;

pub(crate) fn first_round(board: &Board) -> Budget {
    STEP.times(FIRST_STEPS_PER_PEG * board.len() as u64)
}

/// The steps that backtracking gets of a round.
pub(crate) fn backtracking_steps(board: &Board, budget: Budget) -> u64 {
    budget.count(STEP) / if board.len() > MAX_PEGS_TO_BACKTRACK { BACKTRACKING_SHARE } else { 1 }
}

/// Posts a layout, if it is in the space.
pub(crate) fn offer(space: &Space<'_>, aim: Aim, layout: &[Dir], incumbent: &Incumbent<'_, Solution>) {
    if let Some(value) = space.value(layout, aim.measure) {
        incumbent.offer(value, Solution::Layout(layout.to_vec()));
    }
}

/// The layout of a solution to an extremal task.
pub(crate) fn layout_of(solution: &Solution) -> Option<&Layout> {
    if let Solution::Layout(layout) = solution { Some(layout) } else { None }
}

/// One run in each round, from the best layout so far.
pub(crate) struct Annealing<'a> {
    pub space: &'a Space<'a>,
    pub aim: Aim,
    /// Where it starts until there is a solution.
    pub seed_layout: &'a [Dir],
    /// No layout is better than this, whether or not the incumbent knows.
    pub bound: i64,
    pub rng: Option<ChaCha8Rng>,
}

impl Method<Solution> for Annealing<'_> {
    fn step(&mut self, budget: Budget, incumbent: &Incumbent<'_, Solution>) -> Result<Step, SolveError> {
        let (aim, control, space) = (self.aim, incumbent.control(), self.space.rim_outwards(self.aim));
        control.report_stage("annealing", 0, 0);
        let best = incumbent.solution();
        let start = best.as_deref().and_then(layout_of).map_or(self.seed_layout, Vec::as_slice).to_vec();
        let rng = self.rng.get_or_insert_with(|| ChaCha8Rng::seed_from_u64(control.seed()));
        let Some(mut annealer) = Annealer::new(&space, start, budget.count(STEP), rng) else {
            return Ok(Step::Finished);
        };
        while incumbent.is_improved_by(self.bound) {
            control.check()?;
            if !annealer.reach(space.limits.better_than(aim, incumbent.value()), control)? {
                return Ok(Step::Paused);
            }
            incumbent.offer(annealer.value(aim.measure), Solution::Layout(annealer.layout().to_vec()));
        }
        Ok(Step::Finished)
    }
}

/// One depth-first search of a narrowed space, under limits that tighten with the incumbent.
pub(crate) fn backtrack(
    search: &mut dyn Backtrack,
    space: &Space<'_>,
    aim: Aim,
    budget: Budget,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<Step, SolveError> {
    incumbent.control().report_stage("backtracking", 0, 0);
    let mut steps = backtracking_steps(space.board, budget);
    loop {
        let best = incumbent.value();
        match search.advance(space.limits.better_than(aim, best), &mut steps, incumbent.control())? {
            Backtracked::Found => offer(space, aim, search.layout(), incumbent),
            Backtracked::Paused => return Ok(Step::Paused),
            Backtracked::Exhausted => {
                let provenance = Provenance::search("backtracking through every layout that could be better");
                match best {
                    Some(best) => incumbent.prove_bound(best, provenance),
                    None => incumbent.prove_infeasible("no layout meets the conditions", provenance),
                }
                return Ok(Step::Finished);
            }
        }
    }
}

/// Dynamic programming across the board, for the extremes of independent flowers: in little memory at once where
/// that usually settles the task, and in full once the quick rounds are over.
pub(crate) struct BrokenProfile<'a> {
    pub space: &'a Space<'a>,
    pub aim: Aim,
    pub has_been_quick: bool,
}

impl Method<Solution> for BrokenProfile<'_> {
    fn step(&mut self, budget: Budget, incumbent: &Incumbent<'_, Solution>) -> Result<Step, SolveError> {
        // It ignores such conditions, so more memory would hardly help.
        let only_bounds = self.space.symmetry.is_some() || self.space.restricts(Measure::Dependents);
        let is_late = budget > QUICK.max(first_round(self.space.board));
        if !self.has_been_quick && (self.aim == Aim::MAX_INDEPENDENT || is_late && only_bounds) {
            self.has_been_quick = true;
            self.sweep(QUICK_BYTES, incumbent)?;
        }
        if is_late && !only_bounds {
            incumbent.control().check()?;
            self.sweep(FULL_BYTES, incumbent)?;
        }
        Ok(if is_late { Step::Finished } else { Step::Paused })
    }
}

impl BrokenProfile<'_> {
    fn sweep(&self, bytes: usize, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let (control, sense) = (incumbent.control(), self.aim.sense);
        let Some(dp) =
            BrokenProfileDp::new(&self.space.narrowed(self.aim), sense, bytes * TABLE_QUARTERS / 4, control)?
        else {
            return Ok(());
        };
        let widest = Scope::widest(bytes - dp.bytes);
        let step = if sense == Sense::Minimize { -1 } else { 1 };
        // The best value of a layout that may break the conditions which the DP ignores.
        let mut found = None;
        let mut width = FIRST_WIDTH;
        loop {
            let best = found.into_iter().chain(incumbent.value()).max_by_key(|value| value * step);
            let pass = dp.pass(Scope { value: best.map(|best| best + step), width, ..widest }, control)?;
            if let Some(layout) = dp.layout(&pass) {
                offer(self.space, self.aim, &layout, incumbent);
            }
            found = pass.value.or(found);
            let provenance = Provenance::search("dynamic programming across the board");
            let required = self.space.limits.independent;
            if !sense.better(required.worst(sense), pass.bound) {
                incumbent.prove_bound(pass.bound, provenance);
            } else {
                let reason = format!(
                    "no layout has {} than {} independent flowers",
                    if step > 0 { "more" } else { "fewer" },
                    pass.bound
                );
                incumbent.prove_infeasible(reason, provenance);
            }
            if pass.exact || width >= widest.width || incumbent.is_settled() {
                return Ok(());
            }
            width = (width * WIDTH_GROWTH).min(widest.width);
        }
    }
}
