//! How a solver is to be run.

use trefoil_control::Control;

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

/// What a driver is told beside the model.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The solver's name, for messages.
    pub name: &'static str,
    pub control: Control,
    pub strategy: Strategy,
    /// Whether graph constraints are stated in full, in place of lazy cuts.
    pub eager: bool,
    pub presolve: bool,
}

impl Settings {
    pub fn new(name: &'static str, control: Control) -> Self {
        Self { name, control, strategy: Strategy::default(), eager: false, presolve: true }
    }
}
