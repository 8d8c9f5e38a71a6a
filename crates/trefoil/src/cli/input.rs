//! From the files on the command line to instances.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use clap::builder::ArgPredicate;
use clap::{Arg, Args};
use trefoil_chain::files::parse_rule;
use trefoil_chain::rules::Rule;
use trefoil_formats::answers::Answers;
use trefoil_formats::keys::Setting;
use trefoil_formats::{Asked, Entry, Format, ReadOptions};

use super::console::Console;
use crate::erased::{Shared, StoredAnswer, read_answers};
use crate::error::Error;
use crate::files::{self, NO_FILE, STANDARD};
use crate::puzzles::PUZZLES;
use crate::reading;
use crate::task::{Task, parse_task};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Reading")]
pub(super) struct Reading {
    /// Set a key of the instance, such as size=5; can be repeated. With no FILE, these are the whole instance
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Setting>,
    /// The puzzle of a file that does not say, such as a bare grid or a graph of lights
    #[arg(long, value_parser = reading::parse_puzzle)]
    pub puzzle: Option<&'static str>,
    #[arg(long, help = task_help(), value_parser = |word: &str| parse_task(word).map(Task::name))]
    pub task: Option<&'static str>,
    /// The rule for a chain, in place of the file's: keep-end or free
    #[arg(long, value_parser = |word: &str| parse_rule(word).map(Rule::name))]
    pub rule: Option<&'static str>,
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
    /// What is asked where neither the flags nor the file say.
    #[arg(skip)]
    pub defaults: Asked,
    /// Whether each instance keeps its line.
    #[arg(skip)]
    pub keeps_lines: bool,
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
    /// Its place in the file, from 1, if the file has several.
    pub index: Option<usize>,
    pub instance: Shared,
    /// What was assumed or dropped in reading it.
    pub notes: Vec<String>,
    /// The line on which it begins, if that was asked for.
    pub line: Option<Arc<str>>,
}

/// Reads the last answer to each instance, from a log that may have earlier ones and those to other instances.
pub(super) fn last_answers(
    answers: &mut Answers,
    instances: &[&Loaded],
) -> Result<Vec<Box<dyn StoredAnswer>>, Error> {
    answers.keep_last(instances.len(), if let [only] = instances { only.index } else { None });
    read_answers(answers, &Vec::from_iter(instances.iter().map(|loaded| &loaded.instance)))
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
        self.parse(console, &files::read(path)?, &display_name(path))
    }

    /// Like [`load`](Self::load), on a file's contents.
    pub fn parse(
        &self,
        console: &Console,
        bytes: &[u8],
        file: &str,
    ) -> Result<Vec<Result<Loaded, Error>>, Error> {
        let document = reading::read(bytes, file, &self.options())?;
        document.notes.iter().for_each(|note| console.note(format_args!("note: {file}: {note}")));
        let count = document.entries.len();
        let chosen = self.choose(document.entries, file)?;
        let name = |entry: &Entry<Shared>| {
            entry.label.as_ref().map_or_else(|| file.to_owned(), |label| format!("{file}, {label}"))
        };
        let mut counts = HashMap::new();
        chosen
            .iter()
            .flat_map(|(_, entry)| &entry.notes)
            .for_each(|note| *counts.entry(note).or_insert(0usize) += 1);
        for (entry, note) in
            chosen.iter().flat_map(|(_, entry)| entry.notes.iter().map(move |note| (entry, note)))
        {
            match counts.remove(note) {
                Some(1) => console.note(format_args!("note: {}: {note}", name(entry))),
                Some(count) => {
                    console.note(format_args!("note: {} and {} more: {note}", name(entry), count - 1))
                }
                None => {}
            }
        }
        let load = |(index, entry): (usize, Entry<Shared>)| {
            let (name, notes) = (name(&entry), [document.notes.clone(), entry.notes].concat());
            Ok(Loaded {
                name,
                index: (count > 1).then_some(index),
                instance: entry.instance?,
                notes,
                line: entry.line,
            })
        };
        Ok(chosen.into_iter().map(load).collect())
    }

    /// The entries of a file that `--index` leaves, each with its place from 1.
    pub fn choose<T>(&self, entries: Vec<T>, file: &str) -> Result<Vec<(usize, T)>, Error> {
        let count = entries.len();
        if let Some(index) = self.index.filter(|index| index.get() > count) {
            return Err(Error::input(format!(
                "{file}: `--index` is {index}, but the file holds only {count}"
            )));
        }
        let is_wanted = |index| self.index.is_none_or(|wanted| wanted.get() == index);
        Ok((1..).zip(entries).filter(|&(index, _)| is_wanted(index)).collect())
    }

    pub fn options(&self) -> ReadOptions {
        let &Self { format, puzzle, task, rule, columns, keeps_lines, .. } = self;
        let header = (self.header || self.no_header).then_some(self.header);
        let (directed, ends) = (self.directed.then_some(true), [self.from.clone(), self.end.clone()]);
        let (asked, defaults) = (Asked { task, rule, directed, ends }, self.defaults.clone());
        ReadOptions {
            format,
            puzzle,
            asked,
            defaults,
            header,
            columns,
            settings: self.set.clone(),
            keeps_lines,
        }
    }

    /// Reads a file for a command that takes exactly one instance.
    pub fn load_one(&self, console: &Console, path: &Path) -> Result<Loaded, Error> {
        only(self.load(console, path)?, &display_name(path))?
    }

    /// The flags that make another run of trefoil read a file in the same way, but for `--index`.
    pub fn flags(&self) -> Vec<String> {
        let valued = [
            ("puzzle", self.puzzle),
            ("task", self.task),
            ("rule", self.rule),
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
    let tasks: Vec<_> = PUZZLES.iter().map(|kind| (kind.task_names)().join(", ")).collect();
    format!("The task, in place of the file's: {}", tasks.join("; "))
}
