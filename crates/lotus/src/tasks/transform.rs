//! `transform` to one given layout, which is known to be in reach.

use std::sync::Arc;

use trefoil_answer::{Rules, Status, Violation, require};
use trefoil_control::Control;
use trefoil_engine::{
    Budget, Classes, CrossCheck, Encoding, Member, Portfolio, Problem, Provenance, Purpose, Reduction,
    Request, Role, SolveError, Verifiable, Visit,
};
use trefoil_model::Model;
use trefoil_proof::Tactic;

use super::piece::PiecePlan;
use crate::cross_check::state_graph::{SOURCE, StateGraph};
use crate::encodings::events::{Caps, Journey, LEAST_CAP};
use crate::encodings::layout::any_layout;
use crate::methods::moves::listing;
use crate::methods::moves::members::polish;
use crate::methods::moves::pair::{Pair, moves_of, plan_solution};
use crate::methods::moves::pattern::Wish;
use crate::methods::moves::plan::{FIRST_PASSES, Pieces, Planner};
use crate::methods::moves::search::EASY_PEGS;
use crate::proofs::Plans;
use crate::rules::{Answer, Layout, Lotus, Require, Solution, exactly};

/// The passes of the neighbourhood search before a named backend starts.
const WARM_PASSES: usize = 4 * FIRST_PASSES;
/// What a SAT solver gets on an easy board to confirm a plan of the direct search: about 1,000 conflicts.
pub(super) const SECOND_OPINION: Budget = Budget::millis(40);
/// Beyond this many pegs, even a first plan is not cheap.
const MAX_PEGS_TO_SEARCH: usize = 5_000;

pub(super) struct Transform<'a> {
    lotus: &'a Lotus,
    goal: Layout,
    caps: Caps,
}

impl<'a> Transform<'a> {
    pub fn new(lotus: &'a Lotus, goal: Layout) -> Self {
        Self { lotus, goal, caps: Caps::new(lotus.board()) }
    }

    fn pair(&self) -> Pair<'_> {
        Pair { board: self.lotus.board(), start: self.lotus.start(), goal: &self.goal }
    }
}

impl Problem<Solution> for Transform<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.lotus
    }

    /// A named backend is handed only a plan, so that the bound is its own, on the whole board.
    fn reduce(&self, purpose: Purpose, _: &Control) -> Result<Option<Reduction<'_, Solution>>, SolveError> {
        if purpose != Purpose::Portfolio {
            return Ok(None);
        }
        let reduced = Arc::new(Pieces::new(self.pair())?);
        let part = |number| Ok(Box::new(PiecePlan::new(reduced.clone(), number)?) as _);
        let [lifting, restricting] = [reduced.clone(), reduced.clone()];
        Ok(Some(Reduction {
            parts: (0..reduced.pieces.len()).map(part).collect::<Result<_, SolveError>>()?,
            offset: reduced.offset() as i64,
            provenance: Provenance::argument(format!(
                "setting aside the {}s that turn once or never",
                self.lotus.board().noun()
            )),
            lift: Box::new(move |plans| {
                plan_solution(self.lotus.start(), lifting.lift(plans.iter().copied().map(moves_of)))
            }),
            restrict: Box::new(move |whole| {
                let pieces = restricting.pieces.iter();
                pieces
                    .map(|piece| plan_solution(piece.pair().start, piece.restrict(moves_of(whole))))
                    .collect()
            }),
        }))
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        vec![Member::once("neighbourhood search", Role::WarmStart, |incumbent| {
            polish(self.pair(), &mut Planner::new(self.pair(), incumbent.control())?, WARM_PASSES, incumbent)
        })]
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        // What a known plan spends beyond the lower bound is the most that any one piece can have to spare.
        let spare =
            || Planner::new(self.pair(), request.control()).map(|own| LEAST_CAP + own.moves() - own.bound());
        encode(self.pair().into(), &self.caps, request, spare)
    }

    fn classes(&self, _: &Control) -> Result<Classes<'_, Solution>, SolveError> {
        Ok(super::classes::classes(self.pair().board))
    }

    fn listing_cap(&self) -> Option<String> {
        Some(listing::cap())
    }

    fn list(
        &self,
        _: &Solution,
        value: i64,
        portfolio: &Portfolio,
        visit: Visit<'_, Solution>,
    ) -> Result<Option<bool>, SolveError> {
        let wish =
            Wish { board: self.lotus.board(), start: self.lotus.start(), pattern: &exactly(&self.goal) };
        listing::plans(wish, value as u32, portfolio.control(), visit).map(Some)
    }
}

impl Verifiable<Solution> for Transform<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let Pair { board, start, goal } = self.pair();
        require!(
            check.answer.status != Status::Infeasible,
            "the goal can be reached, as every valid layout can"
        );
        match board.len() {
            ..=EASY_PEGS => check.ask_solver(SECOND_OPINION),
            pegs if pegs > MAX_PEGS_TO_SEARCH => check.skip_search(),
            _ => {}
        }
        if let Some(graph) = StateGraph::new(board, start, check.control)? {
            check.compare_optimum(
                SOURCE,
                graph.distances(0).find(|&(layout, _)| layout == goal).map(|found| found.1),
            )?;
        }
        Ok(())
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        let goal = Require::pinning(&exactly(&self.goal));
        Ok(Box::new(Plans::new(self.lotus.board(), self.lotus.start(), &goal, answer)?))
    }

    /// Each flower's cap.
    fn refutation_parameters(&self, answer: &Answer, control: &Control) -> Result<Vec<u32>, SolveError> {
        let again = Self::new(self.lotus, self.goal.clone());
        caps_that_prove(&again, &again.caps, answer, control)
    }

    fn better_than(&self, bound: Option<i64>, caps: &[u32], control: &Control) -> Result<Model, SolveError> {
        let Some(bound) = bound else {
            return Ok(any_layout(self.lotus.board(), self.lotus.require(), control)?.model);
        };
        if caps.len() != self.goal.len() {
            return Err(unfit_parameters().into());
        }
        Journey::from(self.pair()).shorter_than(bound, caps, control)
    }
}

/// The model of a plan that a request asks for. An export needs the most turns that a shortest plan gives any piece.
pub(super) fn encode<'a>(
    journey: Journey<'_>,
    caps: &'a Caps,
    request: &Request<'_, Solution>,
    most_turns: impl FnOnce() -> Result<u32, SolveError>,
) -> Result<Encoding<'a, Solution>, SolveError> {
    match request.purpose {
        Purpose::Export => journey.complete(most_turns()?, request.control()),
        Purpose::Pure | Purpose::WarmStarted | Purpose::Portfolio => journey.under(caps, request.control()),
        Purpose::Listing => Err(SolveError::Refused(
            "of the tasks about moves, all solutions are listed only for `farthest` and for `transform` to a \
             layout or a pattern, by the backends `auto` and `direct`"
                .into(),
        )),
    }
}

/// The caps of a problem once a SAT solver has proven an answer's bound under them.
pub(super) fn caps_that_prove(
    problem: &dyn Problem<Solution>,
    caps: &Caps,
    answer: &Answer,
    control: &Control,
) -> Result<Vec<u32>, SolveError> {
    caps.seek_for_certificate();
    Portfolio::sat(control).improve(problem, answer)?;
    control.check()?;
    Ok(caps.get())
}

pub(super) fn unfit_parameters() -> Violation {
    Violation::new("the certificate's parameters do not fit this instance")
}

/// The refusal to certify that a valid layout cannot be reached.
pub(super) fn out_of_reach() -> SolveError {
    SolveError::Refused("a search of all that the start can reach leaves no certificate".into())
}
