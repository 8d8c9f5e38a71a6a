//! Refutations: proofs that a model has no solution, which can be checked without solving.
//!
//! A refutation is two files in a folder. The formula is the model's clauses followed by lazy cuts, in
//! DIMACS. The proof derives the empty clause from it. The checker takes neither on trust: it lowers the
//! model again, and validates each cut against the model's graph constraints.

mod binding;
mod format;
mod formula;
mod lines;
mod lrat;
mod refutation;
mod tracing;
mod varisat;

pub use format::{FORMULA_FILE, ProofError, ProofFormat};
pub use refutation::{Attempt, refute, verify, verify_streams};
pub use tracing::tracing_solver;

pub use crate::sat::tracing::{Decided, Inference, TracingSolver};
