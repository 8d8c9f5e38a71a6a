//! Reading JSON, with errors that point at a place.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::error::{Fault, Parsed};
use crate::room;
use crate::text::{content_lines, from_slice};

/// Reads a piece of JSON.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Parsed<T> {
    serde_json::from_str(text).map_err(|error| fault(text, &error))
}

/// Like [`parse`], for JSON whose lists may be too long for the memory.
pub fn parse_large<'a, T: Deserialize<'a>>(text: &'a str) -> Parsed<T> {
    room::ensure(text.bytes().filter(|&byte| byte == b',').count(), 128)?;
    parse(text)
}

fn fault(text: &str, error: &serde_json::Error) -> Fault {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let (message, at) = (error.to_string(), line.floor_char_boundary(error.column().saturating_sub(1)));
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Fault::at(&line[at..at], format!("{}{cause}", if error.is_data() { "" } else { "not JSON: " }))
}

/// The values of a file: one after another, or in a list. With `may_be_cut`, a last one that is cut short is
/// left out, as that of a killed run may be.
pub fn values(mut text: &str, may_be_cut: bool) -> Parsed<Vec<&RawValue>> {
    let mut values = Vec::new();
    loop {
        text = text.trim_start();
        if text.starts_with(['#', '/']) {
            text = content_lines(text).next().map_or("", |line| from_slice(text, line));
        }
        match serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().next() {
            None => return Ok(values),
            Some(Err(error)) if may_be_cut && error.is_eof() && !values.is_empty() => return Ok(values),
            Some(Err(error)) => return Err(fault(text, &error)),
            Some(Ok(raw)) => {
                let items = if text.starts_with('[') { parse_large(raw.get())? } else { vec![raw] };
                items.into_iter().try_for_each(|item| room::push(&mut values, item))?;
                text = &from_slice(text, raw.get())[raw.get().len()..];
            }
        }
    }
}

/// The keys and values of an object as they are written, repeats included.
pub struct Pairs<'a>(pub Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Pairs<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pairs<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}
