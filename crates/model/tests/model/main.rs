//! Each lowering against its truth table, by brute force on small seeded cases.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of tests fail by panicking too")]

mod cnf;
mod degrees;
mod exports;
mod graphs;
mod ilp;
mod presolve;
mod problem;
mod random;
mod sat;
