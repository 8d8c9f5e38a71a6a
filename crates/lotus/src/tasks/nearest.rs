//! `transform` to the nearest layout that is extremal in one of the four ways.

use std::sync::OnceLock;

use trefoil_answer::{Rules, Sense, Status, require};
use trefoil_control::Control;
use trefoil_engine::{
    Budget, CrossCheck, Encoding, Incumbent, Member, Portfolio, Problem, Provenance, Purpose, Request, Role,
    Schedule, SolveError, Step, Verifiable, cached,
};
use trefoil_model::Model;
use trefoil_proof::Tactic;

use super::extreme::Extreme;
use super::goals::{Goals, extremal_instance};
use super::open_goal::{known_length, role_of_search, schedule};
use super::transform::{SECOND_OPINION, caps_that_prove, encode, out_of_reach, unfit_parameters};
use crate::cross_check::state_graph::{SOURCE, StateGraph};
use crate::encodings::events::Caps;
use crate::encodings::layout::any_layout;
use crate::methods::moves::members::{offer, polish};
use crate::methods::moves::pair::Pair;
use crate::methods::moves::plan::{FIRST_PASSES, Planner};
use crate::methods::moves::search::EASY_PEGS;
use crate::proofs::{Layouts, Plans};
use crate::rules::{Answer, Layout, Lotus, Solution, Task};

const FIRST_ROUND: Budget = Budget::millis(150);
/// The round that lists millions of goals. It comes after a SAT solver has had some 20,000 conflicts.
const LISTING_ROUND: Budget = FIRST_ROUND.times(16);
/// So few goals are listed sooner than a model is solved.
const FEW_GOALS: usize = 20_000;
/// The most goals that the direct search starts from.
const MAX_GOALS: usize = 6_000_000;
/// The passes of the neighbourhood search in each round but the first.
const PASSES: usize = 50;
/// The largest step towards the optimum that a goal from elsewhere is compared with.
const EXTREMUM_BUDGET: Budget = Budget::millis(5_000);
const NO_GOAL: &str = "no layout meets `require`, so there is no goal to reach";

pub(super) struct Nearest<'a> {
    lotus: &'a Lotus,
    /// The extremal task.
    task: Task,
    /// Its optima once they are proven, which are `None` if no layout meets the conditions.
    goals: OnceLock<Option<Goals>>,
    caps: Caps,
}

impl<'a> Nearest<'a> {
    pub fn new(lotus: &'a Lotus, task: Task) -> Self {
        Self { lotus, task, goals: OnceLock::new(), caps: Caps::new(lotus.board()) }
    }

    fn extremum(&self, portfolio: &Portfolio) -> Result<Answer, SolveError> {
        portfolio.solve(&Extreme::of(&extremal_instance(self.lotus, self.task)?)?)
    }

    fn goals(&self, portfolio: &Portfolio) -> Result<Option<&Goals>, SolveError> {
        Ok(cached(&self.goals, || self.goals_of(self.extremum(portfolio)?, portfolio.control()))?.as_ref())
    }

    fn goals_of(&self, extremum: Answer, control: &Control) -> Result<Option<Goals>, SolveError> {
        match (extremum.status, extremum.solution) {
            (Status::Optimal, Some(Solution::Layout(known))) => {
                Goals::new(self.lotus, self.task, known).map(Some)
            }
            (Status::Infeasible, _) => Ok(None),
            _ => {
                control.check()?;
                let task = self.task;
                Err(SolveError::Refused(format!(
                    "the optimum of `{task}` was not proven, so no layout is known to be a goal"
                )))
            }
        }
    }

    /// Plans the way to the one goal that is known.
    fn plan(
        &self,
        planner: &mut Option<Planner>,
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<Step, SolveError> {
        let Some(goals) = self.goals(incumbent.portfolio())? else { return Ok(Step::Finished) };
        let pair = Pair { board: self.lotus.board(), start: self.lotus.start(), goal: &goals.known };
        if goals.contain(pair.start) {
            offer(pair, &[], incumbent);
            return Ok(Step::Finished);
        }
        let (planner, passes) = match planner {
            None if !pair.board.is_reconfigurable() => return Ok(Step::Finished),
            Some(planner) => (planner, PASSES),
            None => (planner.insert(Planner::new(pair, incumbent.control())?), FIRST_PASSES),
        };
        polish(pair, planner, passes, incumbent)?;
        Ok(if planner.is_proven() { Step::Finished } else { Step::Paused })
    }

    /// The most turns that a shortest plan gives any piece. For flowers, the board alone limits them.
    fn most_turns(&self, control: &Control) -> Result<u32, SolveError> {
        if self.lotus.board().is_lotus() { Ok(u32::MAX) } else { known_length(self, control) }
    }

    fn count(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        match self.goals(incumbent.portfolio())? {
            Some(goals) => goals.count_moves(self.lotus.start(), incumbent)?,
            None => {
                let provenance =
                    Provenance::search(format!("solving `{}` under the same conditions", self.task));
                incumbent.prove_infeasible(NO_GOAL, provenance);
            }
        }
        Ok(())
    }

    fn search(&self, budget: Budget, incumbent: &Incumbent<'_, Solution>) -> Result<Step, SolveError> {
        let Some(goals) = self.goals(incumbent.portfolio())? else { return Ok(Step::Finished) };
        let most = match budget {
            _ if budget <= FIRST_ROUND => FEW_GOALS,
            _ if budget < LISTING_ROUND => return Ok(Step::Paused),
            _ => MAX_GOALS,
        };
        let were_all = goals.search_back(self.lotus.start(), most, incumbent)?;
        Ok(if were_all || most == MAX_GOALS { Step::Finished } else { Step::Paused })
    }

    /// Tests that the moves of an answer from elsewhere end at a goal.
    fn confirm_goal(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let (task, sense) = (self.task, self.task.sense().unwrap_or(Sense::Minimize));
        let extremum = self.extremum(&Portfolio::auto(check.control).within(EXTREMUM_BUDGET))?;
        require!(
            check.answer.status != Status::Infeasible
                || extremum.solution.is_none()
                || !self.lotus.board().is_reconfigurable(),
            "there is a layout that meets `require`, and it can be reached"
        );
        if let (Some(Solution::Plan { layout, .. }), Some(best)) = (&check.answer.solution, extremum.value) {
            let reached = i64::from(self.lotus.board().measure(layout)?.of(task));
            require!(!sense.better(best, reached), "the moves end at {reached}, but `{task}` reaches {best}");
            if extremum.status == Status::Optimal {
                check.confirm_value(format!("the moves end at the optimum of `{task}`, {best}"));
            }
        }
        cached(&self.goals, || self.goals_of(extremum, check.control)).map(drop)
    }
}

impl Problem<Solution> for Nearest<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.lotus
    }

    fn schedule(&self) -> Schedule {
        schedule(FIRST_ROUND)
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let mut planner = None;
        vec![
            Member::from_fn("neighbourhood search", Role::WarmStart, move |_, incumbent| {
                self.plan(&mut planner, incumbent)
            }),
            Member::once("counting", Role::Prover, |incumbent| self.count(incumbent)),
            Member::from_fn("A* search", role_of_search(self.lotus.board()), |budget, incumbent| {
                self.search(budget, incumbent)
            }),
        ]
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let mut encoding = match self.goals(request.portfolio)? {
            Some(goals) => encode(goals.journey(self.lotus.start()), &self.caps, request, || {
                self.most_turns(request.control())
            })?,
            None if request.purpose == Purpose::Export => {
                return Err(SolveError::Refused(
                    "there is nothing to encode: no layout meets `require`".into(),
                ));
            }
            None => return any_layout(self.lotus.board(), self.lotus.require(), request.control()),
        };
        encoding.derived_by = Some("solving the extremal task");
        Ok(encoding)
    }

    fn explain_infeasible(&self, _: &Control) -> Option<String> {
        matches!(self.goals.get(), Some(None)).then(|| NO_GOAL.into())
    }
}

impl Verifiable<Solution> for Nearest<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let (lotus, board) = (self.lotus, self.lotus.board());
        if check.answer.solution.is_some() {
            check.doubt_value();
        }
        if let Some(graph) = StateGraph::new(board, lotus.start(), check.control)? {
            // The graph has the optimum too, unless that may lie in another set.
            let goals = (!board.is_reconfigurable())
                .then(|| self.goals(&Portfolio::auto(check.control)))
                .transpose()?;
            let merit = |(layout, distance): (&Layout, i64)| {
                goals.is_none_or(|goals| goals.is_some_and(|goals| goals.contain(layout))).then_some(())?;
                let measures = board.measure(layout).ok()?;
                lotus.require().check(board, layout, &measures).ok()?;
                let value = i64::from(measures.of(self.task));
                Some((if self.task.sense() == Some(Sense::Minimize) { value } else { -value }, distance))
            };
            check.compare_optimum(
                SOURCE,
                graph.distances(0).filter_map(merit).min().map(|nearest| nearest.1),
            )?;
        }
        if check.is_foreign {
            self.confirm_goal(check)?;
        }
        if board.len() <= EASY_PEGS {
            check.ask_solver(SECOND_OPINION);
            check.allow_search(LISTING_ROUND);
        }
        Ok(())
    }

    fn tactic(&self, answer: &Answer, control: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        let Self { lotus, task, .. } = *self;
        Ok(match &answer.solution {
            Some(Solution::Plan { layout, .. }) => {
                // The optimum is at least as good as any one layout, so every goal is among those that are.
                Box::new(Plans::new(
                    lotus.board(),
                    lotus.start(),
                    &Goals::new(lotus, task, layout.clone())?.require,
                    answer,
                )?)
            }
            _ if self.goals(&Portfolio::auto(control))?.is_some() => return Err(out_of_reach()),
            _ => Box::new(Layouts::new(lotus.board(), lotus.require(), None, answer)?),
        })
    }

    /// Each flower's cap, and then the directions of one layout that is a goal.
    fn refutation_parameters(&self, answer: &Answer, control: &Control) -> Result<Vec<u32>, SolveError> {
        let Some(Solution::Plan { layout, .. }) = &answer.solution else {
            let has_goals = self.goals(&Portfolio::auto(control))?.is_some();
            return if has_goals { Err(out_of_reach()) } else { Ok(Vec::new()) };
        };
        let goals = Some(Goals::new(self.lotus, self.task, layout.clone())?).into();
        let again = Self { goals, ..Self::new(self.lotus, self.task) };
        let mut parameters = caps_that_prove(&again, &again.caps, answer, control)?;
        parameters.extend(layout.iter().map(|&dir| dir.index() as u32));
        Ok(parameters)
    }

    /// The optimum is at least as good as any one layout, so every goal is among those that are.
    fn better_than(
        &self,
        bound: Option<i64>,
        parameters: &[u32],
        control: &Control,
    ) -> Result<Model, SolveError> {
        let board = self.lotus.board();
        let Some(bound) = bound else { return Ok(any_layout(board, self.lotus.require(), control)?.model) };
        let halves = parameters.split_at_checked(board.len()).filter(|(_, dirs)| dirs.len() == board.len());
        let (caps, dirs) = halves.ok_or_else(unfit_parameters)?;
        let known = dirs.iter().map(|&dir| board.positions().nth(dir as usize)).collect::<Option<_>>();
        let goals = known
            .and_then(|known| Goals::new(self.lotus, self.task, known).ok())
            .ok_or_else(unfit_parameters)?;
        goals.journey(self.lotus.start()).shorter_than(bound, caps, control)
    }
}
