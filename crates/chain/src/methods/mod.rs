//! The algorithms that need no solver.

pub(crate) mod cover;
pub(crate) mod tree;
