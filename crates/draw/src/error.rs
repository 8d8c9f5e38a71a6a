//! Why a picture or a page could not be made.

use trefoil_answer::{InvalidInstance, Violation};

use crate::numbers::grouped;

/// Why a picture or a page could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// It would be too large to be of use.
    #[error("too large to draw: {what} can have at most {} {unit}, and this has {}", grouped(.most), grouped(.size))]
    TooLarge {
        /// The kind of picture or page.
        what: &'static str,
        /// What is counted.
        unit: &'static str,
        /// How many there are.
        size: usize,
        /// How many there can be.
        most: usize,
    },
    /// The answer lacks what the view shows, such as moves to animate.
    #[error("{0}")]
    NothingToDraw(String),
    /// The answer is not one to this instance.
    #[error("the answer breaks the rules: {0}")]
    Wrong(#[from] Violation),
    /// The picture could not be turned into pixels.
    #[error("cannot make a PNG: {0}")]
    Png(String),
    /// The pages could not be put in a PDF.
    #[error("cannot make a PDF: {0}")]
    Pdf(String),
}

impl From<InvalidInstance> for DrawError {
    fn from(error: InvalidInstance) -> Self {
        Self::NothingToDraw(error.to_string())
    }
}

/// Refuses `what` if it has more than `most` of `unit`.
pub fn limit(what: &'static str, unit: &'static str, size: usize, most: usize) -> Result<(), DrawError> {
    if size <= most { Ok(()) } else { Err(DrawError::TooLarge { what, unit, size, most }) }
}
