//! What a reader dropped or assumed.

use crate::error::{Place, printable, quoted};
use crate::text::Source;

/// Collects the notes on one file.
pub struct Notes<'a> {
    source: &'a Source<'a>,
    list: Vec<String>,
}

impl<'a> Notes<'a> {
    /// The notes on a file, beginning with any on its encoding.
    pub fn new(source: &'a Source<'a>) -> Self {
        let mut notes = Self { source, list: Vec::new() };
        if source.guessed_encoding {
            notes.add("the file is not UTF-8; read its other bytes as Windows-1252");
        }
        notes
    }

    /// The notes in order, each safe to print.
    pub fn finish(self) -> Vec<String> {
        self.list
    }

    /// Notes something about the whole file.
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
