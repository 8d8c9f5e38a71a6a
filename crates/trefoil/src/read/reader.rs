//! The options of reading, and the ways to read.

use std::path::Path;
use std::str::FromStr;

use trefoil_chain::rules::Rule;
use trefoil_formats::answers::Answers;
use trefoil_formats::{Asked, Format, ReadOptions, Source};

use super::asked::asked_by;
use super::content::{self, parse_puzzle};
use super::document::{Document, Entry};
use super::setting::Setting;
use crate::error::Error;
use crate::files;
use crate::instance::Instance;
use crate::task::Task;

/// Reads instance and graph files of any format. [`Instance::notes`] says what was assumed or dropped.
///
/// ```
/// use trefoil::{Reader, Task};
///
/// let graphs = Reader::new().task(Task::Cover).parse(b"graph { a -- b -- c -- a }", "triangle.gv")?;
/// assert_eq!(trefoil::solve(&graphs[0], &Default::default())?.value(), Some(1));
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(pub(crate) ReadOptions);

impl Reader {
    /// The name to give with no bytes, where [settings](Self::set) are the whole instance.
    pub const NO_FILE: &str = content::NO_FILE;

    /// A reader that takes each file as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the file's task.
    #[must_use]
    pub fn task(self, task: Task) -> Self {
        Self(ReadOptions { asked: Asked { task: Some(task.name()), ..self.0.asked }, ..self.0 })
    }

    /// Overrides a chain's rule.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self(ReadOptions { asked: Asked { rule: Some(rule.name()), ..self.0.asked }, ..self.0 })
    }

    /// Keeps the directions of a graph's edges, as `--directed` does.
    #[must_use]
    pub fn directed(mut self) -> Self {
        self.0.asked.directed = Some(true);
        self
    }

    /// Names the vertices at which a [`Task::Path`] has to begin and end, as `--from` and `--to` do.
    #[must_use]
    pub fn ends(mut self, from: Option<&str>, to: Option<&str>) -> Self {
        self.0.asked.ends = [from, to].map(|end| end.map(String::from));
        self
    }

    /// Names the format, as `--format` does.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self(ReadOptions { format: Some(format), ..self.0 })
    }

    /// Names the puzzle of a bare grid, as `--puzzle` does. It is an error if there is no such puzzle.
    pub fn puzzle(self, name: &str) -> Result<Self, Error> {
        Ok(Self(ReadOptions { puzzle: Some(parse_puzzle(name)?), ..self.0 }))
    }

    /// Says whether the first row of a table is a header, as `--header` and `--no-header` do.
    #[must_use]
    pub fn header(self, header: bool) -> Self {
        Self(ReadOptions { header: Some(header), ..self.0 })
    }

    /// Chooses the two columns of a table that hold the ends. Unlike `--columns`, it counts from 0.
    #[must_use]
    pub fn columns(self, first: usize, second: usize) -> Self {
        Self(ReadOptions { columns: Some([first, second].map(|column| column.saturating_add(1))), ..self.0 })
    }

    /// Sets a key in place of the file's, as `--set` does.
    #[must_use]
    pub fn set(mut self, setting: Setting) -> Self {
        self.0.settings.push(setting.0);
        self
    }

    /// Gives each [`Entry`] the line on which it begins.
    #[must_use]
    pub fn keep_lines(self) -> Self {
        Self(ReadOptions { keeps_lines: true, ..self.0 })
    }

    /// Takes the puzzle, the task and the like from a file of `answers`, where neither this reader nor the instance's
    /// own file says them, as `check` does. `name` appears in errors.
    pub fn as_answered(self, answers: &[u8], name: &str) -> Result<Self, Error> {
        let source = Source::decode(answers, name)?;
        let answers = Answers::read(&source, false)?;
        let named = answers.list.first().and_then(|answer| parse_puzzle(answer.puzzle()?).ok());
        Ok(Self(ReadOptions { puzzle: self.0.puzzle.or(named), defaults: asked_by(&answers), ..self.0 }))
    }

    /// Every instance of a file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<Instance>, Error> {
        self.parse(&files::read(path.as_ref())?, &path.as_ref().to_string_lossy())
    }

    /// Every instance in a file's contents. `name` appears in errors, and its extension is a hint.
    pub fn parse(&self, bytes: &[u8], name: &str) -> Result<Vec<Instance>, Error> {
        self.document(bytes, name)?.entries.into_iter().map(|entry| entry.instance).collect()
    }

    /// Like [`parse`](Self::parse), where a fault in one instance of several is that entry's error, and the others are
    /// still read.
    pub fn document(&self, bytes: &[u8], name: &str) -> Result<Document, Error> {
        let trefoil_formats::Document { entries, notes } = content::read(bytes, name, &self.0)?;
        let has_several = entries.len() > 1;
        let entries =
            (1..).zip(entries).map(|(index, entry)| Entry::new(entry, has_several.then_some(index), &notes));
        Ok(Document { entries: entries.collect(), notes })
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
