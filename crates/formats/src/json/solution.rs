//! What the `solution` objects of all puzzles share: keys, counts and grids.

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::terms::{each, scalar, typed};
use crate::error::{Fault, Parsed, quoted};
use crate::fail;
use crate::rows::{Row, Rows};
use crate::text::is_digits;

/// Reading digits one by one takes quadratic time, so a longer count is read by halves.
const DIGITS_AT_ONCE: usize = 2000;

/// The keys of a solution.
pub fn solution_keys<'a, K: Deserialize<'a>>(raw: &'a RawValue) -> Parsed<K> {
    if !raw.get().starts_with('{') {
        fail!(raw.get(), "a solution is an object, not {}", quoted(raw.get()));
    }
    typed(raw, "a solution with each key once")
}

/// The value of a key that a solution must have.
pub fn needed<'a>(value: Option<&'a RawValue>, key: &str) -> Parsed<&'a RawValue> {
    value.ok_or_else(|| Fault::new(format!("the solution has no `{key}`")))
}

/// A count of the states of `parts` pieces, which has no more digits than that.
pub fn count(raw: &RawValue, parts: usize) -> Parsed<BigUint> {
    let digits = scalar(raw, "a count")?;
    if !is_digits(&digits) {
        fail!(raw.get(), "a count is written in decimal digits, not as {}", quoted(&digits));
    }
    let digits = digits.trim_start_matches('0');
    if digits.len() > parts {
        fail!(raw.get(), "a count of {} digits is more than the puzzle has states", digits.len());
    }
    Ok(decimal(digits.as_bytes()))
}

fn decimal(digits: &[u8]) -> BigUint {
    if digits.len() <= DIGITS_AT_ONCE {
        return BigUint::parse_bytes(digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    decimal(high) * BigUint::from(10u8).pow(low.len() as u32) + decimal(low)
}

/// A list of counts, each as for [`count`].
pub fn histogram(raw: &RawValue, parts: usize) -> Parsed<Vec<BigUint>> {
    each(raw, "histogram entry", |raw| count(raw, parts))
}

/// The rows of a grid: the lines of a string, or a list of strings or of lists of cells.
pub fn rows(raw: &RawValue) -> Parsed<Vec<Row>> {
    let mut rows = Rows::default();
    let is_list = |raw: &RawValue| raw.get().starts_with('[');
    let mut add = |row: &RawValue| {
        let text = if is_list(row) {
            row.get().replace("null", ".").replace(['[', ']', '"', '\n', ' '], "").into()
        } else {
            scalar(row, "a row")?
        };
        text.lines().try_for_each(|line| rows.add(line, row.get().into()))
    };
    if is_list(raw) && raw.get()[1..].trim_start().starts_with(['"', '[']) {
        each(raw, "row", add)?;
    } else {
        add(raw)?;
    }
    Ok(rows.list)
}
