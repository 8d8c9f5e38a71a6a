//! A search that goes step by step: the independent parts of a model, each with its solver's state.

use std::borrow::Cow;
use std::rc::Rc;

use trefoil_answer::{Effort, ModelSize, PrimalDual, Sense};
use trefoil_control::ensure_memory;
use trefoil_model::presolve::Presolved;
use trefoil_model::{Assignment, Model};

use crate::driver::{Driver, Optimiser};
use crate::settings::Settings;
use crate::tracker::Tracker;
use crate::{BackendError, Halt, Observer, Outcome, Paradigm};

/// With several parts, each first gets this much effort, so that a hard one does not leave the rest unsolved.
const FIRST_PASS_EFFORT: u64 = 300;
/// The word operations of the linear relaxations of all parts, which is under a second.
const RELAXATION_EFFORT: u64 = 1 << 31;
/// What presolve's two copies of a model take for each variable and constraint.
const PRESOLVE_BYTES: u128 = 200;

pub(crate) fn presolve(model: &Model, split: bool, settings: &Settings) -> Result<Presolved, Halt> {
    let size = model.variable_count() + model.constraint_count();
    ensure_memory("presolving the model", size as u128 * PRESOLVE_BYTES)?;
    Ok(if settings.presolve {
        Presolved::new(model, split, &settings.control)?
    } else {
        Presolved::verbatim(model)
    })
}

/// One model on one backend. Between steps the solvers keep all that they have learnt.
pub struct Session<'m> {
    driver: Box<dyn Driver>,
    settings: Settings,
    /// Each part's solver, from its first step until it is solved.
    optimisers: Vec<Option<Box<dyn Optimiser>>>,
    /// The parts, the smallest first.
    order: Vec<usize>,
    needs_first_pass: bool,
    /// The least cost that is known with no search.
    unsearched: i64,
    /// Whether that holds Hall's bound on degree equations.
    is_shifted: bool,
    /// What the solvers that are done were given, and their work.
    retired: (ModelSize, Effort),
    costs: Costs<'m>,
}

/// The parts, and what is known of their costs.
struct Costs<'m> {
    model: Cow<'m, Model>,
    presolved: Presolved,
    parts: Vec<Rc<Model>>,
    known: PrimalDual<Assignment, ()>,
    refuted: Option<usize>,
    /// The cost of the last solution that the observer saw.
    reported: Option<i64>,
}

impl<'m> Session<'m> {
    pub(crate) fn new(
        driver: Box<dyn Driver>,
        settings: Settings,
        model: Cow<'m, Model>,
    ) -> Result<Self, Halt> {
        // Starting a process for each part would cost more than splitting saves.
        let mut presolved = presolve(&model, !driver.capabilities().outside, &settings)?;
        if settings.presolve {
            presolved.tabulate(&settings.control)?;
        }
        let is_shifted = settings.presolve && presolved.shift_costs(&settings.control)?;
        let mut parts = std::mem::take(&mut presolved.parts);
        if settings.presolve && !parts.iter().any(Model::has_empty_clause) {
            let variables = parts.iter().map(Model::variable_count).sum::<usize>().max(1) as u64;
            for part in &mut parts {
                part.relax(RELAXATION_EFFORT / variables * part.variable_count() as u64, &settings.control)?;
            }
        }
        let parts: Vec<_> = parts.into_iter().map(Rc::new).collect();
        let mut known = PrimalDual::new(Sense::Minimize, presolved.constant, parts.len());
        let mut order: Vec<usize> = (0..parts.len()).collect();
        // An ILP solver finds the bound of the cuts by itself.
        let is_sat = driver.capabilities().paradigm == Paradigm::Sat;
        let relaxed =
            |part: usize| parts[part].relaxation().filter(|_| is_sat).map_or(0, |own| own.bound().max(0));
        order.iter().for_each(|&part| _ = known.prove(part, relaxed(part), ()));
        let unsearched = known.bound().unwrap_or(presolved.constant);
        order.sort_by_key(|&part| parts[part].variable_count());
        Ok(Self {
            driver,
            settings,
            optimisers: parts.iter().map(|_| None).collect(),
            order,
            // The first part has no constraints, so two parts are as good as one.
            needs_first_pass: parts.len() > 2,
            unsearched,
            is_shifted,
            retired: Default::default(),
            costs: Costs { model, presolved, parts, known, refuted: None, reported: None },
        })
    }

    /// The bound that the objective has with no search.
    pub fn trivial_bound(&self) -> i64 {
        self.costs.model.objective().value_of(self.unsearched)
    }

    /// The relaxation that presolve has solved for a bound, in words, if there is one.
    pub fn relaxation(&self) -> Option<&'static str> {
        if self.costs.parts.iter().any(|part| part.relaxation().is_some()) {
            return Some("the linear relaxation of the parities");
        }
        self.is_shifted.then_some("a matching on the degree equations")
    }

    /// Whether presolve has left a solver anything to decide: some constraint, and no plain contradiction.
    pub fn needs_solver(&self) -> bool {
        // Each part has one clause, for its true literal.
        let parts = || self.costs.parts.iter();
        parts().any(|part| part.constraint_count() > 1) && !parts().any(|part| part.has_empty_clause())
    }

    /// The size of what the solvers have been given.
    pub fn lowered(&self) -> ModelSize {
        self.optimisers.iter().flatten().fold(self.retired.0, |sum, optimiser| sum + optimiser.lowered())
    }

    /// Their work so far.
    pub fn effort(&self) -> Effort {
        self.optimisers.iter().flatten().fold(self.retired.1, |sum, optimiser| sum + optimiser.effort())
    }

    /// Gives each open part about `effort` more conflicts or nodes. Returns whether nothing is left to do.
    pub fn step(&mut self, effort: Option<u64>, observer: &dyn Observer) -> Result<bool, Halt> {
        let first = std::mem::take(&mut self.needs_first_pass);
        if first && effort.is_none_or(|effort| effort > FIRST_PASS_EFFORT) {
            self.pass(Some(FIRST_PASS_EFFORT), true, observer)?;
            return self.pass(effort, false, observer);
        }
        self.pass(effort, first, observer)
    }

    fn pass(&mut self, effort: Option<u64>, first: bool, observer: &dyn Observer) -> Result<bool, Halt> {
        let outside = self.driver.capabilities().outside;
        let mut tracker =
            PartTracker { costs: &mut self.costs, observer, outside, part: 0, reporting: false };
        let mut done = true;
        let result = self.order.iter().try_for_each(|&part| {
            // Reporting takes time in proportion to the whole model, so at first small parts wait for the last.
            (tracker.part, tracker.reporting) = (part, !first || self.order.last() == Some(&part));
            let slot = &mut self.optimisers[part];
            if !tracker.done() {
                self.settings.control.check()?;
                let optimiser = match slot {
                    Some(optimiser) => optimiser,
                    None => {
                        slot.insert(self.driver.load(Rc::clone(&tracker.costs.parts[part]), &self.settings)?)
                    }
                };
                optimiser.optimise(effort, &mut tracker)?;
            }
            done &= tracker.done();
            if let Some(optimiser) = slot.take_if(|_| tracker.done()) {
                self.retired = (self.retired.0 + optimiser.lowered(), self.retired.1 + optimiser.effort());
            }
            Ok(())
        });
        self.costs.require_consistent(self.settings.name)?;
        self.costs.report(observer);
        result.map(|()| done)
    }

    /// What is known so far.
    pub fn outcome(&self) -> Result<Outcome, BackendError> {
        let costs = &self.costs;
        if costs.refuted.is_some() {
            return Ok(Outcome::Infeasible);
        }
        let bound = costs.model.objective().value_of(costs.least());
        let Some(assignment) = costs.whole() else { return Ok(Outcome::Unknown { bound }) };
        if !costs.model.is_satisfied_by(&assignment) {
            return Err(BackendError::broken_model(self.settings.name));
        }
        let value = costs.model.value(&assignment);
        Ok(if value == bound {
            Outcome::Optimal { assignment, value }
        } else {
            Outcome::Feasible { assignment, value, bound }
        })
    }
}

impl Costs<'_> {
    /// The sum of the parts' bounds.
    fn proven(&self) -> i64 {
        self.known.bound().unwrap_or(self.presolved.constant)
    }

    /// That, or the bound that came with the model.
    fn least(&self) -> i64 {
        self.proven().max(self.model.known_least_cost().unwrap_or(i64::MIN))
    }

    fn best(&self, part: usize) -> Option<&Assignment> {
        self.known.parts()[part].primal.as_ref().map(|primal| &primal.1)
    }

    fn whole(&self) -> Option<Assignment> {
        let blank = Assignment::default();
        self.known.value().map(|_| self.presolved.assemble(|part| self.best(part).unwrap_or(&blank)))
    }

    fn report(&mut self, observer: &dyn Observer) {
        let objective = self.model.objective();
        if self.refuted.is_some() {
            return;
        }
        if let Some(cost) = self.known.value().filter(|&cost| self.reported.is_none_or(|seen| cost < seen))
            && let Some(whole) = self.whole().filter(|whole| self.model.is_satisfied_by(whole))
        {
            self.reported = Some(cost);
            observer.solution(&whole, objective.value_of(cost));
        }
        observer.bound(objective.value_of(self.proven()));
    }

    fn require_consistent(&self, solver: &str) -> Result<(), BackendError> {
        let crossed =
            self.known.parts().iter().any(|part| part.value().is_some() && part.value() < part.bound());
        if crossed || self.refuted.is_some_and(|part| self.best(part).is_some()) {
            return Err(BackendError::Wrong(format!("the {solver} solver ruled out a solution that exists")));
        }
        Ok(())
    }
}

/// One part's view of the costs.
struct PartTracker<'a, 'm> {
    costs: &'a mut Costs<'m>,
    observer: &'a dyn Observer,
    /// An outside solver gets no cutoff: having to find a solution shows up one that refutes everything.
    outside: bool,
    part: usize,
    reporting: bool,
}

impl Tracker for PartTracker<'_, '_> {
    fn offer(&mut self, assignment: &Assignment) {
        let cost = self.costs.parts[self.part].value(assignment);
        if self.costs.known.offer(self.part, cost, assignment.clone()) && self.reporting {
            self.costs.report(self.observer);
        }
    }

    fn raise(&mut self, lower: i64) {
        let lower = self.costs.parts[self.part].relaxation().map_or(lower, |own| own.round_up(lower));
        if self.costs.known.prove(self.part, lower, ()) && self.reporting {
            self.costs.report(self.observer);
        }
    }

    fn refute(&mut self) {
        self.costs.refuted = Some(self.part);
    }

    fn best(&self) -> Option<&Assignment> {
        self.costs.best(self.part)
    }

    fn lower(&self) -> i64 {
        self.costs.known.parts()[self.part].bound().unwrap_or(0)
    }

    fn upper(&self) -> Option<i64> {
        let others = self.costs.proven().saturating_sub(self.lower());
        let cutoff = self.observer.cutoff().filter(|_| !self.outside);
        let cutoff = cutoff.map(|value| self.costs.model.objective().cost_of(value).saturating_sub(others));
        let upper = cutoff.into_iter().chain(self.costs.known.parts()[self.part].value()).min()?;
        // A cost of the wrong parity need not be looked for.
        let relaxation = self.costs.parts[self.part].relaxation();
        Some(upper - i64::from(relaxation.is_some_and(|own| own.round_up(upper - 1) == upper)))
    }

    fn done(&self) -> bool {
        self.costs.refuted.is_some()
            || self.upper().is_some_and(|upper| upper <= self.lower())
            || self.costs.known.value().is_some_and(|cost| cost <= self.costs.least())
    }

    fn repair(&self, assignment: &Assignment) -> Option<Assignment> {
        let (costs, blank) = (&self.costs, Assignment::default());
        let of_part = |part| if part == self.part { assignment } else { costs.best(part).unwrap_or(&blank) };
        costs.presolved.restrict(&self.observer.repair(&costs.presolved.assemble(of_part))?, self.part)
    }
}
