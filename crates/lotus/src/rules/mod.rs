//! 25 Lotus Flowers: flowers on a honeycomb, each pointing at a neighbouring place.
//!
//! The rules know no solver and share no code with any encoding, so what they accept is right by the rules
//! alone. Everything counts from 0 here; files and messages count from 1.

mod argument;
mod board;
mod layout;
mod limits;
mod lotus;
pub mod question;
mod require;
mod solution;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;

pub use argument::{ALL_FLOWERS, ARGUMENTS, DEPTH, LOPSIDED_BOARD};
pub use board::{Board, Dir, PegKind};
pub use layout::{Layout, Measures, Turn};
pub use limits::{MAX_BOARD_CELLS, MAX_RADIUS};
pub use lotus::{Goal, Lotus};
pub use require::{Require, WantedSymmetry};
pub use solution::{Answer, Solution};
pub use symmetry::Symmetry;
pub use task::Task;
