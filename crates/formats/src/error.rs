//! Errors that point at a line, and text that is safe to print.

use std::borrow::Cow;
use std::fmt;

use trefoil_answer::InvalidInstance;
use trefoil_control::TooLarge;

/// Why a file, or one graph in it, cannot be read. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(file: &str, line: Option<usize>, cause: &str) -> Self {
        Self { file: printable(file).into_owned(), line, cause: printable(cause).into_owned() }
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

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// A position in the text being read. It is the address of a slice of that text, so readers carry
/// no offsets and count no lines: [`Source`](crate::text::Source) finds the line when it is needed.
#[derive(Clone, Copy, Debug)]
pub struct Place(usize);

impl Place {
    /// The position in `text`, if this is a place in it.
    pub(crate) fn offset_in(self, text: &str) -> Option<usize> {
        self.0.checked_sub(text.as_ptr().addr()).filter(|&offset| offset <= text.len())
    }
}

impl From<&str> for Place {
    fn from(slice: &str) -> Self {
        Self(slice.as_ptr().addr())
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

/// Whether a terminal would act on a character rather than show it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its control characters and direction overrides written as escapes, such as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// The beginning of some text from a file, in backticks.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// A number of things, such as `1 edge` or `2 edges`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
