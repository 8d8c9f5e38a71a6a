//! From the files on the command line to instances.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use clap::builder::ArgPredicate;
use clap::{Arg, Args};
use trefoil::{Entry, Error, Format, Instance, Reader, Rule, Setting, Task};

use super::console::Console;
use super::paths::{self, NO_FILE, STANDARD};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Reading")]
pub(super) struct Reading {
    /// Set a key of the instance, such as size=5; can be repeated. With no FILE, these are the whole instance
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Setting>,
    /// The puzzle of a file that does not say, such as a bare grid or a graph of lights
    #[arg(long, value_parser = |word: &str| Reader::new().puzzle(word).map(|_| word.to_owned()))]
    pub puzzle: Option<String>,
    #[arg(long, help = task_help())]
    pub task: Option<Task>,
    /// The rule for a chain, in place of the file's: keep-end or free
    #[arg(long)]
    pub rule: Option<Rule>,
    /// Keep the directions of a graph's edges
    #[arg(long)]
    pub directed: bool,
    /// The vertex at which a path has to begin
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true)]
    pub from: Option<String>,
    /// The vertex at which a path has to end
    #[arg(long = "to", visible_alias = "end", value_name = "VERTEX", allow_negative_numbers = true)]
    pub end: Option<String>,
    #[arg(long, help = format!("The format, in place of detecting it: {}", Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")))]
    pub format: Option<Format>,
    /// The first row of an edge list or CSV file is a header
    #[arg(long, conflicts_with = "no_header")]
    pub header: bool,
    /// The first row of an edge list or CSV file is an edge
    #[arg(long)]
    pub no_header: bool,
    /// The two columns of an edge list or CSV file that hold the ends, counted from 1
    #[arg(long, value_name = "A,B", value_parser = parse_columns)]
    pub columns: Option<[usize; 2]>,
    /// Take only the Nth instance of a file that holds several
    #[arg(long, value_name = "N")]
    pub index: Option<NonZeroUsize>,
}

/// Lets a command's FILE be left out where `--set` gives the whole instance.
pub(super) fn unless_set(file: Arg) -> Arg {
    file.required(false).required_unless_present("set").default_value_if(
        "set",
        ArgPredicate::IsPresent,
        NO_FILE,
    )
}

/// A command's FILE and the path after it, from the one or two that were given. One is the second, after `--set`.
pub(super) fn file_and<'a>(first: &'a Path, second: Option<&'a Path>) -> [&'a Path; 2] {
    second.map_or([Path::new(NO_FILE), first], |second| [first, second])
}

/// One instance, and where it came from.
pub(super) struct Loaded {
    /// The file, and which of its instances if it has several, for messages.
    pub name: String,
    pub instance: Instance,
    /// The line on which it begins, if that was asked for.
    pub line: Option<Arc<str>>,
}

impl Loaded {
    /// An entry of a file, or why it cannot be used.
    pub fn new(entry: Entry, file: &str) -> Result<Self, Error> {
        Ok(Self { name: name_of_entry(&entry, file), instance: entry.instance?, line: entry.line })
    }
}

/// An entry as messages name it.
pub(super) fn name_of_entry(entry: &Entry, file: &str) -> String {
    entry.label.as_ref().map_or_else(|| file.to_owned(), |label| format!("{file}, {label}"))
}

/// The only instance of a file.
pub(super) fn only<T>(instances: Vec<T>, file: &str) -> Result<T, Error> {
    let several =
        |all: Vec<T>| format!("{file}: it holds {} instances; choose one with `--index N`", all.len());
    <[T; 1]>::try_from(instances).map(|[one]| one).map_err(|all| Error::input(several(all)))
}

/// A path as messages name it.
pub(super) fn display_name(path: &Path) -> String {
    if path == Path::new(STANDARD) { "<stdin>".into() } else { path.to_string_lossy().into_owned() }
}

impl Reading {
    /// Reads a file's instances, and notes what was dropped or assumed. One bad instance spoils no other.
    pub fn load(&self, console: &Console, path: &Path) -> Result<Vec<Result<Loaded, Error>>, Error> {
        self.parse(console, &paths::read(path)?, &display_name(path))
    }

    /// Like [`load`](Self::load), on a file's contents.
    pub fn parse(
        &self,
        console: &Console,
        bytes: &[u8],
        file: &str,
    ) -> Result<Vec<Result<Loaded, Error>>, Error> {
        self.parse_by(&self.reader()?, console, bytes, file)
    }

    /// The same by a reader that has more than these flags.
    pub fn parse_by(
        &self,
        reader: &Reader,
        console: &Console,
        bytes: &[u8],
        file: &str,
    ) -> Result<Vec<Result<Loaded, Error>>, Error> {
        let document = reader.document(bytes, file)?;
        document.notes.iter().for_each(|note| console.note(format_args!("note: {file}: {note}")));
        let (chosen, mut counts) = (self.choose(document.entries, file)?, HashMap::new());
        let notes = || chosen.iter().flat_map(|entry| entry.notes.iter().map(move |note| (entry, note)));
        notes().for_each(|(_, note)| *counts.entry(note).or_insert(0usize) += 1);
        for (entry, note) in notes() {
            if let Some(count) = counts.remove(note) {
                let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
                console.note(format_args!("note: {}{more}: {note}", name_of_entry(entry, file)));
            }
        }
        Ok(chosen.into_iter().map(|entry| Loaded::new(entry, file)).collect())
    }

    /// The entries of a file that `--index` leaves.
    pub fn choose(&self, mut entries: Vec<Entry>, file: &str) -> Result<Vec<Entry>, Error> {
        match (self.index, entries.len()) {
            (None, _) => Ok(entries),
            (Some(index), count) if index.get() <= count => Ok(vec![entries.swap_remove(index.get() - 1)]),
            (Some(index), count) => {
                Err(Error::input(format!("{file}: `--index` is {index}, but the file holds only {count}")))
            }
        }
    }

    /// The reader that these flags ask for.
    pub fn reader(&self) -> Result<Reader, Error> {
        let mut reader = self.set.iter().cloned().fold(Reader::new(), Reader::set);
        if let Some(puzzle) = &self.puzzle {
            reader = reader.puzzle(puzzle)?;
        }
        if let Some(task) = self.task {
            reader = reader.task(task);
        }
        if let Some(rule) = self.rule {
            reader = reader.rule(rule);
        }
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let Some([first, second]) = self.columns {
            reader = reader.columns(first - 1, second - 1);
        }
        if self.header || self.no_header {
            reader = reader.header(self.header);
        }
        if self.directed {
            reader = reader.directed();
        }
        Ok(reader.ends(self.from.as_deref(), self.end.as_deref()))
    }

    /// Reads a file for a command that takes exactly one instance.
    pub fn load_one(&self, console: &Console, path: &Path) -> Result<Loaded, Error> {
        only(self.load(console, path)?, &display_name(path))?
    }

    /// The flags that make another run of trefoil read a file in the same way, but for `--index`.
    pub fn flags(&self) -> Vec<String> {
        let valued = [
            ("puzzle", self.puzzle.as_deref()),
            ("task", self.task.map(Task::name)),
            ("rule", self.rule.map(Rule::name)),
            ("from", self.from.as_deref()),
            ("to", self.end.as_deref()),
            ("format", self.format.map(Format::name)),
        ];
        let switches =
            [("--header", self.header), ("--no-header", self.no_header), ("--directed", self.directed)];
        let valued = valued.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?)));
        let columns = self.columns.map(|[a, b]| format!("--columns={a},{b}"));
        valued
            .chain(columns)
            .chain(self.set.iter().map(|setting| format!("--set={setting}")))
            .chain(switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned()))
            .collect()
    }
}

fn parse_columns(text: &str) -> Result<[usize; 2], String> {
    let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
    let pair = text.split_once(',').and_then(|(a, b)| Some([number(a)?, number(b)?]));
    pair.filter(|[a, b]| a != b).ok_or_else(|| "expected two different column numbers, such as 2,3".into())
}

fn task_help() -> String {
    format!("The task, in place of the file's: {}", Vec::from_iter(Task::all().map(Task::name)).join(", "))
}
