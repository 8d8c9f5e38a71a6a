//! Reading a file of any format as whichever puzzle it holds.

use trefoil_control::MemoryWatch;
use trefoil_formats::json::{Pairs, parse, values};
use trefoil_formats::keys::{Dialect, Given, Keys, Scalar, Setting, Switch, split_toml};
use trefoil_formats::{
    Asked, BadValue, Document, Entry, Fault, Format, MAX_INSTANCES, Notes, Parsed, ReadError, ReadOptions,
    Source, choose, fail, fold,
};
use trefoil_puzzle::{Detected, FromGraph, Sketch, detect, is_bare_grid, split_title};

use crate::erased::Shared;
use crate::kind::Kind;
use crate::puzzles::PUZZLES;

/// The name that stands for no file, where settings are the whole instance.
pub(super) const NO_FILE: &str = "<flags>";

/// Every value of the key `puzzle`.
pub fn dialects() -> Vec<Dialect> {
    PUZZLES.iter().flat_map(|kind| kind.dialects).copied().collect()
}

/// The puzzle with this name, in any letter case.
pub(super) fn parse_puzzle(word: &str) -> Result<&'static str, BadValue> {
    choose("puzzle", word, &dialects(), |dialect| dialect.name).map(|dialect| dialect.name)
}

fn kind_of(puzzle: &str) -> Parsed<&'static Kind> {
    let kind = PUZZLES.iter().find(|kind| kind.dialects.iter().any(|dialect| dialect.name == puzzle));
    kind.ok_or_else(|| Fault::new(format!("there is no puzzle `{puzzle}`")))
}

/// Reads a file as people write it, and says what it dropped or assumed. `file_name` appears in errors, and its
/// extension is a hint.
///
/// A fault in one instance of several is that entry's error, and the others are still read.
pub fn read(bytes: &[u8], file_name: &str, options: &ReadOptions) -> Result<Document<Shared>, ReadError> {
    let source = Source::decode(bytes, file_name)?;
    let options = &with_puzzle(options).map_err(|fault| source.error(&fault))?;
    let mut notes = Notes::new(&source);
    if let Some(encoding) = source.assumed_encoding() {
        notes.add(format!("the file is not UTF-8; read it as {encoding}"));
    }
    let entries = entries(&source, options, &mut notes)
        .map_err(|fault| source.last_error(Setting::blame(&options.settings, fault)))?;
    Ok(Document { entries, notes: notes.finish() })
}

/// The options, with a puzzle that a setting names as if its flag did. It decides how a file without keys is read.
fn with_puzzle(options: &ReadOptions) -> Parsed<ReadOptions> {
    let set = options.settings.iter().rfind(|setting| setting.key == "puzzle");
    let puzzle = set.map(|setting| parse_puzzle(setting.word())).transpose().map_err(Fault::new)?;
    Ok(ReadOptions { puzzle: options.puzzle.or(puzzle), ..options.clone() })
}

/// The options for a graph file, which has no keys of its own: those settings that have a flag become that flag. A stream
/// comes here without passing through [`read`].
fn for_graphs(options: &ReadOptions) -> Parsed<ReadOptions> {
    let (mut options, mut set) = (with_puzzle(options)?, Asked::default());
    for setting in std::mem::take(&mut options.settings) {
        let word = setting.word();
        let named = |what, names: fn(&Kind) -> Vec<&'static str>| {
            choose(what, word, &Vec::from_iter(PUZZLES.iter().flat_map(names)), |name| name)
                .map_err(Fault::new)
        };
        match &*setting.key {
            "puzzle" => {}
            "task" => set.task = Some(named("task", |kind| (kind.task_names)())?),
            "rule" => set.rule = Some(named("rule", |kind| (kind.rule_names)())?),
            "directed" => {
                set.directed = Some(Switch::try_from(Scalar::Text(word.into())).map_err(Fault::new)?.0)
            }
            key @ ("from" | "to") => set.ends[usize::from(key == "to")] = Some(word.into()),
            _ => options.settings.push(setting),
        }
    }
    Ok(ReadOptions { asked: options.asked.or(set), ..options })
}

/// What a file holds.
enum Content<'a> {
    /// Instances in trefoil's own keys, each as it is written.
    Instances(Format, Vec<&'a str>),
    /// The `start` of the puzzle that a flag names.
    Grid(&'a str),
    Graphs(Format, &'a str),
}

fn content<'a>(source: &'a Source, options: &ReadOptions, notes: &mut Notes) -> Parsed<Content<'a>> {
    if source.name() == NO_FILE {
        return Ok(Content::Instances(Format::Toml, vec![source.text()]));
    }
    let detected = detect(source.text(), source.name(), options, &dialects());
    let has_keys = matches!(detected, Ok(Detected { format: Format::Toml | Format::Json, .. }));
    if let Some(puzzle) = options.puzzle
        && !has_keys
    {
        let (title, grid) = split_title(source.text());
        let is_graph = match kind_of(puzzle)?.from_graph {
            Some((dialect, _)) if dialect == puzzle => {
                puzzle == graph_reader(None)?.0 || !is_bare_grid(grid, source.name(), options)
            }
            _ => false,
        };
        if !is_graph {
            title.iter().for_each(|line| notes.skipped_title(line));
            return Ok(Content::Grid(grid));
        }
    }
    let Detected { format, title, body } = detected?;
    title.iter().for_each(|line| notes.skipped_title(line));
    Ok(match format {
        Format::Toml => Content::Instances(format, split_toml(body)?),
        Format::Json => {
            let texts: Vec<_> = values(body, false)?.into_iter().map(|raw| raw.get()).collect();
            let Pairs(pairs) = parse(texts.first().unwrap_or(&body))?;
            let has = |name: &str| pairs.iter().any(|(key, _)| fold(key.get().trim_matches('"')) == name);
            match (has("puzzle"), has("nodes")) {
                _ if has("status") && has("solution") => {
                    fail!(body, "this is an answer, not an instance; `trefoil check` reads it")
                }
                (false, true) if has("adjacency") => {
                    fail!(body, "this is NetworkX's adjacency JSON, which is not read; use `node_link_data`")
                }
                (false, true) => Content::Graphs(format, body),
                (false, false) if has("elements") => {
                    fail!(body, "this is Cytoscape's JSON, which is not read; export GraphML")
                }
                _ => Content::Instances(format, texts),
            }
        }
        _ => Content::Graphs(format, body),
    })
}

fn keys<'a>(format: Format, text: &'a str, options: &'a ReadOptions) -> Parsed<Keys<'a>> {
    let read = if format == Format::Json { Keys::of_json } else { Keys::of_toml };
    read(text, &dialects(), options.given())
}

fn entries(source: &Source, options: &ReadOptions, notes: &mut Notes) -> Parsed<Vec<Entry<Shared>>> {
    let entry = |text: &str, keys: Parsed<Keys>, label: Option<String>| {
        let mut notes = Notes::new(source);
        let instance = keys.and_then(|keys| instance(keys, options, &mut notes));
        let instance = instance
            .map_err(|fault| Setting::blame(&options.settings, fault))
            .map_err(|fault| if label.is_some() { source.error(&fault) } else { source.last_error(fault) });
        let line = options.keeps_lines.then(|| source.line_at(text.trim_start().into()));
        Entry { label, instance, notes: notes.finish(), line }
    };
    match content(source, options, notes)? {
        Content::Grid(text) => {
            let mut entry = entry(text, Keys::of_start(text, &dialects(), options.given()), None);
            if let Some(puzzle) = options.puzzle.filter(|_| entry.instance.is_err()) {
                let graph =
                    if graph_reader(Some(puzzle)).is_ok() { "; `--format` makes it a graph" } else { "" };
                entry.notes.push(format!(
                    "with `--puzzle {puzzle}`, this file without keys is read as a bare grid{graph}"
                ));
            }
            Ok(vec![entry])
        }
        Content::Instances(_, texts) if texts.len() > MAX_INSTANCES => {
            fail!(texts[MAX_INSTANCES], "a file can have at most {MAX_INSTANCES} instances; split it")
        }
        Content::Instances(format, texts) => {
            let watch = MemoryWatch::new("reading this file");
            let label = |number| (texts.len() > 1).then(|| format!("instance {number}"));
            let read = |(number, text)| {
                Ok(watch.check(0).map(|()| entry(text, keys(format, text, options), label(number)))?)
            };
            (1usize..).zip(texts.iter().copied()).map(read).collect()
        }
        Content::Graphs(format, text) => graphs(source, text, format, options, notes),
    }
}

/// The graphs in `text`, which is part of `source`, as instances.
pub(super) fn graphs(
    source: &Source,
    text: &str,
    format: Format,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Parsed<Vec<Entry<Shared>>> {
    let options = &for_graphs(options)?;
    let ((puzzle, from_graph), asked) = (graph_reader(options.puzzle)?, options.asked_of(Asked::default()));
    let keys = Keys::of_toml("", &dialects(), Given { puzzle: Some(puzzle), settings: &options.settings })?;
    trefoil_graph_io::read(source, text, format, options, notes, &|graph| {
        from_graph(graph, asked.clone(), keys.clone())
            .map_err(|fault| Setting::blame(&options.settings, fault))
    })
}

/// The puzzle as which a graph file is read, and how.
fn graph_reader(puzzle: Option<&str>) -> Parsed<(&'static str, FromGraph<Shared>)> {
    let mut readers = PUZZLES.iter().filter_map(|kind| kind.from_graph);
    let reader = readers.rfind(|&(dialect, _)| puzzle.is_none_or(|puzzle| puzzle == dialect));
    reader.ok_or_else(|| Fault::new("this puzzle is not read from a graph"))
}

fn instance(keys: Keys, options: &ReadOptions, notes: &mut Notes) -> Parsed<Shared> {
    let kind = kind_of(keys.puzzle.value)?;
    let stated =
        keys.task.as_ref().map(|task| task.choice("task", &(kind.task_names)(), |name| name)).transpose()?;
    if kind.from_graph.is_none() {
        options.asked.note_lack_of_graph(notes);
    }
    if options.asked.rule.is_some() && (kind.rule_names)().is_empty() {
        notes.add("`--rule` applies only to chains, and was ignored");
    }
    let asked = Asked { task: options.asked.task.or(stated), ..options.asked.clone() };
    let place = keys.task.as_ref().map_or(keys.puzzle.place, |task| task.place);
    (kind.from_keys)(keys, &ReadOptions { asked, ..options.clone() }, notes)
        .map_err(|fault| fault.or_at(place))
}

/// What can be drawn of a file that breaks its puzzle's rules.
pub fn sketch(bytes: &[u8], file_name: &str, options: &ReadOptions) -> Option<Box<dyn Sketch>> {
    let source = Source::decode(bytes, file_name).ok()?;
    let keys = match content(&source, options, &mut Notes::new(&source)).ok()? {
        Content::Instances(format, texts) => keys(format, texts.first()?, options).ok()?,
        Content::Grid(text) => Keys::of_start(text, &dialects(), options.given()).ok()?,
        Content::Graphs(..) => return None,
    };
    (kind_of(keys.puzzle.value).ok()?.sketch)(keys)
}
