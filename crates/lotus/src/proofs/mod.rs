//! The plain models of layouts and of plans, and the pseudo-Boolean proofs from them.

mod dependents;
mod extreme;
mod independent;
mod layout;
mod plan;
mod positions;

pub(crate) use extreme::Layouts;
pub(crate) use plan::Plans;
