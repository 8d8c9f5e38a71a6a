//! How a solver can fail.

use trefoil_control::{Stopped, TooLarge};
use trefoil_model::LowerError;

/// Why a backend gave no outcome.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// The backend cannot take this model, would run out of memory, or is not in this build.
    #[error("{0}")]
    Refused(String),
    /// The solver crashed, could not be run, or gave output that makes no sense.
    #[error("{0}")]
    Failed(String),
    /// The solver gave an answer that is demonstrably wrong.
    #[error("{0}")]
    Wrong(String),
}

impl BackendError {
    pub(crate) fn broken_model(solver: &str) -> Self {
        Self::Wrong(format!("the {solver} solver gave a model that breaks a constraint"))
    }

    pub(crate) fn foreign_literal() -> Self {
        Self::Refused("a literal belongs to another model".into())
    }
}

#[doc(hidden)]
impl From<TooLarge> for BackendError {
    fn from(error: TooLarge) -> Self {
        Self::Refused(error.to_string())
    }
}

/// Why a solver's work ended early.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// The limit was reached, which is no error.
    #[error("{}", Stopped)]
    Stopped,
    /// Going on would exhaust the memory.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// An outside solver has a solution, and has met a limit of its own.
    #[error(transparent)]
    GaveUp(BackendError),
    /// The solver failed.
    #[error(transparent)]
    Error(#[from] BackendError),
}

impl Halt {
    /// Keeps only a real error.
    pub(crate) fn tolerate<T>(result: Result<T, Self>) -> Result<Option<T>, BackendError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Stopped | Self::GaveUp(_)) => Ok(None),
            Err(Self::TooLarge(error)) => Err(error.into()),
            Err(Self::Error(error)) => Err(error),
        }
    }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<LowerError> for Halt {
    fn from(error: LowerError) -> Self {
        match error {
            LowerError::Stopped(_) => Self::Stopped,
            LowerError::TooLarge(error) => error.into(),
        }
    }
}
