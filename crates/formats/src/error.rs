//! Errors that point at a place in a file.

use std::fmt;

use trefoil_answer::InvalidInstance;
use trefoil_control::TooLarge;

use crate::place::Place;
use crate::words::printable;

/// Why a file, or one graph in it, cannot be read. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ReadError {
    file: String,
    line: Option<usize>,
    cause: String,
    excerpt: Option<Box<[String; 2]>>,
}

impl ReadError {
    pub(crate) fn new(file: &str, line: Option<usize>, cause: &str, excerpt: Option<[String; 2]>) -> Self {
        let [file, cause] = [file, cause].map(|text| printable(text).into_owned());
        Self { file, line, cause, excerpt: excerpt.map(Box::new) }
    }

    /// The same error, said of a line.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The line at fault as it stands in the file, and a line that marks the place. Both are safe to print.
    pub fn excerpt(&self) -> &[String] {
        self.excerpt.as_deref().map_or(&[], |lines| lines)
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line at fault, from 1, unless the file as a whole is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without the file and the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A reader's error, before it has a file name and a line.
#[derive(Debug)]
pub struct Fault {
    /// Where it is, if that is known.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: String,
}

/// What a reader gives.
pub type Parsed<T> = Result<T, Fault>;

impl Fault {
    /// A fault with no place.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }

    /// A fault at a place.
    pub fn at(place: impl Into<Place>, cause: impl fmt::Display) -> Self {
        Self::new(cause).or_at(place)
    }

    /// Gives the fault a place, unless it has a more exact one.
    pub fn or_at(self, place: impl Into<Place>) -> Self {
        Self { place: self.place.or(Some(place.into())), ..self }
    }

    /// The same fault, said of a part of the file.
    pub fn within(self, part: impl fmt::Display) -> Self {
        Self { cause: format!("{part}: {}", self.cause), ..self }
    }
}

impl From<TooLarge> for Fault {
    fn from(error: TooLarge) -> Self {
        Self::new(error)
    }
}

impl From<InvalidInstance> for Fault {
    fn from(error: InvalidInstance) -> Self {
        Self::new(error)
    }
}

/// Returns a [`Fault`] at a place, with a formatted cause.
#[macro_export]
macro_rules! fail {
    ($place:expr, $($cause:tt)+) => {
        return Err($crate::Fault::at($place, format_args!($($cause)+)))
    };
}
