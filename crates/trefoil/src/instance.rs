//! An instance as the library's users hold it.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use trefoil_answer::Sense;
use trefoil_chain::rules::Rule;
use trefoil_draw::text::Style;

use crate::erased::Shared;
use crate::error::Error;
use crate::files::into_string;
use crate::task::Task;

/// A valid puzzle and the question asked of it. It is cheap to clone, and displays as text for people.
///
/// Parse one from the text of an instance or graph file, read one with a [`Reader`](crate::Reader), or build one in
/// [`flips`](crate::flips), [`lotus`](crate::lotus) or [`chain`](crate::chain). With serde it is the keys of its file, or
/// in a binary format that file's text.
#[derive(Clone, Debug, Eq)]
pub struct Instance {
    pub(crate) inner: Shared,
    task: Task,
    pub(crate) notes: Arc<[String]>,
    pub(crate) index: Option<usize>,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.inner, &other.inner) || *self.inner == *other.inner
    }
}

impl Instance {
    pub(crate) fn new(inner: Shared, notes: impl IntoIterator<Item = String>) -> Result<Self, Error> {
        Ok(Self { task: inner.task().parse()?, inner, notes: notes.into_iter().collect(), index: None })
    }

    /// `wheel`, `lights`, `lotus`, `ginkgo` or `chain`.
    pub fn puzzle(&self) -> &str {
        self.inner.puzzle()
    }

    /// The question asked.
    pub fn task(&self) -> Task {
        self.task
    }

    /// Which way the task optimises; `None` if it has no value.
    pub fn sense(&self) -> Option<Sense> {
        self.inner.sense()
    }

    /// The rule, if the task depends on one.
    pub fn rule(&self) -> Option<Rule> {
        self.inner.heading().rule?.parse().ok()
    }

    /// Whether it is a chain on a directed graph.
    pub fn is_directed(&self) -> bool {
        self.inner.heading().is_directed
    }

    /// The names of the vertices at which a path has to begin and end.
    pub fn ends(&self) -> [Option<String>; 2] {
        self.inner.heading().ends
    }

    /// What its file calls it.
    pub fn title(&self) -> Option<&str> {
        self.inner.title()
    }

    /// Whether it is one part of [a job](crate::job).
    pub fn is_part(&self) -> bool {
        self.inner.part().is_some()
    }

    /// What was assumed or dropped in reading it. Two instances are equal whatever their titles, notes and places.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// Its place in its file, from 1, if that holds several.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// Its file, which reads back equal.
    pub fn to_toml(&self) -> String {
        into_string(|out| self.write_toml(out, "")) + "\n"
    }

    /// Writes that file, below the lines of a comment.
    pub fn write_toml(&self, out: &mut dyn Write, comment: &str) -> io::Result<()> {
        self.inner.write_toml(out, comment)
    }

    /// Writes it for people, without its solution.
    pub fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        self.inner.write_text(out, style)
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&into_string(|out| self.write_text(out, &Style::default())))
    }
}
