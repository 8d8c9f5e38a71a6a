//! Writing an answer as one line of JSON, without building it in memory.

use std::io::{self, BufWriter, Write};

use num_bigint::BigUint;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use trefoil_answer::Answer;

use super::heading::Heading;
use super::stats::StatsKeys;
use super::terms::microseconds;
use crate::error::is_unprintable;

/// Writes an answer and a line end. `shown` gives the JSON of a solution, and the keys of `extra` come last.
pub fn write_answer<'a, S, T: Serialize>(
    out: &mut dyn Write,
    heading: Heading,
    answer: &'a Answer<S>,
    shown: impl Fn(&'a S) -> T + Copy,
    extra: &[(&str, Value)],
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, Printable);
    let mut map = serializer.serialize_map(None)?;
    map.serialize_entry("puzzle", heading.puzzle)?;
    map.serialize_entry("task", heading.task)?;
    map.serialize_entry("status", answer.status.name())?;
    map.serialize_entry("value", &answer.value)?;
    map.serialize_entry("bound", &answer.bound)?;
    map.serialize_entry("backend", &answer.backend)?;
    map.serialize_entry("seconds", &microseconds(answer.seconds))?;
    map.serialize_entry("solution", &answer.solution.as_ref().map(shown))?;
    if let Some(all) = &answer.all {
        map.serialize_entry("solutions", &List(all.solutions.iter().map(shown)))?;
        map.serialize_entry("complete", &all.complete)?;
    }
    map.serialize_entry("found_by", &answer.found_by)?;
    map.serialize_entry("proved_by", &answer.proved_by)?;
    let optional = [
        ("rule", json!(heading.rule)),
        ("reason", json!(answer.reason)),
        ("method", json!(answer.method)),
        ("evidence", json!(answer.evidence.map(|evidence| evidence.name()))),
        ("checks", json!(answer.checks)),
        (
            "model",
            json!(
                answer
                    .model
                    .map(|size| json!({"variables": size.variables, "constraints": size.constraints}))
            ),
        ),
        ("stats", json!(answer.stats.as_ref().map(StatsKeys::from))),
    ];
    for (key, value) in optional.iter().filter(|(_, value)| !value.is_null()).chain(extra) {
        map.serialize_entry(key, value)?;
    }
    map.end()?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Compact JSON that also escapes the control characters which JSON would let through.
struct Printable;

impl serde_json::ser::Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, c)) = text.char_indices().find(|&(_, c)| is_unprintable(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(c))?;
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

/// A list that is written as it is produced.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Counts as decimal strings.
pub fn counts(histogram: &[BigUint]) -> impl Serialize {
    List(histogram.iter().map(BigUint::to_string))
}
