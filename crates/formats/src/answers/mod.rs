//! Answers as JSON: all but the solutions themselves, which each puzzle reads and writes.

mod read;
mod record;
mod solution;
mod write;

pub use read::{AnswerError, Answers, Envelope};
pub use record::{About, Heading, answer_schema, microseconds};
pub use solution::{Count, each, histogram, needed};
pub use write::{List, counts, write_answer};
