//! What a file holds, where one bad instance is to spoil no other.

use std::sync::Arc;

use crate::erased::Shared;
use crate::error::Error;
use crate::instance::Instance;

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// Its instances in order; at least one.
    pub entries: Vec<Entry>,
    /// What was assumed or dropped in the file as a whole.
    pub notes: Vec<String>,
}

/// One instance of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Which it is, such as `tree 2 (consensus)`, if the file has several.
    pub label: Option<String>,
    /// The instance, or why this one cannot be used.
    pub instance: Result<Instance, Error>,
    /// What was assumed or dropped in this one alone.
    pub notes: Vec<String>,
    /// The line on which it begins, if [`Reader::keep_lines`](crate::Reader::keep_lines) asked for that.
    pub line: Option<Arc<str>>,
}

impl Entry {
    /// An entry at this place of a file with these notes.
    pub(super) fn new(
        entry: trefoil_formats::Entry<Shared>,
        index: Option<usize>,
        of_file: &[String],
    ) -> Self {
        let trefoil_formats::Entry { label, instance, notes, line } = entry;
        let instance = instance.map_err(Error::from).and_then(|inner| {
            let mut instance = Instance::new(inner, of_file.iter().chain(&notes).cloned())?;
            instance.index = index;
            Ok(instance)
        });
        Self { label, instance, notes, line }
    }

    pub(super) fn failed(error: Error) -> Self {
        Self { label: None, instance: Err(error), notes: Vec::new(), line: None }
    }
}
