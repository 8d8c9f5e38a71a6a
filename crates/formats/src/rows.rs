//! The rows of a grid, whatever its cells are.

use crate::error::{Parsed, Place};
use crate::room::{self, Meter};

/// One row of a grid, and where it was written.
pub struct Row {
    /// The row, without any comment.
    pub text: String,
    /// Where it was written.
    pub place: Place,
}

/// Collects rows, leaving out blank ones and comments.
#[derive(Default)]
pub struct Rows {
    /// The rows so far.
    pub list: Vec<Row>,
    meter: Meter,
}

impl Rows {
    /// Adds a row, unless it is blank.
    pub fn add(&mut self, text: &str, place: Place) -> Parsed<()> {
        // A `#` with no word after it may be a cell.
        let comment = text.find('#').filter(|&at| text[at..].contains(char::is_alphabetic));
        let text = &text[..comment.unwrap_or(text.len())];
        if text.trim().is_empty() {
            return Ok(());
        }
        self.meter.spend(text.len() + size_of::<Row>())?;
        room::push(&mut self.list, Row { text: text.to_owned(), place })
    }

    /// The rows of a text, one to a line.
    pub fn of_text(text: &str) -> Parsed<Vec<Row>> {
        let mut rows = Self::default();
        text.lines().try_for_each(|line| rows.add(line, line.into()))?;
        Ok(rows.list)
    }
}
