//! The settings of one search, and the ways to start it.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::rc::Rc;

use trefoil_control::Control;
use trefoil_model::{Assignment, Lit, Lowering, Model};

use crate::session::{Session, presolve};
use crate::settings::Settings;
use crate::{Backend, BackendError, Halt, Observer, Outcome, SolverOption, Strategy};

/// One search of a model on a backend.
#[derive(Clone, Debug)]
pub struct Search {
    backend: Backend,
    settings: Settings,
    effort: Option<u64>,
}

impl Search {
    /// A search with no limit.
    pub fn new(backend: Backend) -> Self {
        Self { settings: Settings::new(backend.name(), Control::new()), backend, effort: None }
    }

    /// The backend that does the search.
    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// Sets the time limit, the stop flag and the seed.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { settings: Settings { control, ..self.settings }, ..self }
    }

    /// Chooses how a SAT backend optimises.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { settings: Settings { strategy, ..self.settings }, ..self }
    }

    /// States `acyclic` and `connected` in full before solving, in place of lazy cuts.
    #[must_use]
    pub fn eager(self, eager: bool) -> Self {
        Self { settings: Settings { eager, ..self.settings }, ..self }
    }

    /// Chooses the encodings of sums, and of the eager form.
    #[doc(hidden)]
    #[must_use]
    pub fn lowering(self, lowering: Lowering) -> Self {
        Self { settings: Settings { lowering, ..self.settings }, ..self }
    }

    /// Passes options to the solver.
    #[doc(hidden)]
    #[must_use]
    pub fn options(self, options: Vec<SolverOption>) -> Self {
        Self { settings: Settings { options, ..self.settings }, ..self }
    }

    /// Whether the model is presolved, as it is by default.
    #[doc(hidden)]
    #[must_use]
    pub fn presolve(self, presolve: bool) -> Self {
        Self { settings: Settings { presolve, ..self.settings }, ..self }
    }

    /// Gives up after about this many conflicts of a SAT solver, or nodes of an ILP solver. Unlike a
    /// time limit, this ends the search at the same point on every run.
    #[doc(hidden)]
    #[must_use]
    pub fn effort(self, effort: u64) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// Finds a best solution.
    pub fn solve(&self, model: &Model) -> Result<Outcome, BackendError> {
        self.solve_observed(model, &())
    }

    /// Finds a best solution, telling `observer` of each improvement.
    #[doc(hidden)]
    pub fn solve_observed(&self, model: &Model, observer: &dyn Observer) -> Result<Outcome, BackendError> {
        let Some(mut session) = Halt::tolerate(self.session(Cow::Borrowed(model)))? else {
            return Ok(Outcome::Unknown {
                bound: model.objective().value_of(model.objective().cost.constant),
            });
        };
        Halt::tolerate(session.step(self.effort, observer))?;
        session.outcome()
    }

    /// Presolves a model, for a search that goes step by step.
    #[doc(hidden)]
    pub fn session<'m>(&self, model: Cow<'m, Model>) -> Result<Session<'m>, Halt> {
        self.accept(&model)?;
        Session::new(self.backend.driver(), self.settings.clone(), model)
    }

    /// Visits one solution for each way to set the literals `distinct`, ignoring the objective.
    /// Returns whether it visited them all.
    pub fn enumerate(
        &self,
        model: &Model,
        distinct: &[Lit],
        mut visit: impl FnMut(&Assignment) -> ControlFlow<()>,
    ) -> Result<bool, BackendError> {
        self.accept(model)?;
        if distinct.iter().any(|lit| lit.index() >= model.variable_count()) {
            return Err(BackendError::foreign_literal());
        }
        let mut list = || {
            let mut presolved = presolve(model, false, &self.settings)?;
            let mut optimiser =
                self.backend.driver().load(Rc::new(presolved.parts.swap_remove(0)), &self.settings)?;
            optimiser.enumerate(self.effort, &mut |found| {
                let whole = presolved.assemble(|_| found);
                if !model.is_satisfied_by(&whole) {
                    return Err(BackendError::broken_model(self.settings.name).into());
                }
                if visit(&whole).is_break() {
                    return Err(Halt::Stopped);
                }
                Ok(distinct.iter().map(|&lit| presolved.place(lit.is(!whole[lit])).1).collect())
            })
        };
        Ok(Halt::tolerate(list())?.is_some())
    }

    fn accept(&self, model: &Model) -> Result<(), BackendError> {
        self.backend.require_available()?;
        self.settings.options.iter().try_for_each(|option| self.backend.require_option(option))?;
        if model.owns_its_literals() { Ok(()) } else { Err(BackendError::foreign_literal()) }
    }
}
