//! A SAT solver that holds a lowered model, and enforces its graph constraints by lazy cuts.

use std::rc::Rc;

use trefoil_answer::ModelSize;
use trefoil_model::cnf::Cnf;
use trefoil_model::{Assignment, GraphConstraint, GraphKind, Lit, Lowering, Model, cuts, eager};

use super::solver::{CutLog, Sat, Start, Started, Verdict};
use super::watchdog::Watchdog;
use crate::settings::Settings;
use crate::tracker::Tracker;
use crate::{BackendError, Halt};

/// What a round of cuts counts for in a budget of conflicts.
const CONFLICTS_PER_ROUND: u64 = 10;
/// What a call counts for in a step, so that a step of many calls without a conflict ends too.
const CONFLICTS_PER_CALL: u64 = 2;

/// An optimisation gains more from assignments that are in pieces, which are repaired to solutions, than from never
/// meeting them. A circuit gains more from the cuts of all its subtours at once.
fn worth_propagating(model: &Model) -> Vec<&GraphConstraint> {
    let is_worthwhile = |graph: &&GraphConstraint| match graph.kind {
        GraphKind::Acyclic => true,
        GraphKind::Connected { .. } => model.objective().cost.terms.is_empty(),
        GraphKind::Circuit => false,
    };
    model.graphs().iter().filter(is_worthwhile).collect()
}

pub(crate) struct Oracle {
    name: &'static str,
    pub model: Rc<Model>,
    sat: Box<dyn Sat>,
    watchdog: Rc<Watchdog>,
    /// Clauses that the solver gets before its next call, and the count of all variables.
    pub cnf: Cnf,
    /// The variables that the solver has been given.
    loaded: usize,
    pub lowered: ModelSize,
    pub cuts: Rc<CutLog>,
    rounds: u64,
    calls: u64,
    /// A turn belongs to one strategy, and a step to the caller. Either may end within the other.
    turn_ends: u64,
    step_ends: u64,
}

impl Oracle {
    /// Lowers a model for the solver that `start` gives. The cuts go to `log`.
    pub fn new(
        model: Rc<Model>,
        settings: &Settings,
        log: CutLog,
        start: impl FnOnce(Start<'_>) -> Started,
    ) -> Result<Self, Halt> {
        let (control, variables) = (&settings.control, model.variable_count());
        let Lowering { cardinality, acyclicity } = settings.lowering;
        let (cnf, first_cuts, graphs) = if settings.eager {
            let complete = eager::without_graphs(&model, acyclicity, control)?;
            (Cnf::with(&complete, cardinality, control)?, Vec::new(), Vec::new())
        } else {
            (
                Cnf::with(&model, cardinality, control)?,
                cuts::initial_clauses(&model),
                worth_propagating(&model),
            )
        };
        let (watchdog, cuts) = (Rc::new(Watchdog::new(control)), Rc::new(log));
        watchdog.admit(variables, 0)?;
        let sat = start(Start { variables, graphs: &graphs, cuts: &cuts, watchdog: &watchdog, settings })?;
        let constraints = (cnf.clauses.len() + first_cuts.len()) as u64;
        let mut oracle = Self {
            name: settings.name,
            model,
            sat,
            watchdog,
            lowered: ModelSize { variables: cnf.variables as u64, constraints },
            cnf,
            loaded: variables,
            cuts,
            rounds: 0,
            calls: 0,
            turn_ends: 0,
            step_ends: u64::MAX,
        };
        oracle.add_cuts(&first_cuts);
        oracle.cuts.count.set(0);
        Ok(oracle)
    }

    /// Opens a budget of conflicts for one strategy.
    pub fn start_turn(&mut self, conflicts: u64) {
        self.turn_ends = self.spent().saturating_add(conflicts);
    }

    /// Opens the caller's budget of conflicts.
    pub fn start_step(&mut self, effort: Option<u64>) {
        self.step_ends = effort.map_or(u64::MAX, |effort| self.spent_with_calls().saturating_add(effort));
    }

    /// Whether the caller's budget is spent.
    pub fn step_is_over(&self) -> bool {
        self.spent_with_calls() >= self.step_ends
    }

    /// Solves within what is left of the turn and of the step.
    pub fn solve_in_turn(&mut self, assumptions: &[Lit], tracker: &mut dyn Tracker) -> Result<Verdict, Halt> {
        let turn = self.turn_ends.saturating_sub(self.spent());
        let step = self.step_ends.saturating_sub(self.spent_with_calls());
        self.solve(assumptions, Some(turn.min(step)), Some(tracker))
    }

    /// Solves the whole model under assumptions. The tracker is offered every solution met on the way.
    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        budget: Option<u64>,
        mut tracker: Option<&mut dyn Tracker>,
    ) -> Result<Verdict, Halt> {
        let ends = budget.map(|budget| self.spent().saturating_add(budget));
        loop {
            let left = ends.map(|ends| ends.saturating_sub(self.spent()));
            if left == Some(0) || tracker.as_ref().is_some_and(|tracker| tracker.done()) {
                return Ok(Verdict::Unknown);
            }
            let assignment = match self.solve_relaxed(assumptions, left)? {
                Verdict::Satisfiable(assignment) => assignment,
                other => return Ok(other),
            };
            if !self.model.holds_but_for_graphs(&assignment) {
                return Err(BackendError::broken_model(self.name).into());
            }
            if !self.cut_off(&assignment) {
                if let Some(tracker) = tracker {
                    tracker.offer(&assignment);
                }
                return Ok(Verdict::Satisfiable(assignment));
            }
            self.rounds += 1;
            if let Some(tracker) = tracker.as_deref_mut()
                && let Some(repaired) = tracker.repair(&assignment)
                && !self.cut_off(&repaired)
                && self.model.holds_but_for_graphs(&repaired)
            {
                tracker.offer(&repaired);
                if assumptions.iter().all(|&lit| lit.index() < self.model.variable_count() && repaired[lit]) {
                    return Ok(Verdict::Satisfiable(repaired));
                }
            }
        }
    }

    /// One call of the solver with the cuts so far. Its refutations hold; its solutions may break a graph
    /// constraint.
    pub fn solve_relaxed(&mut self, assumptions: &[Lit], budget: Option<u64>) -> Result<Verdict, Halt> {
        let variables = self.cnf.variables - std::mem::replace(&mut self.loaded, self.cnf.variables);
        self.watchdog.admit(variables, self.cnf.clauses.len())?;
        for (count, clause) in std::mem::take(&mut self.cnf.clauses).iter().enumerate() {
            if count.is_multiple_of(1024) {
                self.watchdog.check()?;
            }
            self.sat.add(clause);
        }
        self.watchdog.check()?;
        self.calls += 1;
        let verdict = self.sat.solve(assumptions, budget)?;
        if matches!(verdict, Verdict::Unknown) {
            self.watchdog.check()?;
        }
        Ok(verdict)
    }

    /// A core of the assumptions, if so many conflicts and decisions give one.
    pub fn refute_quickly(
        &mut self,
        assumptions: &[Lit],
        conflicts: u64,
        decisions: u16,
    ) -> Result<Option<Vec<Lit>>, Halt> {
        self.sat.limit_decisions(decisions);
        Ok(match self.solve_relaxed(assumptions, Some(conflicts))? {
            Verdict::Unsatisfiable(core) => Some(core),
            Verdict::Satisfiable(_) | Verdict::Unknown => None,
        })
    }

    /// Whether many short calls are cheap.
    pub fn resumes(&self) -> bool {
        self.sat.resumes()
    }

    pub fn prefer(&mut self, assignment: Option<&Assignment>) {
        self.sat.prefer(assignment);
    }

    /// The solver's conflicts, if it tells them.
    pub fn conflicts(&self) -> Option<u64> {
        self.sat.conflicts()
    }

    /// Adds the cuts that an assignment breaks, and says whether there were any.
    fn cut_off(&mut self, assignment: &Assignment) -> bool {
        let cuts = cuts::broken_clauses(&self.model, assignment);
        self.add_cuts(&cuts);
        !cuts.is_empty()
    }

    fn add_cuts(&mut self, cuts: &[Vec<Lit>]) {
        for cut in cuts {
            self.cnf.clauses.push(cut.iter().copied());
            self.cuts.note(cut);
        }
    }

    fn spent(&self) -> u64 {
        self.conflicts().unwrap_or(0) + self.rounds * CONFLICTS_PER_ROUND
    }

    fn spent_with_calls(&self) -> u64 {
        self.spent() + self.calls * CONFLICTS_PER_CALL
    }
}
