//! The settings of a search: who takes part, and within which limits.

use trefoil_backends::{Backend, Paradigm, Search, SolverOption, Strategy};
use trefoil_control::Control;
use trefoil_model::{Assignment, Lowering, Model};

use crate::Budget;

/// Who does the solving.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// Whatever proves the answer soonest.
    #[default]
    Auto,
    /// The puzzle's own algorithm, with no solver.
    Direct,
    /// The constraint encoding on this backend.
    Backend(Backend),
}

impl Route {
    /// The backend that it names.
    pub fn backend(&self) -> Option<&Backend> {
        match self {
            Self::Backend(backend) => Some(backend),
            Self::Auto | Self::Direct => None,
        }
    }

    /// The name in flags.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Direct => "direct",
            Self::Backend(backend) => backend.name(),
        }
    }
}

/// The user's choices of how a backend gets a model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    /// How SAT backends optimise, in place of the puzzle's choice.
    pub strategy: Option<Strategy>,
    /// Whether graph constraints are stated in full, in place of lazy cuts.
    pub eager: bool,
    /// The encodings of sums, and of the eager form.
    pub lowering: Lowering,
    /// For the named backend.
    pub options: Vec<SolverOption>,
}

/// The settings of a search. A puzzle can use one to solve a subproblem, but cannot see its route.
#[derive(Clone, Debug)]
pub struct Portfolio {
    pub(crate) route: Route,
    pub(crate) control: Control,
    pub(crate) pure: bool,
    pub(crate) stats: bool,
    /// No step is larger than this, with or without a time limit.
    pub(crate) largest_step: Budget,
    /// Whether its value and bound are the ones that the user follows.
    pub(crate) reports: bool,
    tuning: Tuning,
    pub(crate) presolve: bool,
}

impl Portfolio {
    /// The search that a user asked for. It reports its value and bound to the control.
    pub fn new(route: Route, control: &Control) -> Self {
        Self {
            route,
            control: control.clone(),
            pure: false,
            stats: false,
            largest_step: Budget::UNLIMITED,
            reports: true,
            tuning: Tuning::default(),
            presolve: true,
        }
    }

    /// Every method and solver, for a subproblem.
    pub fn auto(control: &Control) -> Self {
        Self::new(Route::Auto, control).nested(control)
    }

    /// The puzzle's own methods, for a subproblem.
    pub fn direct(control: &Control) -> Self {
        Self::new(Route::Direct, control).nested(control)
    }

    /// A SAT solver with no help, for a subproblem.
    pub fn sat(control: &Control) -> Self {
        Self::new(Route::Backend(Backend::default_for(Paradigm::Sat)), control).pure(true).nested(control)
    }

    /// The same settings, for a subproblem under another control.
    #[must_use]
    pub fn nested(&self, control: &Control) -> Self {
        Self { control: control.clone(), reports: false, stats: false, ..self.clone() }
    }

    /// Gives a named backend the whole instance, with no reduction, warm start or bound from the puzzle.
    /// Other routes ignore it.
    #[must_use]
    pub fn pure(self, pure: bool) -> Self {
        Self { pure: pure && self.named().is_some(), ..self }
    }

    /// Whether models are presolved, as they are by default.
    #[must_use]
    pub fn presolve(self, presolve: bool) -> Self {
        Self { presolve, ..self }
    }

    /// Adds statistics to the answer.
    #[must_use]
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Chooses how a backend gets a model.
    #[must_use]
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Gives up before any step that is larger than `budget`.
    #[must_use]
    pub fn within(self, budget: Budget) -> Self {
        Self { largest_step: self.largest_step.min(budget), ..self }
    }

    /// The limits.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// A solution of a model that is no problem of its own, if a SAT solver finds one in so many conflicts.
    pub fn satisfy(&self, model: &Model, conflicts: u64) -> Option<Assignment> {
        let search = self.search(&Backend::default_for(Paradigm::Sat), Strategy::default());
        search.effort(conflicts).solve(model).ok()?.assignment().cloned()
    }

    pub(crate) fn named(&self) -> Option<&Backend> {
        self.route.backend()
    }

    /// A search under these settings. `strategy` is the puzzle's choice, which the user can override.
    pub(crate) fn search(&self, backend: &Backend, strategy: Strategy) -> Search {
        Search::new(backend.clone())
            .control(self.control.clone())
            .strategy(self.tuning.strategy.unwrap_or(strategy))
            .eager(self.tuning.eager)
            .lowering(self.tuning.lowering)
            .options(if self.named() == Some(backend) { self.tuning.options.clone() } else { Vec::new() })
            .presolve(self.presolve)
    }
}
