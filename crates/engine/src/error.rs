//! Why a method or a search gave no answer.

use std::fmt::Display;

use trefoil_answer::{InvalidInstance, Violation};
use trefoil_backends::{BackendError, Halt};
use trefoil_control::{Stopped, TooLarge};
use trefoil_proof::ProveError;

/// Why a method or a search gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    /// The limit was reached. The incumbent still holds the best answer so far.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The request is beyond what this route or method does, or impossible; the message says why.
    #[error("{0}")]
    Refused(String),
    /// The work would not fit in memory.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// An instance that was asked for makes no sense.
    #[error(transparent)]
    Invalid(#[from] InvalidInstance),
    /// A backend failed or refused the model.
    #[error(transparent)]
    Backend(BackendError),
    /// An answer failed its check, or two methods disagree.
    #[error(transparent)]
    Mismatch(#[from] Violation),
}

impl From<BackendError> for SolveError {
    fn from(error: BackendError) -> Self {
        match error {
            // A portfolio may go on without a solver that fails, but not with the bounds of one that is wrong.
            BackendError::Wrong(message) => Self::Mismatch(Violation::new(message)),
            other => Self::Backend(other),
        }
    }
}

impl From<Halt> for SolveError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Stopped.into(),
            Halt::TooLarge(error) => error.into(),
            Halt::GaveUp(error) | Halt::Error(error) => error.into(),
        }
    }
}

impl From<ProveError> for SolveError {
    fn from(error: ProveError) -> Self {
        match error {
            ProveError::Halted(halt) => halt.into(),
            other => Self::Refused(other.to_string()),
        }
    }
}

/// A tactic can use the puzzle's methods.
impl From<SolveError> for ProveError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(error) => error.into(),
            SolveError::TooLarge(error) => error.into(),
            other => Self::Refused(other.to_string()),
        }
    }
}

impl SolveError {
    /// The refusal to tell symmetry classes apart.
    pub fn no_symmetry() -> Self {
        Self::Refused(
            "`--distinct` knows the symmetries of wheels, boards of lights and Lotus, but not of this puzzle"
                .into(),
        )
    }

    /// The refusal of a task that only the puzzle's own methods do.
    pub fn no_encoding(task: impl Display) -> Self {
        Self::Refused(format!(
            "`{task}` has no constraint encoding; only the backends `auto` and `direct` answer it"
        ))
    }
}
