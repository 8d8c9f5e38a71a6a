//! The tasks about moves, and the ten questions.

#![cfg(test)]

mod common;
#[path = "../routes/mod.rs"]
mod routes;
mod sweep;
mod transform;
