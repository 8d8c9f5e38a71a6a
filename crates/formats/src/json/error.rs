//! Why answers cannot be read.

use crate::error::ReadError;

/// Why answers cannot be read. Both messages name the file, and are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    /// The file is not JSON, or not an answer at all. This is bad input.
    #[error("{0}")]
    Malformed(ReadError),
    /// The answer cannot be one to its instance, as with a move off the board. This is a failed check.
    #[error("{0}")]
    Misfit(ReadError),
}
