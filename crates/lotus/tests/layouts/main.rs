//! The tasks about single layouts, in one program so that they share their helpers and link once.

#![cfg(test)]

mod brute_force;
mod common;
mod discs;
mod generators;
#[path = "../routes/mod.rs"]
mod routes;
