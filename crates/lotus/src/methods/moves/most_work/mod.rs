//! The searches for the two layouts that are farthest apart.

pub(crate) mod climb;
pub(crate) mod descent;
pub(crate) mod last_layers;
