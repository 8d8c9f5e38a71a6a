//! What the `solution` objects of all puzzles share.

use num_bigint::BigUint;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Fault, Parsed};
use crate::fail;
use crate::text::is_digits;
use crate::words::quoted;

/// Reading digits one by one takes quadratic time, so a longer count is read by halves.
const DIGITS_AT_ONCE: usize = 2000;

/// The value of a key that this task's solution must have.
pub fn needed<T>(value: Option<T>, key: &str) -> Parsed<T> {
    value.ok_or_else(|| Fault::new(format!("the solution has no `{key}`")))
}

/// Reads each item of a list. A fault says which `item` it is in.
pub fn each<T, U>(list: Vec<T>, item: &str, read: impl Fn(T) -> Parsed<U>) -> Parsed<Vec<U>> {
    let numbered = (1u64..).zip(list);
    numbered
        .map(|(number, value)| read(value).map_err(|fault| fault.within(format!("{item} {number}"))))
        .collect()
}

/// A count, in a string as it can pass 2^53.
#[derive(Deserialize, JsonSchema)]
#[schemars(with = "String", inline, extend("pattern" = "^[0-9]+$"))]
pub struct Count<'a>(#[serde(borrow)] &'a RawValue);

impl Count<'_> {
    /// The count of states of `parts` pieces, which has no more digits than that.
    pub fn of(self, parts: usize) -> Parsed<BigUint> {
        let written = self.0.get().trim_matches('"');
        if !is_digits(written) {
            fail!(written, "a count is written in decimal digits, not as {}", quoted(written));
        }
        let digits = written.trim_start_matches('0');
        if digits.len() > parts {
            fail!(written, "a count of {} digits is more than the puzzle has states", digits.len());
        }
        Ok(decimal(digits.as_bytes()))
    }
}

fn decimal(digits: &[u8]) -> BigUint {
    if digits.len() <= DIGITS_AT_ONCE {
        return BigUint::parse_bytes(digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    decimal(high) * BigUint::from(10u8).pow(low.len() as u32) + decimal(low)
}

/// A list of counts, each as for [`Count::of`].
pub fn histogram(counts: Vec<Count>, parts: usize) -> Parsed<Vec<BigUint>> {
    each(counts, "histogram entry", |count| count.of(parts))
}
