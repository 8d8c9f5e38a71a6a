//! Move sequences: shortest plans and the farthest layouts.

pub(crate) mod farthest;
pub(crate) mod listing;
pub(crate) mod members;
pub(crate) mod most_work;
pub(crate) mod packed;
pub(crate) mod pair;

pub(crate) mod pattern;
pub(crate) mod plan;
pub(crate) mod reached;
pub(crate) mod search;
pub(crate) mod sets;
pub(crate) mod subboard;
pub(crate) mod sweep;
