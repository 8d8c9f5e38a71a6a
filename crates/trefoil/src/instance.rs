//! An instance as the library's users hold it.

use std::path::Path;
use std::str::FromStr;

use trefoil_chain::rules::Rule;
use trefoil_formats::ReadOptions;

use crate::erased::Shared;
use crate::error::Error;
use crate::task::{Task, parse_task};
use crate::{files, reading};

/// A valid puzzle and the question asked of it. Parse one from the text of an instance or graph file.
#[derive(Clone, Debug, Eq)]
pub struct Instance {
    pub(crate) inner: Shared,
    task: Task,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        self.inner.equals(&*other.inner)
    }
}

impl Instance {
    fn new(inner: Shared) -> Result<Self, Error> {
        Ok(Self { task: parse_task(inner.task())?, inner })
    }

    /// `wheel`, `lights`, `lotus` or `chain`.
    pub fn puzzle(&self) -> &str {
        self.inner.puzzle()
    }

    /// The question asked.
    pub fn task(&self) -> Task {
        self.task
    }
}

/// Reads instance and graph files of any format. A graph's self-loops and repeated edges are dropped.
///
/// ```
/// use trefoil::{Reader, Task};
///
/// let graphs = Reader::new().task(Task::Cover).parse(b"graph { a -- b -- c -- a }", "triangle.gv")?;
/// assert_eq!(trefoil::solve(&graphs[0], &Default::default())?.value(), Some(1));
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(ReadOptions);

impl Reader {
    /// A reader that takes each file as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the file's task.
    #[must_use]
    pub fn task(self, task: Task) -> Self {
        Self(ReadOptions { task: Some(task.name()), ..self.0 })
    }

    /// Overrides a chain's rule.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self(ReadOptions { rule: Some(rule.name()), ..self.0 })
    }

    /// Every instance of a file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<Instance>, Error> {
        let path = path.as_ref();
        // A file may be called `-`; only the command line takes that for standard input.
        let file = if path == Path::new(files::STANDARD) { Path::new("./-") } else { path };
        self.parse(&files::read(file)?, &path.to_string_lossy())
    }

    /// Every instance in a file's contents. `name` appears in errors, and its extension is a hint.
    pub fn parse(&self, bytes: &[u8], name: &str) -> Result<Vec<Instance>, Error> {
        let entries = reading::read(bytes, name, &self.0)?.entries;
        entries.into_iter().map(|entry| Instance::new(entry.instance?)).collect()
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Self; 1]>::try_from(Reader::new().parse(text.as_bytes(), "the text")?) {
            Ok([instance]) => Ok(instance),
            Err(all) => {
                Err(Error::input(format!("the text holds {} instances; a `Reader` reads them", all.len())))
            }
        }
    }
}
