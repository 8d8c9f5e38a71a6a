//! A user's problem as the engine takes one.

use std::cell::OnceCell;
use std::sync::OnceLock;

use trefoil_answer::{Rules, Sense, Violation};
use trefoil_engine::{
    self as engine, Budget, CrossCheck, Member, Paradigm, Patience, Purpose, Request, Role, Schedule,
    SolveError,
};

use super::definition::{Encoding, Incumbent, Method, Problem, Step};
use crate::certificate::Subject;
use crate::error::Error;

/// Nothing is known of the problem's size, so the solvers join at once, and rounds begin small.
const FIRST_ROUND: Budget = Budget::millis(1);
/// Three rounds prepare for a named backend.
const WARM_START: Budget = Budget::millis(16);
/// With no solver and no time limit, a heuristic would never end. It gets about a second and a third in all.
const LAST_ROUND_ALONE: Budget = Budget::millis(1024);
/// What a SAT solver gets to prove again what the problem's own methods have proven.
const SECOND_OPINION: Budget = Budget::millis(100);

/// ILP solvers take a millionth for 0, so from weights near a million their solutions and their optima are often wrong.
const MAX_ILP_WEIGHT: i64 = 100_000;
/// Values are then exact in floating point, and far from overflowing.
const MAX_CONSTANT: u64 = 1 << 53;

pub(super) struct Adapter<'a, P> {
    problem: &'a P,
    sense: Sense,
    suits_ilp: bool,
    /// The first time that the model and the rules disagreed about a value.
    disagreement: OnceLock<String>,
}

impl<'a, P: Problem> Adapter<'a, P> {
    /// Does `work` on a problem, unless its model is malformed or turns out to disagree with its rules.
    pub fn with<T>(problem: &'a P, work: impl FnOnce(&Self) -> Result<T, Error>) -> Result<T, Error> {
        let Encoding { model, decisions, .. } = problem.encode();
        if !model.owns_its_literals() || decisions.iter().any(|lit| lit.index() >= model.variable_count()) {
            return Err(Error::input("a literal belongs to another model"));
        } else if model.objective().cost.constant.unsigned_abs() > MAX_CONSTANT {
            return Err(Error::input("the objective's constant can be at most 2^53, of either sign"));
        }
        let sense = if model.objective().maximize { Sense::Maximize } else { Sense::Minimize };
        let suits_ilp = model.largest_weight() <= MAX_ILP_WEIGHT;
        drop(model);
        let adapter = Self { problem, sense, suits_ilp, disagreement: OnceLock::new() };
        let result = work(&adapter);
        adapter.disagreement.into_inner().map_or(result, |disagreement| Err(Error::mismatch(disagreement)))
    }

    fn member<'m>(&'m self, mut method: Box<dyn Method<P::Solution> + 'm>) -> Member<'m, P::Solution> {
        Member::from_fn("the problem's own method", Role::WarmStart, move |budget, shared| {
            let violation = OnceCell::new();
            let incumbent = Incumbent { shared, rules: self, violation: &violation };
            let step = match method.step(budget.count(Budget::nanos(1)), &incumbent) {
                Step::Paused => engine::Step::Paused,
                Step::Finished => engine::Step::Finished,
            };
            violation.into_inner().map_or(Ok(step), |violation| Err(violation.into()))
        })
    }
}

impl<P: Problem> Rules for Adapter<'_, P> {
    type Solution = P::Solution;

    fn sense(&self) -> Option<Sense> {
        Some(self.sense)
    }

    fn replay(&self, solution: &P::Solution) -> Result<Option<i64>, Violation> {
        let violation = |cause| Violation::new(format!("a solution breaks the rules: {cause}"));
        self.problem.replay(solution).map(Some).map_err(violation)
    }

    fn bound_by_size(&self) -> Option<i64> {
        None
    }
}

impl<P: Problem> engine::Problem<P::Solution> for Adapter<'_, P> {
    fn rules(&self) -> &dyn Rules<Solution = P::Solution> {
        self
    }

    fn schedule(&self) -> Schedule {
        Schedule {
            first: FIRST_ROUND,
            rounds_only_to_share: false,
            warm_start: WARM_START,
            head_start: FIRST_ROUND,
            sat: Some(FIRST_ROUND),
            ilp: self.suits_ilp.then_some(FIRST_ROUND),
            patience: Patience::EndlessWithSolver(LAST_ROUND_ALONE),
        }
    }

    fn methods(&self) -> Vec<Member<'_, P::Solution>> {
        self.problem.methods().into_iter().map(|method| self.member(method)).collect()
    }

    fn encode(
        &self,
        request: &Request<'_, P::Solution>,
    ) -> Result<engine::Encoding<'_, P::Solution>, SolveError> {
        if request.paradigm == Paradigm::Ilp && !self.suits_ilp {
            let cause = format!(
                "an ILP solver computes in floating point, and is given no weight above {MAX_ILP_WEIGHT}"
            );
            return Err(SolveError::Refused(cause + "; use a SAT backend"));
        }
        let Encoding { mut model, decisions, decode } = self.problem.encode();
        if let (Purpose::Listing, Some(optimum)) = (request.purpose, request.value) {
            model.require_value(optimum);
        }
        let objective = model.objective().clone();
        Ok(engine::Encoding::new(model, decisions, move |assignment| {
            let (solution, claimed) =
                (decode(assignment), objective.value_of(objective.cost.value(assignment)));
            // An objective may understate how good a solution is, as where a counter is only bounded from one side.
            if let Some(value) =
                self.problem.replay(&solution).ok().filter(|&value| self.sense.better(claimed, value))
            {
                _ = self
                    .disagreement
                    .set(format!("the model gives a solution the value {claimed}, and the rules {value}"));
            }
            solution
        }))
    }
}

impl<P: Problem> engine::Verifiable<P::Solution> for Adapter<'_, P> {
    fn cross_check(&self, check: &mut CrossCheck<'_, P::Solution>) -> Result<(), SolveError> {
        check.ask_solver(SECOND_OPINION);
        Ok(())
    }
}

impl<P: Problem> Subject for Adapter<'_, P> {
    fn names(&self) -> [&str; 2] {
        [self.problem.name(), if self.sense == Sense::Maximize { "maximize" } else { "minimize" }]
    }
}
