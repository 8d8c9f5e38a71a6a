//! The tasks as constraint models.

pub(crate) mod circuit;
pub(crate) mod cover;
pub(crate) mod cycle;
pub(crate) mod directed;
pub(crate) mod edges;
pub(crate) mod tree;
