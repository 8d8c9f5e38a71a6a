//! Single layouts: measuring, counting, listing and the extremes.

pub(crate) mod anneal;
pub(crate) mod backtrack;
pub(crate) mod bounds;
pub(crate) mod broken_profile;
pub(crate) mod construct;
pub(crate) mod count;
pub(crate) mod determinant;
pub(crate) mod forest;
pub(crate) mod listing;
pub(crate) mod loops;
pub(crate) mod members;
pub(crate) mod shape;
pub(crate) mod space;
pub(crate) mod trees;
