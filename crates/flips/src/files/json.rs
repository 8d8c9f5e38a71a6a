//! Solutions as JSON, with slices, rows and columns counted from 1.

use serde::Deserialize;
use serde::ser::SerializeMap;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use trefoil_formats::Parsed;
use trefoil_formats::json::{
    List, count, counts, each, histogram, index, needed, rows, solution_keys, typed,
};

use super::state::{State, state_text};
use crate::rules::{Flip, Shape, Solution, Task};

/// The keys that any task's solution can have.
#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    start: Option<&'a RawValue>,
    count: Option<&'a RawValue>,
    histogram: Option<&'a RawValue>,
}

pub(super) fn read(raw: &RawValue, flip: &Flip) -> Parsed<Solution> {
    solution_keys::<Keys>(raw)?.solution(flip)
}

impl Keys<'_> {
    fn solution(&self, flip: &Flip) -> Parsed<Solution> {
        let shape = flip.shape();
        let moves = || each(needed(self.moves, "moves")?, "move", |raw| cell(raw, shape, shape.moves()));
        Ok(match flip.task() {
            Task::Census => Solution::Census {
                count: count(needed(self.count, "count")?, shape.cells())?,
                histogram: self.histogram.map(|raw| histogram(raw, shape.cells())).transpose()?,
            },
            Task::Worst => {
                let start = needed(self.start, "start")?;
                let start = State::parse(&rows(start)?)?.fit(shape, "start", start.get().into())?;
                Solution::Worst { start, moves: moves()? }
            }
            Task::Solve => Solution::Presses(moves()?),
        })
    }
}

pub(super) fn write<M: SerializeMap>(
    map: &mut M,
    shape: &Shape,
    solution: &Solution,
) -> Result<(), M::Error> {
    let moves = match solution {
        Solution::Presses(moves) => moves,
        Solution::Worst { start, moves } => {
            map.serialize_entry("start", &state_text(shape, start))?;
            moves
        }
        Solution::Census { count, histogram } => {
            map.serialize_entry("count", &count.to_string())?;
            return histogram
                .iter()
                .try_for_each(|histogram| map.serialize_entry("histogram", &counts(histogram)));
        }
    };
    map.serialize_entry("moves", &List(moves.iter().map(|&index| cell_json(shape, index))))
}

/// A cell or a move of a flip puzzle. `count` says how many there are, unless they form a grid.
pub(super) fn cell(raw: &RawValue, shape: &Shape, count: usize) -> Parsed<u32> {
    Ok(match *shape {
        Shape::Grid { rows, cols, .. } => {
            let [row, col] = typed(raw, "`[row, col]`")?;
            index(row, rows, "row")? * cols + index(col, cols, "column")?
        }
        Shape::Wheel { .. } => index(raw, count, "slice")?,
        Shape::General { .. } => index(raw, count, "number")?,
    } as u32)
}

pub(super) fn cell_json(shape: &Shape, cell: u32) -> Value {
    let cell = cell as usize;
    match *shape {
        Shape::Grid { cols, .. } => json!([cell / cols + 1, cell % cols + 1]),
        _ => json!(cell + 1),
    }
}
