//! Optimising and listing on any SAT solver.

mod core_guided;
mod improving;
pub(crate) mod optimiser;
pub(crate) mod oracle;
mod probing;
#[cfg(feature = "cadical")]
pub(crate) mod propagator;
mod residual;
pub(crate) mod solver;
pub(crate) mod tracing;
pub(crate) mod watchdog;
