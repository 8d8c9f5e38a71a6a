//! The one error type of the front door.

use std::fmt::Display;
use std::io;
use std::path::Path;

use trefoil_answer::{InvalidInstance, Violation};
use trefoil_backends::BackendError;
use trefoil_control::{Stopped, TooLarge};
use trefoil_draw::DrawError;
use trefoil_engine::SolveError;
use trefoil_formats::answers::AnswerError;
use trefoil_formats::{BadValue, ReadError, printable};
use trefoil_model::LowerError;
use trefoil_proof::ProveError;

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
///
/// ```
/// let text = b"puzzle = 'wheel'\nspan = 9\nstart = '1000'";
/// let error = trefoil::Reader::new().parse(text, "wheel.toml").unwrap_err();
/// assert_eq!((error.file(), error.line()), (Some("wheel.toml"), Some(2)));
/// assert_eq!(error.to_string(), format!("wheel.toml:2: {}", error.reason()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The length of the end of the message that is the reason.
    reason: usize,
    place: Option<Box<Place>>,
}

/// The file that an error is about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Place {
    file: String,
    line: Option<usize>,
    excerpt: Vec<String>,
    io: Option<io::ErrorKind>,
}

impl Error {
    /// An error with this message, made safe to print.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = printable(&message.to_string()).into_owned();
        Self { kind, reason: message.len(), message, place: None }
    }

    /// An error of the kind [`Input`](ErrorKind::Input).
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An error of the kind [`Mismatch`](ErrorKind::Mismatch).
    pub fn mismatch(message: impl Display) -> Self {
        Self::new(ErrorKind::Mismatch, message)
    }

    pub(crate) fn refused(message: impl Display) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    /// A failure to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let (cause, file) = (cause.into(), printable(&path.to_string_lossy()).into_owned());
        let error = Self::new(ErrorKind::Io, &cause).at(format_args!("cannot {verb} {file}"));
        let io = cause.downcast_ref().map(io::Error::kind);
        Self { place: Some(Box::new(Place { file, io, ..Place::default() })), ..error }
    }

    /// A fault in a file.
    pub(crate) fn in_file(kind: ErrorKind, error: &ReadError) -> Self {
        let place = Place {
            file: error.file().into(),
            line: error.line(),
            excerpt: error.excerpt().to_vec(),
            io: None,
        };
        Self { reason: error.cause().len(), place: Some(Box::new(place)), ..Self::new(kind, error) }
    }

    /// The same error, with `place` before its message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{}: {}", printable(&place.to_string()), self.message), ..self }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message without the place.
    pub fn reason(&self) -> &str {
        &self.message[self.message.len() - self.reason..]
    }

    /// The name of the file at fault.
    pub fn file(&self) -> Option<&str> {
        Some(&self.place.as_ref()?.file)
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref()?.line
    }

    /// That line as it stands in the file, and a line that marks the place. Both are safe to print.
    pub fn excerpt(&self) -> impl Iterator<Item = &str> {
        self.place.iter().flat_map(|place| &place.excerpt).map(String::as_str)
    }

    /// What the system said of a file that could not be read or written.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.place.as_ref()?.io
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

impl From<BadValue> for Error {
    fn from(error: BadValue) -> Self {
        Self::input(error)
    }
}

convert!(TooLarge => Refused, Stopped => Stopped, InvalidInstance => Input, Violation => Mismatch);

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
impl From<ProveError> for Error {
    fn from(error: ProveError) -> Self {
        match error {
            ProveError::Io(_) => Self::new(ErrorKind::Io, error),
            other => SolveError::from(other).into(),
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
