//! What a reader dropped or assumed.

use crate::place::Place;
use crate::source::Source;
use crate::words::{printable, quoted};

/// Collects the notes on one file, or on one instance of it.
pub struct Notes<'a> {
    source: &'a Source<'a>,
    list: Vec<String>,
}

impl<'a> Notes<'a> {
    /// No notes yet.
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, list: Vec::new() }
    }

    /// The notes in order, each safe to print.
    pub fn finish(self) -> Vec<String> {
        self.list
    }

    /// Notes something with no place.
    pub fn add(&mut self, note: impl AsRef<str>) {
        self.list.push(printable(note.as_ref()).into_owned());
    }

    /// Notes something about one line.
    pub fn add_at(&mut self, place: impl Into<Place>, note: impl AsRef<str>) {
        match self.source.line(place.into()) {
            Some(line) => self.add(format!("line {line}: {}", note.as_ref())),
            None => self.add(note),
        }
    }

    /// Notes that a line was taken for a title.
    pub fn skipped_title(&mut self, line: &str) {
        self.add_at(line, format!("skipped {} as a title", quoted(line)));
    }
}
