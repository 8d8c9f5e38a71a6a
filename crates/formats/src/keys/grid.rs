//! The rows of a grid, whatever its cells are.

use serde_json::value::RawValue;

use super::tree::{of_json, typed};
use super::values::{At, OneOrList, Scalar};
use crate::error::Parsed;
use crate::place::Place;
use crate::room;

/// A string with a line for each row, a list of rows, or a list of cells, which is one row.
pub type Grid = At<OneOrList<Scalar, At<OneOrList<Scalar, Scalar>>>>;

/// One row of a grid.
pub struct Row {
    /// The row, without any comment.
    pub text: String,
    /// Where it was written.
    pub place: Place,
    /// Its line in the grid, from 0 and counting the blank ones.
    pub line: usize,
}

impl Row {
    /// Where a slice of its text was written.
    pub fn place_of(&self, part: &str) -> Place {
        self.place.of_part(&self.text, part)
    }
}

/// Collects rows, leaving out blank ones and comments.
#[derive(Default)]
struct Rows {
    list: Vec<Row>,
    lines: usize,
}

impl Rows {
    fn add(&mut self, value: &str, place: Place) -> Parsed<()> {
        room::ensure(value.len(), 2)?;
        for line in value.split('\n') {
            let text = without_comment(line);
            if !text.trim().is_empty() {
                let row = Row { text: text.to_owned(), place: place.of_part(value, text), line: self.lines };
                room::push(&mut self.list, row)?;
            }
            self.lines += 1;
        }
        Ok(())
    }

    fn add_cells<'a>(&mut self, cells: impl Iterator<Item = &'a Scalar>, place: Place) -> Parsed<()> {
        let cells = cells.map(|cell| match cell.to_string() {
            word if word.eq_ignore_ascii_case("true") => "1,".to_owned(),
            word if word.eq_ignore_ascii_case("false") => "0,".to_owned(),
            word if word.is_empty() => ".,".to_owned(),
            word => word + ",",
        });
        room::push(&mut self.list, Row { text: cells.collect(), place, line: self.lines })?;
        self.lines += 1;
        Ok(())
    }
}

/// A comment is a `#` with a word after it. Any other `#` may be a cell, as may `X` and `O`.
fn without_comment(line: &str) -> &str {
    let word = line.find('#').and_then(|first| Some(first + line[first..].find(is_prose)?));
    let mark =
        word.and_then(|word| line[..word].rfind('#')).filter(|&mark| !line[mark + 1..].starts_with('.'));
    mark.map_or(line, |mark| line[..mark].trim_end_matches('#'))
}

/// Whether a character is a letter that no cell is written with.
pub fn is_prose(c: char) -> bool {
    c.is_alphabetic() && !"xXoO".contains(c)
}

impl Grid {
    /// The rows.
    pub fn rows(&self) -> Parsed<Vec<Row>> {
        let mut rows = Rows::default();
        match &self.value {
            OneOrList::One(scalar) => rows.add(&scalar.text(), self.place)?,
            OneOrList::List(items) => match items.iter().map(|item| cell(item)).collect::<Option<Vec<_>>>() {
                Some(cells) => rows.add_cells(cells.into_iter(), self.place)?,
                None => items.iter().try_for_each(|item| match &item.value {
                    OneOrList::One(scalar) => rows.add(&scalar.text(), item.place),
                    OneOrList::List(cells) => rows.add_cells(cells.iter(), item.place),
                })?,
            },
        }
        Ok(rows.list)
    }
}

/// An item of a list, unless it is a whole row.
fn cell(item: &OneOrList<Scalar, Scalar>) -> Option<&Scalar> {
    match item {
        OneOrList::One(Scalar::Text(text))
            if text.chars().nth(1).is_some() && text.parse::<bool>().is_err() =>
        {
            None
        }
        OneOrList::One(cell) => Some(cell),
        OneOrList::List(_) => None,
    }
}

/// The rows of a grid in an answer.
pub fn json_rows(raw: &RawValue) -> Parsed<Vec<Row>> {
    typed::<Grid>(of_json(raw.get(), 0)?, &[])?.rows()
}

/// The rows of a text that is only a grid.
pub fn bare_rows(text: &str) -> Parsed<Vec<Row>> {
    let mut rows = Rows::default();
    rows.add(text, text.into())?;
    Ok(rows.list)
}
