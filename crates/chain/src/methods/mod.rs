//! The algorithms that need no solver.

pub(crate) mod cover;
pub(crate) mod cycle;
pub(crate) mod directed;
pub(crate) mod tree;
