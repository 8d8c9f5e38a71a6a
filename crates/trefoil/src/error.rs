//! The one error type of the front door.

use std::fmt::Display;
use std::io;
use std::path::Path;

use trefoil_answer::{InvalidInstance, Violation};
use trefoil_backends::BackendError;
use trefoil_draw::DrawError;
use trefoil_engine::SolveError;
use trefoil_formats::answers::AnswerError;
use trefoil_formats::{BadValue, ReadError, printable};
use trefoil_model::LowerError;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or an option makes no sense.
    Input,
    /// The request is too large, or is not one that the chosen backend takes.
    Refused,
    /// An answer or a certificate fails its check, or two methods disagree.
    Mismatch,
    /// A solver crashed or could not be run.
    Solver,
    /// A file could not be read or written.
    Io,
    /// The reader of the output has gone.
    ClosedPipe,
    /// The limit or a stop came before work that has no partial result.
    Stopped,
}

/// An error, with a message that names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The line of a file that is at fault, and marks under the place.
    pub(crate) excerpt: Vec<String>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: printable(&message.to_string()).into_owned(), excerpt: Vec::new() }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn mismatch(message: impl Display) -> Self {
        Self::new(ErrorKind::Mismatch, message)
    }

    /// A failure to `verb` the file at `path`.
    pub(crate) fn io(verb: &str, path: &Path, error: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {error}", path.display()))
    }

    /// A failure to write to standard output.
    pub(crate) fn output(error: io::Error) -> Self {
        let kind =
            if error.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Io };
        Self::new(kind, format!("cannot write to standard output: {error}"))
    }

    /// The same error, said of `place`.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { excerpt: self.excerpt, ..Self::new(self.kind, format!("{place}: {}", self.message)) }
    }

    /// A fault in a file.
    pub(crate) fn in_file(kind: ErrorKind, error: &ReadError) -> Self {
        Self { excerpt: error.excerpt().to_vec(), ..Self::new(kind, error) }
    }
}

macro_rules! convert {
    ($($source:ty => $kind:ident),* $(,)?) => {$(
        #[doc(hidden)]
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::new(ErrorKind::$kind, error)
            }
        }
    )*};
}

convert!(BadValue => Input, InvalidInstance => Input, Violation => Mismatch);

impl From<BackendError> for Error {
    fn from(error: BackendError) -> Self {
        let kind = match error {
            BackendError::Wrong(_) => ErrorKind::Mismatch,
            BackendError::Failed(_) => ErrorKind::Solver,
            _ => ErrorKind::Refused,
        };
        Self::new(kind, error)
    }
}

#[doc(hidden)]
impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Backend(error) => error.into(),
            SolveError::Stopped(_) => Self::new(ErrorKind::Stopped, error),
            SolveError::Refused(_) | SolveError::TooLarge(_) => Self::new(ErrorKind::Refused, error),
            SolveError::Invalid(_) => Self::input(error),
            SolveError::Mismatch(_) => Self::mismatch(error),
        }
    }
}

#[doc(hidden)]
impl From<LowerError> for Error {
    fn from(error: LowerError) -> Self {
        Self::new(
            if matches!(error, LowerError::Stopped(_)) { ErrorKind::Stopped } else { ErrorKind::Refused },
            error,
        )
    }
}

#[doc(hidden)]
impl From<DrawError> for Error {
    fn from(error: DrawError) -> Self {
        Self::new(
            if matches!(error, DrawError::Wrong(_)) { ErrorKind::Mismatch } else { ErrorKind::Refused },
            error,
        )
    }
}

#[doc(hidden)]
impl From<AnswerError> for Error {
    fn from(error: AnswerError) -> Self {
        match error {
            AnswerError::Malformed(error) => error.into(),
            AnswerError::Misfit(error) => Self::in_file(ErrorKind::Mismatch, &error),
        }
    }
}

#[doc(hidden)]
impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::in_file(ErrorKind::Input, &error)
    }
}
