//! Answers as JSON: all but the solutions themselves, which each puzzle reads and writes.

mod error;
mod heading;
mod read;
mod solution;
mod stats;
mod terms;
mod write;

pub use error::AnswerError;
pub use heading::Heading;
pub use read::{Envelope, peek, read_answers};
pub use solution::{count, histogram, needed, rows, solution_keys};
pub use terms::{each, index, integer, microseconds, scalar, typed};
pub use write::{List, counts, write_answer};
