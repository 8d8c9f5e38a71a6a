//! The model of a path cover of any graph.

pub(crate) mod model;
pub(crate) mod penalties;
pub(crate) mod variables;
