//! Bob's chain: a tree of links to straighten, or any graph to cover with paths or a cycle.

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
