//! Rotating pieces: each stands on a peg of a lattice, and blocks some neighbouring places. Lotus and Ginkgo are two cases.
//!
//! The rules know no solver and share no code with any encoding, so what they accept is right by the rules
//! alone. Everything counts from 0 here; files and messages count from 1.

mod argument;
mod board;
mod design;
mod lattice;
mod layout;
mod limits;
mod lotus;
mod pattern;
pub mod question;
mod require;
mod solution;
mod symmetry;
mod task;
#[cfg(test)]
mod tests;
mod uniform;

pub use argument::{ALL_FLOWERS, ARGUMENTS, DEPTH, LOPSIDED_BOARD};
pub(crate) use board::alternatives;
pub use board::{Board, label};
pub use design::{COMPASS, Design, Ways};
pub use lattice::{Dir, Lattice, PegKind};
pub use layout::{Layout, Measures, Turn};
pub use limits::{MAX_BOARD_CELLS, MAX_BRANCHING_PEGS, MAX_RADIUS};
pub use lotus::{Goal, Lotus};
pub use pattern::{Pattern, agrees, exactly, whole};
pub use require::{Require, WantedSymmetry};
pub use solution::{Answer, Solution, detours};
pub use symmetry::Symmetry;
pub use task::Task;
