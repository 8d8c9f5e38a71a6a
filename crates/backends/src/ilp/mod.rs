//! Optimising and listing on any ILP solver, which good_lp states the program to.

pub(crate) mod optimiser;
pub(crate) mod solver;
