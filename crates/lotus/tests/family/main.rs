//! Other lattices and pieces, locks and patterns.

#![cfg(test)]

mod brute_force;
mod cards;
mod ginkgo;
mod reference;
#[expect(dead_code, reason = "the other suites use the rest")]
#[path = "../routes/mod.rs"]
mod routes;
