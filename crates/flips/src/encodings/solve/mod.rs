//! The models of `solve`.

pub(crate) mod audit;
pub(crate) mod equations;
pub(crate) mod kernel_model;
