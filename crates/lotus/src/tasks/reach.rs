//! `transform` to a goal that leaves some pieces open, or that may be out of reach.

use std::sync::OnceLock;

use trefoil_answer::{Rules, Status, require};
use trefoil_control::Control;
use trefoil_engine::{
    Budget, Classes, CrossCheck, Encoding, Incumbent, Member, Portfolio, Problem, Provenance, Purpose,
    Request, Role, Schedule, SolveError, Step, Verifiable, Visit,
};
use trefoil_model::Model;
use trefoil_proof::Tactic;

use super::open_goal::{known_length, role_of_search, schedule};
use super::transform::{SECOND_OPINION, caps_that_prove, encode, out_of_reach, unfit_parameters};
use crate::cross_check::state_graph::{SOURCE, StateGraph};
use crate::encodings::events::{Caps, Journey, LEAST_CAP, Target};
use crate::encodings::layout::any_layout;
use crate::methods::moves::listing;
use crate::methods::moves::packed::MAX_PEGS;
use crate::methods::moves::pair::{Pair, plan_solution};
use crate::methods::moves::pattern::{Wish, search};
use crate::methods::moves::plan::{FIRST_PASSES, Planner};
use crate::methods::moves::search::EASY_PEGS;
use crate::proofs::{Layouts, Plans};
use crate::rules::{Answer, Layout, Lotus, Pattern, Require, Solution, agrees};

const FIRST_ROUND: Budget = Budget::millis(10);

pub(super) struct Reach<'a> {
    lotus: &'a Lotus,
    pattern: Pattern,
    pins: Require,
    /// A valid layout that meets the goal and the locks, and is like the start, if there is any.
    example: OnceLock<Option<Layout>>,
    caps: Caps,
}

impl<'a> Reach<'a> {
    pub fn new(lotus: &'a Lotus, pattern: Pattern) -> Self {
        let (pins, caps) = (Require::pinning(&pattern), Caps::new(lotus.board()));
        Self { lotus, pattern, pins, example: OnceLock::new(), caps }
    }

    fn wish(&self) -> Wish<'_> {
        Wish { board: self.lotus.board(), start: self.lotus.start(), pattern: &self.pattern }
    }

    fn journey(&self) -> Journey<'_> {
        Journey { board: self.lotus.board(), start: self.lotus.start(), target: Target::Any(&self.pins) }
    }

    fn example(&self) -> Option<&Layout> {
        self.example.get_or_init(|| self.wish().example()).as_ref()
    }

    /// Plans the way to the example, and drops the moves that the goal does not need.
    fn plan(
        &self,
        planner: &mut Option<Planner>,
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<Step, SolveError> {
        let Wish { board, start, .. } = self.wish();
        let Some(goal) = self.example() else { return Ok(Step::Finished) };
        let planner = match planner {
            Some(planner) => planner,
            None => planner.insert(Planner::new(Pair { board, start, goal }, incumbent.control())?),
        };
        for passes in [0, FIRST_PASSES] {
            planner.polish(passes, 0, incumbent.control())?;
            let moves = self.wish().trimmed(planner.plan());
            incumbent.offer(moves.len() as i64, plan_solution(start, moves));
        }
        Ok(if planner.is_proven() { Step::Finished } else { Step::Paused })
    }

    /// The most turns that a shortest plan gives any piece: what a known plan has to spare.
    fn most_turns(&self, control: &Control) -> Result<u32, SolveError> {
        match self.example() {
            None => Ok(LEAST_CAP),
            Some(_) => Ok(LEAST_CAP + known_length(self, control)? - self.wish().least_moves()),
        }
    }
}

impl Problem<Solution> for Reach<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.lotus
    }

    fn schedule(&self) -> Schedule {
        schedule(FIRST_ROUND)
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let (board, mut planner) = (self.lotus.board(), None);
        let mut members = vec![Member::once("counting", Role::Prover, move |incumbent| {
            if self.example().is_some() {
                let counting =
                    Provenance::argument(format!("counting the {}s that have to turn", board.noun()));
                incumbent.prove_bound(self.wish().least_moves().into(), counting);
            } else {
                let following = Provenance::argument("following what blocks what to the rim");
                incumbent.prove_infeasible(self.wish().obstacle(), following);
            }
            Ok(())
        })];
        if board.is_reconfigurable() {
            members.push(Member::from_fn("neighbourhood search", Role::WarmStart, move |_, incumbent| {
                self.plan(&mut planner, incumbent)
            }));
        }
        if board.len() <= MAX_PEGS {
            members.push(Member::from_fn("A* search", role_of_search(board), |budget, incumbent| match self
                .example()
            {
                Some(_) => search(self.wish(), budget, incumbent),
                None => Ok(Step::Finished),
            }));
        }
        members
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        if request.purpose != Purpose::Export && self.example().is_none() {
            return any_layout(self.lotus.board(), &self.pins, request.control());
        }
        encode(self.journey(), &self.caps, request, || self.most_turns(request.control()))
    }

    fn explain_infeasible(&self, _: &Control) -> Option<String> {
        Some(self.wish().obstacle())
    }

    fn classes(&self, _: &Control) -> Result<Classes<'_, Solution>, SolveError> {
        Ok(super::classes::classes(self.lotus.board()))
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
        listing::plans(self.wish(), value as u32, portfolio.control(), visit).map(Some)
    }
}

impl Verifiable<Solution> for Reach<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let Wish { board, start, pattern } = self.wish();
        require!(
            check.answer.status != Status::Infeasible
                || self.example().is_none()
                || !board.is_reconfigurable(),
            "a valid layout meets the goal, and every valid layout can be reached"
        );
        if board.len() <= EASY_PEGS {
            check.ask_solver(SECOND_OPINION);
        }
        if let Some(graph) = StateGraph::new(board, start, check.control)? {
            let distances = graph.distances(0).filter(|(layout, _)| agrees(pattern, layout));
            check.compare_optimum(SOURCE, distances.map(|(_, distance)| distance).min())?;
        }
        Ok(())
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        let Wish { board, start, .. } = self.wish();
        Ok(match (self.example(), &answer.solution) {
            (None, _) => Box::new(Layouts::new(board, &self.pins, None, answer)?),
            (_, None) => return Err(out_of_reach()),
            _ => Box::new(Plans::new(board, start, &self.pins, answer)?),
        })
    }

    /// Each piece's cap, or none if no valid layout meets the goal.
    fn refutation_parameters(&self, answer: &Answer, control: &Control) -> Result<Vec<u32>, SolveError> {
        match (self.example(), answer.status) {
            (None, _) => Ok(Vec::new()),
            (_, Status::Infeasible) => Err(out_of_reach()),
            _ => {
                let again = Self::new(self.lotus, self.pattern.clone());
                caps_that_prove(&again, &again.caps, answer, control)
            }
        }
    }

    fn better_than(&self, bound: Option<i64>, caps: &[u32], control: &Control) -> Result<Model, SolveError> {
        let Some(bound) = bound else {
            return Ok(any_layout(self.lotus.board(), &self.pins, control)?.model);
        };
        if caps.len() != self.pattern.len() {
            return Err(unfit_parameters().into());
        }
        self.journey().shorter_than(bound, caps, control)
    }
}
