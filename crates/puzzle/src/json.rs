//! Answers and witnesses as JSON, in people's terms.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;
use trefoil_answer::{Answer, Violation};
use trefoil_formats::json::{Envelope, each};
use trefoil_formats::{Parsed, printable};

use crate::puzzle::Puzzle;

/// Writes an answer and a line end, without building it in memory. The keys of `extra` come last.
pub fn write_answer<P: Puzzle>(
    out: &mut dyn Write,
    instance: &P,
    answer: &Answer<P::Solution>,
    extra: &[(&str, Value)],
) -> io::Result<()> {
    trefoil_formats::json::write_answer(
        out,
        instance.heading(),
        answer,
        |solution| Shown { instance, solution },
        extra,
    )
}

/// Reads an answer to this instance. Nothing is checked but that it can be understood.
pub fn read_answer<P: Puzzle>(instance: &P, envelope: &Envelope) -> Parsed<Answer<P::Solution>> {
    envelope.answer(instance.heading(), instance, instance.solution_reader())
}

struct Shown<'a, P: Puzzle> {
    instance: &'a P,
    solution: &'a P::Solution,
}

impl<P: Puzzle> Serialize for Shown<'_, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.instance.write_solution(&mut map, self.solution)?;
        map.end()
    }
}

/// The witness of an argument as people name it.
pub fn witness_to_json(instance: &impl Puzzle, witness: &[u32]) -> Value {
    witness.iter().map(|&item| instance.item_json(item)).collect()
}

/// Reads back what [`witness_to_json`] writes.
pub fn witness_from_json(instance: &impl Puzzle, witness: &Value) -> Result<Vec<u32>, Violation> {
    let raw = serde_json::value::to_raw_value(witness).map_err(|error| Violation::new(error.to_string()))?;
    each(&raw, "item", instance.item_reader())
        .map_err(|fault| Violation::new(format!("the witness does not fit: {}", printable(&fault.cause))))
}
