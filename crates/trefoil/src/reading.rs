//! Reading a file of any format as whichever puzzle it holds.

use trefoil_formats::json::{Envelope, peek};
use trefoil_formats::text::Source;
use trefoil_formats::toml::{Dialect, TopLevel, Tree, top_level};
use trefoil_formats::{Document, Entry, Fault, Format, Notes, Parsed, ReadError, ReadOptions, fold};
use trefoil_puzzle::{Asked, Detected, Sketch, detect, peek_toml};

use crate::erased::Shared;
use crate::kind::Kind;
use crate::puzzles::PUZZLES;

/// Every value of the key `puzzle`, with its keys.
pub fn dialects() -> Vec<Dialect> {
    PUZZLES.iter().flat_map(|kind| kind.dialects).copied().collect()
}

/// Reads a file as people write it, and says what it dropped or assumed. `file_name` appears in errors, and its
/// extension is a hint.
///
/// A fault in one graph of several is that entry's error, and the others are still read.
pub fn read(bytes: &[u8], file_name: &str, options: &ReadOptions) -> Result<Document<Shared>, ReadError> {
    let source = Source::decode(bytes, file_name)?;
    let mut notes = Notes::new(&source);
    let entries =
        entries(&source, file_name, options, &mut notes).map_err(|fault| source.last_error(fault))?;
    Ok(Document { entries, notes: notes.finish() })
}

fn entries(
    source: &Source,
    file_name: &str,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Parsed<Vec<Entry<Shared>>> {
    let Detected { format, title, body } = detect(source.text(), file_name, options, &dialects())?;
    title.iter().for_each(|line| notes.skipped_title(line));
    if format == Format::Toml {
        return Ok(vec![Entry { label: None, instance: Ok(from_toml(body, options, notes)?) }]);
    }
    let from_graph = PUZZLES
        .iter()
        .find_map(|kind| kind.from_graph)
        .ok_or_else(|| Fault::new("no puzzle takes a graph"))?;
    trefoil_graph_io::read(source, body, format, options, notes, &|graph| from_graph(graph, options))
}

fn from_toml(text: &str, options: &ReadOptions, notes: &mut Notes) -> Parsed<Shared> {
    let tree = Tree::parse(text)?;
    let file = top_level(&tree, &dialects())?;
    let kind = kind_of(&file).ok_or_else(|| Fault::new("no puzzle takes this file"))?;
    let stated = file
        .table
        .get("task")
        .map(|task| task.choice("task", &(kind.task_names)(), |name| name))
        .transpose()?;
    if options.rule.is_some() && (kind.rule_names)().is_empty() {
        notes.add("`--rule` applies only to chains, and was ignored");
    }
    (kind.from_toml)(&file, &ReadOptions { task: options.task.or(stated), ..options.clone() }, notes)
}

fn kind_of(file: &TopLevel) -> Option<&'static Kind> {
    PUZZLES.iter().find(|kind| kind.dialects.contains(&file.dialect))
}

/// The task and the rule that these words name, of whichever puzzle.
fn named(task: Option<&str>, rule: Option<&str>) -> Asked {
    let find = |word: Option<&str>, names: fn(&Kind) -> Vec<&'static str>| {
        let word = fold(word?);
        PUZZLES.iter().flat_map(names).find(|name| fold(name) == word)
    };
    Asked { task: find(task, |kind| (kind.task_names)()), rule: find(rule, |kind| (kind.rule_names)()) }
}

/// The task and the rule that a file states in so many words, which only TOML can.
pub fn stated_task_and_rule(bytes: &[u8], file_name: &str) -> Asked {
    let stated = |file: &TopLevel| {
        let word = |key| file.table.get(key)?.text(key).ok();
        Some(named(word("task").as_deref(), word("rule").as_deref()))
    };
    peek_toml(bytes, file_name, &dialects(), stated).unwrap_or_default()
}

/// The task and the rule that the first answer of a file names, or else that the form of its solution shows.
pub fn answer_task_and_rule(bytes: &[u8]) -> Asked {
    let asked = |answer: &Envelope| {
        let implied = PUZZLES.iter().filter_map(|kind| answer.solution().map(kind.implied_by));
        implied.fold(named(answer.task().as_deref(), answer.rule().as_deref()), Asked::or)
    };
    peek(bytes, asked).unwrap_or_default()
}

/// What can be drawn of a file that breaks its puzzle's rules.
pub(crate) fn sketch(bytes: &[u8], file_name: &str) -> Option<Box<dyn Sketch>> {
    peek_toml(bytes, file_name, &dialects(), |file| (kind_of(file)?.sketch)(file))
}
