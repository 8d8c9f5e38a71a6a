//! The keys that every instance has, and the way to those of its puzzle.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::part::PartKeys;
use super::setting::Setting;
use super::tokens::quote_words;
use super::tree::{Tree, of_json, of_toml, overlay, typed};
use super::values::{At, Scalar};
use crate::error::{Fault, Parsed};
use crate::fail;
use crate::place::Place;
use crate::text::content_lines;
use crate::words::{quoted, suggest};

const COMMON: [&str; 3] = ["puzzle", "title", "task"];

/// Gives the JSON Schema of a type.
pub type Describe = fn(&mut SchemaGenerator) -> Schema;

/// One value of the key `puzzle`.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The value.
    pub name: &'static str,
    schema: Describe,
}

impl Dialect {
    /// The dialect whose own keys are those of `K`.
    pub const fn of<K: JsonSchema>(name: &'static str) -> Self {
        Self { name, schema: K::json_schema }
    }

    /// Whether a word is one of its keys, other than `puzzle` and `title`.
    pub fn has_setting(&self, word: &str) -> bool {
        word == "task"
            || (self.schema)(&mut SchemaGenerator::default()).as_value()["properties"].get(word).is_some()
    }
}

/// What flags say of an instance.
#[derive(Clone, Copy, Default)]
pub struct Given<'a> {
    /// Its puzzle.
    pub puzzle: Option<&'static str>,
    /// Keys that replace its file's.
    pub settings: &'a [Setting],
}

/// One instance of a file, with the keys of its puzzle not yet read.
#[derive(Clone)]
pub struct Keys<'a> {
    /// The name of its dialect.
    pub puzzle: At<&'static str>,
    /// The task that it states.
    pub task: Option<At<String>>,
    /// What it is called, on one line.
    pub title: Option<String>,
    /// What makes it one part of a job.
    pub part: Option<At<PartKeys>>,
    /// The length of its text.
    pub bytes: usize,
    rest: Tree<'a>,
}

impl<'a> Keys<'a> {
    /// An instance in TOML.
    pub fn of_toml(text: &'a str, dialects: &[Dialect], given: Given<'a>) -> Parsed<Self> {
        Self::new(of_toml(text)?, text, dialects, given)
    }

    /// The same in JSON.
    pub fn of_json(text: &'a str, dialects: &[Dialect], given: Given<'a>) -> Parsed<Self> {
        Self::new(of_json(text, 0)?, text, dialects, given)
    }

    /// The instance whose only key in its file is a `start` of this text.
    pub fn of_start(text: &'a str, dialects: &[Dialect], given: Given<'a>) -> Parsed<Self> {
        let (span, mut table) = (|| Place::from(text).addresses(), DeTable::new());
        table
            .insert(Spanned::new(span(), "start".into()), Spanned::new(span(), DeValue::String(text.into())));
        Self::new(Spanned::new(span(), DeValue::Table(table)), text, dialects, given)
    }

    fn new(mut rest: Tree<'a>, text: &str, dialects: &[Dialect], given: Given<'a>) -> Parsed<Self> {
        let Given { puzzle: given, settings } = given;
        let DeValue::Table(table) = rest.get_mut() else {
            fail!(text, "an instance is an object with a `puzzle`")
        };
        let part = table.remove("part").map(|value| typed::<At<PartKeys>>(value, &[])).transpose()?;
        if let Some(part) = part.as_ref().filter(|_| !settings.is_empty()) {
            fail!(part, "`--set` cannot change one part of a job; split the changed instance");
        }
        settings.iter().try_for_each(|setting| setting.tree().map(|tree| overlay(table, tree)))?;
        table.remove("$schema");
        let title = table.remove("title").and_then(|value| typed::<Scalar>(value, &[]).ok());
        let title = title.map(|title| Vec::from_iter(title.to_string().split_whitespace()).join(" "));
        let mut word = |key: &str| table.remove(key).map(|value| typed::<At<String>>(value, &[])).transpose();
        let (stated, task) = (word("puzzle")?, word("task")?);
        let puzzle = match (stated, given) {
            (Some(stated), _) => {
                let value = stated.choice("puzzle", dialects, |dialect| dialect.name)?.name;
                if let Some(given) = given.filter(|&given| given != value) {
                    fail!(&stated, "the file's puzzle is `{value}`, but `--puzzle` says `{given}`");
                }
                At { value, place: stated.place }
            }
            (None, Some(value)) => At { value, place: text.into() },
            (None, None) => {
                if let Some(key) = table.keys().find(|key| suggest(key.get_ref(), ["puzzle"]).is_some()) {
                    fail!(
                        Place::new(key.span()),
                        "unknown key {}; did you mean `puzzle`?",
                        quoted(key.get_ref())
                    );
                }
                let names: Vec<_> = dialects.iter().map(|dialect| dialect.name).collect();
                fail!(
                    content_lines(text).next().unwrap_or(text),
                    "the key `puzzle` is missing; give it, or `--puzzle`, as one of {}",
                    names.join(", ")
                );
            }
        };
        Ok(Self {
            puzzle,
            task,
            title: title.filter(|title| !title.is_empty()),
            part,
            bytes: text.len(),
            rest,
        })
    }

    /// The keys of the puzzle. `K` must deny unknown fields.
    pub fn read<K: DeserializeOwned>(self) -> Parsed<K> {
        typed(self.rest, &COMMON).map_err(|fault| match fault.cause.strip_prefix("missing field ") {
            Some(key) => Fault::at(&self.puzzle, format!("a {} needs the key {key}", self.puzzle.value)),
            None => fault,
        })
    }

    /// Reads an inline table from a command line, where words need no quotes.
    pub fn inline<K: DeserializeOwned>(table: &str) -> Parsed<K> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Only<K> {
            table: K,
        }
        typed(of_toml(&format!("table = {}", quote_words(table)))?, &[]).map(|only: Only<K>| only.table)
    }
}

/// The JSON Schema of instances, given each dialect with the names of its tasks.
pub fn instance_schema(dialects: &[(Dialect, Vec<&'static str>)]) -> Value {
    let mut generator = SchemaGenerator::default();
    let forms = dialects.iter().map(|(dialect, tasks)| {
        let mut schema = (dialect.schema)(&mut generator).to_value();
        for key in ["$schema", "title"] {
            schema["properties"][key] = json!({"type": "string"});
        }
        schema["properties"]["part"] = generator.subschema_for::<PartKeys>().to_value();
        schema["properties"]["puzzle"] = json!({"const": dialect.name});
        schema["properties"]["task"] = json!({"enum": tasks});
        schema
    });
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "trefoil instance",
        "description": "One puzzle and its task, in TOML or JSON. This is the usual spelling; trefoil also takes any letter case and numbers in quotes.",
        "type": "object",
        "required": ["puzzle"],
        "properties": {"puzzle": {"enum": Vec::from_iter(dialects.iter().map(|(dialect, _)| dialect.name))}},
        "oneOf": Vec::from_iter(forms),
        "$defs": generator.take_definitions(true),
    })
}
