//! Single values in JSON, with errors that point at them.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Fault, Parsed, quoted};
use crate::{fail, room};

/// Reads a piece of JSON that should be `wanted`.
pub fn typed<'a, T: Deserialize<'a>>(raw: &'a RawValue, wanted: &str) -> Parsed<T> {
    serde_json::from_str(raw.get())
        .map_err(|_| Fault::at(raw.get(), format!("expected {wanted}, found {}", quoted(raw.get()))))
}

/// Reads each item of a list. A fault says which `item` it is in.
pub fn each<'a, T>(
    raw: &'a RawValue,
    item: &str,
    mut read: impl FnMut(&'a RawValue) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let most = raw.get().bytes().filter(|&byte| byte == b',').count();
    room::ensure(most, 32)?;
    let items: Vec<&RawValue> = typed(raw, "a list")?;
    let mut list = Vec::new();
    for (number, raw) in (1u64..).zip(items) {
        let value = read(raw).map_err(|fault| {
            Fault { cause: format!("{item} {number}: {}", fault.cause), ..fault }.or_at(raw.get())
        })?;
        room::push(&mut list, value)?;
    }
    Ok(list)
}

/// A string's content, or a number as it was written.
pub fn scalar<'a>(raw: &'a RawValue, wanted: &str) -> Parsed<Cow<'a, str>> {
    let text = raw.get();
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Ok(text.into());
    }
    serde_json::from_str(text).map(Cow::Borrowed).or_else(|_| typed(raw, wanted).map(Cow::Owned))
}

/// A whole number, which may be written as `"5"` or `5.0`.
pub fn integer(raw: &RawValue) -> Parsed<i64> {
    let text = scalar(raw, "a whole number")?;
    text.strip_suffix(".0").unwrap_or(&text).parse().or_else(|_| typed(raw, "a whole number"))
}

/// The index from 0 of a number from 1 to `count`.
pub fn index(raw: &RawValue, count: usize, thing: &str) -> Parsed<usize> {
    let number = integer(raw)?;
    match usize::try_from(number) {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => fail!(raw.get(), "there is no {thing} {number}; they run from 1 to {count}"),
    }
}

/// Seconds rounded to the microsecond.
pub fn microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}
