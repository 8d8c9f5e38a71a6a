//! The plain models of paths and of `keep-end`, and the pseudo-Boolean proofs from them.

mod degrees;
mod keep_end;
mod multipliers;
mod paths;
mod penalties;
mod tactic;

pub(crate) use keep_end::MovedEnds;
pub(crate) use tactic::Lagrangian;
