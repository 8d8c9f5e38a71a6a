//! The tasks as constraint models.

pub(crate) mod solve;
pub(crate) mod worst;
