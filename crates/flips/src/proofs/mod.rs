//! The plain models of `solve` and `worst`, and the pseudo-Boolean proofs from them.

mod branch;
mod elimination;
mod moves;
mod solve;
mod tables;
mod worst;

pub(crate) use solve::Equations;
pub(crate) use worst::QuietPatterns;
