//! How a solver is to be run.

use std::fmt;

use trefoil_control::Control;
use trefoil_model::Lowering;

use crate::BackendError;

/// How a SAT backend optimises. ILP backends ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Core-guided and improving search in turns, on growing budgets of conflicts.
    #[default]
    Alternating,
    /// Raises the bound from unsatisfiable cores until a solution meets it.
    CoreGuided,
    /// Asks for a better solution until there is none.
    Improving,
}

/// An option of a solver's own, by the solver's name for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverOption {
    /// Such as `elim`.
    pub name: String,
    /// Such as `0`.
    pub value: String,
}

impl SolverOption {
    /// The option with this value.
    pub fn new(name: impl Into<String>, value: impl fmt::Display) -> Self {
        Self { name: name.into(), value: value.to_string() }
    }

    pub(crate) fn refusal(&self, solver: &str, cause: impl fmt::Display) -> BackendError {
        BackendError::Refused(format!(
            "{solver} does not take the option `{}`: {cause}",
            self.to_string().escape_debug()
        ))
    }
}

impl fmt::Display for SolverOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// What a driver is told beside the model.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The solver's name, for messages.
    pub name: &'static str,
    pub control: Control,
    pub strategy: Strategy,
    /// Whether graph constraints are stated in full, in place of lazy cuts.
    pub eager: bool,
    pub lowering: Lowering,
    pub presolve: bool,
    pub options: Vec<SolverOption>,
}

impl Settings {
    pub fn new(name: &'static str, control: Control) -> Self {
        Self {
            name,
            control,
            strategy: Strategy::default(),
            eager: false,
            lowering: Lowering::default(),
            presolve: true,
            options: Vec::new(),
        }
    }
}
