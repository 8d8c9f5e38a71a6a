//! The wheel, Lights Out and other flip puzzles.
//!
//! Moves commute and cancel in pairs, so a solution is a set of moves, the solutions of a start are a coset
//! of the *kernel* (the sets that change nothing), and the fewest moves is that coset's lightest vector.

mod encodings;
pub mod files;
pub mod generate;
mod methods;
mod proofs;
mod puzzle;
pub mod rules;
mod tasks;
pub mod views;

pub use tasks::problem;
