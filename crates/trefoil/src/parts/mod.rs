//! The parts of a job, whatever their puzzle: what each is, and what their answers add up to.

mod coverage;
mod merge;
mod part;
mod split;

pub(crate) use coverage::Coverage;
pub use coverage::Returned;
pub(crate) use merge::merge;
pub use part::Part;
pub(crate) use split::split;
