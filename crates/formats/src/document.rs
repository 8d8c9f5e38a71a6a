//! How a file is to be read, and what it holds.

use crate::error::ReadError;
use crate::format::Format;

/// What overrides a file, or settles what it leaves open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// `--format`: the format, instead of detecting it.
    pub format: Option<Format>,
    /// `--task`: the name of the task, instead of the file's or the default.
    pub task: Option<&'static str>,
    /// `--rule`: the name of the rule, instead of the file's or the default.
    pub rule: Option<&'static str>,
    /// `--header` or `--no-header`: whether a list of edges begins with a row of headings or counts.
    pub header: Option<bool>,
    /// `--columns`: the two columns of a list of edges that hold the ends, counted from 1.
    pub columns: Option<[usize; 2]>,
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document<T> {
    /// The instances in order; at least one.
    pub entries: Vec<Entry<T>>,
    /// What was dropped or assumed. Each is safe to print, and does not name the file.
    pub notes: Vec<String>,
}

/// One instance of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<T> {
    /// Which it is, such as `tree 2 (consensus)`, if the file has several. It is safe to print.
    pub label: Option<String>,
    /// The instance, or why this one cannot be used.
    pub instance: Result<T, ReadError>,
}
