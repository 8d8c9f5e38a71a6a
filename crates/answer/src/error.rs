//! The two ways to break the rules: with an instance, or with an answer.

/// An instance that makes no sense by the rules. The message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InvalidInstance {
    message: String,
    row: Option<usize>,
}

impl InvalidInstance {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), row: None }
    }

    /// The same error, in this row of a grid.
    #[must_use]
    pub fn in_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }

    /// The row of the grid that is at fault, from 0, so that a reader can point at its line.
    pub fn row(&self) -> Option<usize> {
        self.row
    }
}

/// Why an answer or its proof is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Violation(String);

impl Violation {
    /// A violation with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// Returns a [`Violation`] with the formatted message unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Violation::new(format!($($message)+)).into());
        }
    };
}
