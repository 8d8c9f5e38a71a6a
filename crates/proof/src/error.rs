//! Why no proof was written.

use std::io;

use trefoil_backends::{BackendError, Halt};
use trefoil_control::{Stopped, TooLarge};

/// Why no proof was written.
#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    /// The limit was reached, the memory ran short, or there is no solver.
    #[error(transparent)]
    Halted(#[from] Halt),
    /// The effort that was allowed is spent.
    #[error("no proof was found with the effort allowed; with `--time-limit` it tries until the limit")]
    Spent,
    /// The search has found what it was to refute.
    #[error("the plain model has a better solution")]
    Satisfiable,
    /// The statement or the proof is beyond a limit; the message says which.
    #[error("{0}")]
    Refused(String),
    /// The proof could not be written.
    #[error("cannot write the proof: {0}")]
    Io(#[from] io::Error),
}

impl From<Stopped> for ProveError {
    fn from(error: Stopped) -> Self {
        Halt::from(error).into()
    }
}

impl From<TooLarge> for ProveError {
    fn from(error: TooLarge) -> Self {
        Halt::from(error).into()
    }
}

impl From<BackendError> for ProveError {
    fn from(error: BackendError) -> Self {
        Halt::from(error).into()
    }
}
