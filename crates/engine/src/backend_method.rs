//! A backend on an encoding, as a method like any other.

use std::borrow::Cow;

use trefoil_answer::{DIRECT, ModelSize, Sense};
use trefoil_backends::{Backend, Halt, Observer, Outcome, Paradigm, Session};
use trefoil_control::lock;
use trefoil_model::Assignment;

use crate::encoding::worse;
use crate::{Budget, Encoding, Incumbent, Method, Problem, Provenance, Purpose, Request, SolveError, Step};

/// The work of a SAT solver's conflict: so much, and so much more for each variable and constraint.
const CONFLICT: [Budget; 2] = [Budget::nanos(30_000), Budget::nanos(3)];
/// The same for an ILP solver's node.
const NODE: [Budget; 2] = [Budget::nanos(50_000), Budget::nanos(300)];
/// What a model that is replaced by another counts for beside its search, in conflicts or nodes.
const EFFORT_PER_MODEL: u64 = 2;
/// The conflicts or nodes in which a named backend may prove by itself what its warm start has already proven.
const UNAIDED_EFFORT: u64 = 2_000;

pub(crate) struct BackendMethod<'a, S> {
    problem: &'a dyn Problem<S>,
    backend: Backend,
    purpose: Purpose,
    formulation: usize,
    loaded: Option<Loaded<'a, S>>,
}

/// An encoding whose model has gone to a solver.
struct Loaded<'a, S> {
    encoding: Encoding<'a, S>,
    session: Session<'static>,
    size: ModelSize,
    /// The bound that the model has before any search, for which the solver gets no credit.
    trivial: i64,
    /// Whether the solver is to prove again, with no help, a bound that the incumbent has.
    unaided: bool,
    /// Whose work a solution of the session is: the solver's, unless presolve left it nothing to do.
    finder: &'static str,
    provenance: Provenance,
}

impl<'a, S> BackendMethod<'a, S> {
    pub fn new(problem: &'a dyn Problem<S>, backend: Backend, purpose: Purpose, formulation: usize) -> Self {
        Self { problem, backend, purpose, formulation, loaded: None }
    }

    fn load(&self, incumbent: &Incumbent<'_, S>) -> Result<Loaded<'a, S>, SolveError> {
        let (portfolio, best, unaided) = (incumbent.portfolio(), incumbent.best(), incumbent.is_settled());
        let bound = incumbent.bound().filter(|_| !unaided);
        let mut encoding = self.problem.encode(&Request {
            purpose: self.purpose,
            formulation: self.formulation,
            paradigm: self.backend.capabilities().paradigm,
            best: best.as_ref().map(|(_, solution)| solution.as_ref()),
            value: best.as_ref().map(|(value, _)| *value),
            bound,
            portfolio,
        })?;
        let mut model = std::mem::take(&mut encoding.model);
        if let Some(bound) = bound {
            model.known_bound(bound * encoding.scale);
        }
        let size = ModelSize {
            variables: model.variable_count() as u64,
            constraints: model.constraint_count() as u64,
        };
        let session = portfolio.search(&self.backend, encoding.strategy).session(Cow::Owned(model))?;
        let credit = |step: Provenance| match encoding.derived_by {
            Some(derivation) => Provenance::argument(derivation).with([&step]),
            None => step,
        };
        let (finder, provenance, without_search) = if let Some(relaxation) = session.relaxation()
            && session.needs_solver()
        {
            let relaxed = Provenance::argument(relaxation);
            (
                self.backend.name(),
                credit(relaxed.clone().with([&Provenance::solver(&self.backend)])),
                credit(relaxed),
            )
        } else if session.needs_solver() {
            let counted = credit(Provenance::argument("the counting that the model is built on"));
            (self.backend.name(), credit(Provenance::solver(&self.backend)), counted)
        } else {
            let reading = if portfolio.presolve { "presolving the model" } else { "inspecting the model" };
            let presolved = Provenance::argument(encoding.derived_by.unwrap_or(reading));
            (DIRECT, presolved.clone(), presolved)
        };
        lock(&incumbent.shared.store).derived |= encoding.derived_by.is_some();
        let trivial = session.trivial_bound();
        if !self.problem.rules().is_decision() {
            incumbent.prove_bound(bound_of(trivial, &encoding, self.sense()), without_search);
        }
        Ok(Loaded { encoding, session, size, trivial, unaided, finder, provenance })
    }

    fn sense(&self) -> Sense {
        self.problem.rules().sense().unwrap_or(Sense::Minimize)
    }

    /// Posts what a search that has ended shows. Returns whether to encode the problem again.
    fn conclude(&self, loaded: &Loaded<'a, S>, incumbent: &Incumbent<'_, S>) -> Result<bool, SolveError> {
        let Loaded { encoding, provenance, .. } = loaded;
        let outcome = loaded.session.outcome()?;
        match (&outcome, encoding.cap) {
            (Outcome::Infeasible, Some(cap)) => {
                incumbent.prove_bound(cap + worse(self.sense()), provenance.clone())
            }
            (Outcome::Infeasible, None) => {
                // The proof stands whether or not there is time and room to put it in words.
                let reason = self.problem.explain_infeasible(incumbent.control());
                let reason = reason.unwrap_or_else(|| "the constraints have no solution".into());
                incumbent.prove_infeasible(reason, provenance.clone());
            }
            // A solver that stands alone has solved the model, even if a solution that costs nothing ends its search.
            (&Outcome::Optimal { value, .. } | &Outcome::Feasible { value, .. }, _)
                if self.purpose == Purpose::Pure && loaded.session.relaxation().is_none() =>
            {
                let [met, trivial] =
                    [value, loaded.trivial].map(|cost| bound_of(cost, encoding, self.sense()));
                if met == trivial {
                    incumbent.prove_again(met, provenance.clone());
                }
            }
            _ => {}
        }
        if let (Some(refine), Some(best)) = (&encoding.refine, outcome.assignment())
            && encoding.decode(best).is_none()
            && !incumbent.is_settled()
        {
            refine(best);
            return Ok(true);
        }
        Ok(!incumbent.is_settled() && self.is_past_cap(encoding, incumbent))
    }

    /// Whether the bound shows that a model has no solution left.
    fn is_past_cap(&self, encoding: &Encoding<'_, S>, incumbent: &Incumbent<'_, S>) -> bool {
        encoding.cap.zip(incumbent.bound()).is_some_and(|(cap, bound)| self.sense().better(cap, bound))
    }

    /// Frees the solver, and records what it did.
    pub fn unload(&mut self, incumbent: &Incumbent<'_, S>) {
        if let Some(Loaded { session, size, .. }) = self.loaded.take() {
            lock(&incumbent.shared.store).add_model(
                incumbent.slot,
                size,
                session.lowered(),
                session.effort(),
            );
        }
    }
}

impl<S> Method<S> for BackendMethod<'_, S> {
    fn step(&mut self, mut budget: Budget, incumbent: &Incumbent<'_, S>) -> Result<Step, SolveError> {
        let paradigm = self.backend.capabilities().paradigm;
        loop {
            let mut loaded = match self.loaded.take() {
                Some(loaded) => loaded,
                None => self.load(incumbent)?,
            };
            if self.formulation > 0 && self.is_past_cap(&loaded.encoding, incumbent) {
                self.loaded = Some(loaded);
                return Ok(Step::Finished);
            }
            let Loaded { encoding, session, size, trivial, unaided, finder, provenance } = &mut loaded;
            let [fixed, growing] = if paradigm == Paradigm::Sat { CONFLICT } else { NODE };
            let each = fixed.plus(growing.times(size.variables + size.constraints));
            let effort =
                if *unaided { Some(UNAIDED_EFFORT) } else { budget.limit(each).map(|effort| effort.max(1)) };
            let before = effort_spent(session);
            let (problem, trivial, unaided) = (self.problem, *trivial, *unaided);
            let relay = Relay {
                problem,
                incumbent,
                encoding,
                sense: self.sense(),
                trivial,
                unaided,
                finder,
                provenance,
            };
            let again = match session.step(effort, &relay) {
                Ok(true) => self.conclude(&loaded, incumbent).map(Some),
                Ok(false) => Ok(unaided.then_some(false)),
                Err(Halt::GaveUp(error)) => {
                    self.loaded = Some(loaded);
                    return Ok(Step::OutOfReach(error.to_string()));
                }
                Err(halt) => Err(halt.into()),
            };
            let spent = effort_spent(&loaded.session) - before + EFFORT_PER_MODEL;
            self.loaded = Some(loaded);
            match again? {
                None => return Ok(Step::Paused),
                Some(true) if self.formulation == 0 => self.unload(incumbent),
                Some(_) => return Ok(Step::Finished),
            }
            budget = budget.minus(each.times(spent));
            if budget == Budget::ZERO {
                return Ok(Step::Paused);
            }
            incumbent.control().check()?;
        }
    }
}

/// The conflicts or nodes of a session so far.
fn effort_spent(session: &Session<'_>) -> u64 {
    let effort = session.effort();
    effort.conflicts.or(effort.nodes).unwrap_or(0)
}

/// The bound on the problem's value that a bound on an encoding's objective gives.
fn bound_of<S>(objective: i64, encoding: &Encoding<'_, S>, sense: Sense) -> i64 {
    let sign = worse(sense);
    let cost = -(-sign * objective).div_euclid(encoding.scale);
    sign * encoding.cap.map_or(cost, |cap| cost.min(sign * cap + 1))
}

/// Carries a solver's progress to the incumbent, and the incumbent's best value back.
struct Relay<'r, S> {
    problem: &'r dyn Problem<S>,
    incumbent: &'r Incumbent<'r, S>,
    encoding: &'r Encoding<'r, S>,
    sense: Sense,
    trivial: i64,
    unaided: bool,
    finder: &'static str,
    provenance: &'r Provenance,
}

impl<S> Relay<'_, S> {
    /// The rules give the value, since an objective may overstate a solution that is not optimal.
    fn offer(&self, solution: S) {
        match self.problem.rules().replay(&solution) {
            Ok(_) if self.problem.rules().is_decision() => {
                self.incumbent.prove_optimal_from(self.finder, 0, solution, self.provenance.clone())
            }
            Ok(value) => self.incumbent.offer_from(self.finder, value.unwrap_or(0), solution),
            Err(violation) => self.incumbent.shared.fail(violation.into()),
        }
    }
}

impl<S> Observer for Relay<'_, S> {
    fn solution(&self, assignment: &Assignment, _value: i64) {
        if let Some(solution) = self.encoding.decode(assignment) {
            self.offer(solution);
        }
    }

    fn bound(&self, objective: i64) {
        let [bound, trivial] =
            [objective, self.trivial].map(|bound| bound_of(bound, self.encoding, self.sense));
        match (bound == trivial, self.unaided) {
            (true, _) => {}
            (false, true) => self.incumbent.prove_again(bound, self.provenance.clone()),
            (false, false) => self.incumbent.prove_bound(bound, self.provenance.clone()),
        }
    }

    /// A scaled objective moves in strides, which a solver would take long to find out.
    fn cutoff(&self) -> Option<i64> {
        let worse = worse(self.sense);
        Some(self.encoding.scale * (self.incumbent.value()? - worse) + worse)
    }

    fn repair(&self, assignment: &Assignment) -> Option<Assignment> {
        let (repaired, solution) = self.encoding.repair.as_ref()?(assignment);
        solution.into_iter().for_each(|solution| self.offer(solution));
        Some(repaired)
    }
}
