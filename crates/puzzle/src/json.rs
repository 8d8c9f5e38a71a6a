//! Answers and witnesses as JSON, in people's terms.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;
use trefoil_answer::{Answer, Violation};
use trefoil_formats::answers::{About, Envelope, each};
use trefoil_formats::{Parsed, printable};

use crate::puzzle::Puzzle;

/// Writes an answer and a line end, without building it in memory.
pub fn write_answer<P: Puzzle>(
    out: &mut dyn Write,
    instance: &P,
    answer: &Answer<P::Solution>,
    about: About,
) -> io::Result<()> {
    trefoil_formats::answers::write_answer(
        out,
        instance.heading(),
        answer,
        |solution| Shown { instance, solution },
        about,
    )
}

/// Reads an answer to this instance. Nothing is checked but that it can be understood.
pub fn read_answer<P: Puzzle>(instance: &P, envelope: &Envelope) -> Parsed<Answer<P::Solution>> {
    envelope.answer(instance.heading(), instance, instance.solution_reader())
}

/// A solution alone, as an answer has it.
pub fn solution_to_json<P: Puzzle>(instance: &P, solution: &P::Solution) -> serde_json::Result<String> {
    serde_json::to_string(&Shown { instance, solution })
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
    let (items, read) = (
        witness.as_array().ok_or_else(|| Violation::new("the witness is not a list"))?,
        instance.item_reader(),
    );
    each(items.iter().collect(), "item", |item| read(&item.to_string()))
        .map_err(|fault| Violation::new(format!("the witness does not fit: {}", printable(&fault.cause))))
}
