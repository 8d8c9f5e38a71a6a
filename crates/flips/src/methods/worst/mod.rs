//! The searches for a worst start.

pub(crate) mod climb;
pub(crate) mod descent;
pub(crate) mod members;
