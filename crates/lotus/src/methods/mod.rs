//! The algorithms that need no solver.

pub(crate) mod layouts;
pub(crate) mod moves;
