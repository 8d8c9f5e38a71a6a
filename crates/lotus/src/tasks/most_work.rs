//! `most-work`: the two layouts that are farthest apart.

use std::sync::Mutex;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_answer::{Rules, Status, require};
use trefoil_control::lock;
use trefoil_engine::{
    Budget, CrossCheck, Encoding, Incumbent, Member, Method, Patience, Portfolio, Problem, Request, Role,
    Schedule, SolveError, Step, Verifiable, Visit,
};

use crate::cross_check::distance;
use crate::cross_check::state_graph::{SOURCE, StateGraph};
use crate::methods::moves::most_work::climb::{Climb, winding};
use crate::methods::moves::most_work::descent::{offer, post_widest_gap, settle, settle_by_sets};
use crate::methods::moves::most_work::last_layers::LastLayers;
use crate::methods::moves::pair::Pair;
use crate::methods::moves::sweep::MAX_PEGS;
use crate::rules::{Answer, Board, Dir, Lotus, Solution};

/// One step of hill climbing, for each peg.
const STEP_PER_PEG: Budget = Budget::nanos(20_000);
const FIRST_ROUND: Budget = Budget::millis(1_000);
/// The most layouts of which petgraph compares every pair.
const MAX_PAIRED_LAYOUTS: usize = 500;
/// Two rounds, as a multiple of the first: climbing has no end of its own.
const PATIENCE: u64 = 4;

pub(crate) struct MostWork<'a> {
    lotus: &'a Lotus,
    swept: Mutex<Option<LastLayers>>,
}

impl<'a> MostWork<'a> {
    /// `swept` is a first sweep of the board, if one has been made.
    pub fn new(lotus: &'a Lotus, swept: Option<LastLayers>) -> Self {
        Self { lotus, swept: Mutex::new(swept) }
    }

    fn sweep(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let board = self.lotus.board();
        if !board.is_reconfigurable() {
            return settle_by_sets(board, incumbent);
        }
        // A stop during the sweep needs something to show. The first pair at the greatest distance stays in the
        // answer, so its plan has to be a shortest one.
        if board.len() <= MAX_PEGS {
            Climbing { board, start: self.lotus.start(), exact: true, state: None }
                .climb(board.len().pow(2) as u64, incumbent)?;
        }
        let swept = lock(&self.swept).take();
        settle(board, swept, incumbent)
    }
}

impl Problem<Solution> for MostWork<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.lotus
    }

    /// Climbing proves no bound, so without a time limit it gets two rounds.
    fn schedule(&self) -> Schedule {
        Schedule {
            first: FIRST_ROUND,
            patience: Patience::UpTo(FIRST_ROUND.times(PATIENCE)),
            ..Schedule::ONE_STEP
        }
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let board = self.lotus.board();
        post_widest_gap(board, incumbent);
        offer(incumbent, 0, [(); 2].map(|()| self.lotus.start().to_vec()), Vec::new());
        Ok(())
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let climbing =
            Climbing { board: self.lotus.board(), start: self.lotus.start(), exact: false, state: None };
        vec![
            Member::once("the sweep", Role::Prover, |incumbent| self.sweep(incumbent)),
            Member::new("hill climbing", Role::Prover, climbing),
        ]
    }

    fn encode(&self, _: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Err(SolveError::no_encoding(self.lotus.task()))
    }

    fn list(
        &self,
        _: &Solution,
        _: i64,
        _: &Portfolio,
        _: Visit<'_, Solution>,
    ) -> Result<Option<bool>, SolveError> {
        Err(SolveError::Refused(
            "`most-work` finds one farthest pair, and cannot list or count them all".into(),
        ))
    }
}

impl Verifiable<Solution> for MostWork<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let board = self.lotus.board();
        require!(check.answer.status != Status::Infeasible, "some pair is always farthest");
        let Some(Solution::Pair { start, layout, .. }) = &check.answer.solution else { return Ok(()) };
        distance::confirm(Pair { board, start, goal: layout }, check)?;
        match StateGraph::new(board, start, check.control)? {
            Some(graph) if graph.len() <= MAX_PAIRED_LAYOUTS && board.is_reconfigurable() => {
                check.compare_optimum(SOURCE, (0..graph.len()).map(|from| graph.eccentricity(from)).max())?;
            }
            Some(graph) => {
                let value = Some(graph.eccentricity(0));
                check
                    .compare("petgraph", &Answer { status: Status::Feasible, value, ..Answer::default() })?;
                check.passed("petgraph finds no layout beyond the bound from the pair's first");
            }
            None => {}
        }
        Ok(())
    }
}

/// Hill climbing from two layouts with long chains.
struct Climbing<'a> {
    board: &'a Board,
    /// Where both begin, unless the pieces are flowers.
    start: &'a [Dir],
    /// Whether only pairs count whose plans are proven shortest.
    exact: bool,
    state: Option<(Climb, ChaCha8Rng)>,
}

impl Climbing<'_> {
    fn climb(&mut self, steps: u64, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let (board, exact, control) = (self.board, self.exact, incumbent.control());
        // An optimal answer's plan is a shortest one.
        let post = |best: &Climb| {
            if exact || incumbent.bound().is_none_or(|bound| bound > best.distance.into()) {
                offer(incumbent, best.distance, best.ends.clone(), best.plan.clone());
            }
        };
        let (best, rng) = match &mut self.state {
            Some(state) => state,
            state => {
                let mut rng = ChaCha8Rng::seed_from_u64(control.seed());
                let ends = [false, true].map(|from_last| {
                    if board.is_lotus() { winding(board, from_last, &mut rng) } else { self.start.to_vec() }
                });
                let mut best = Climb::new(ends[0].clone(), exact);
                if best.try_pair(board, ends, control)? {
                    post(&best);
                }
                state.insert((best, rng))
            }
        };
        for step in 0..steps {
            control.report_stage("trying pairs", step, 0);
            if best.step(board, rng, control)? {
                post(best);
            }
        }
        Ok(())
    }
}

impl Method<Solution> for Climbing<'_> {
    fn step(&mut self, budget: Budget, incumbent: &Incumbent<'_, Solution>) -> Result<Step, SolveError> {
        self.climb(budget.count(STEP_PER_PEG.times(self.board.len() as u64)) + 1, incumbent)?;
        Ok(Step::Paused)
    }
}
