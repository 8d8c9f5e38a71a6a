//! Solutions as JSON, with slices, rows and columns counted from 1.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::ser::SerializeMap;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use trefoil_formats::answers::{Count, List, counts, each, histogram, needed};
use trefoil_formats::json::parse_large;
use trefoil_formats::keys::{OneOrList, Whole, json_rows};
use trefoil_formats::{Fault, Parsed};

use super::state::{State, state_text};
use crate::rules::{Flip, Shape, Solution, Task};

type Cell = OneOrList<Whole, Whole>;

/// A solution of the wheel or of lights.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Keys<'a> {
    /// The first slice of each run, the [row, col] of each press, or places in `flips`.
    moves: Option<Vec<Cell>>,
    /// For worst: 0 or 1 for each cell, with a line for each row.
    #[serde(borrow)]
    #[schemars(with = "Option<String>")]
    start: Option<&'a RawValue>,
    count: Option<Count<'a>>,
    /// By moves, from 0.
    histogram: Option<Vec<Count<'a>>>,
}

pub(super) fn read(text: &str, flip: &Flip) -> Parsed<Solution> {
    let (keys, shape): (Keys, _) = (parse_large(text)?, flip.shape());
    let moves = || each(needed(keys.moves, "moves")?, "move", |written| cell(written, shape, shape.moves()));
    Ok(match flip.task() {
        Task::Census => Solution::Census {
            count: needed(keys.count, "count")?.of(shape.cells())?,
            histogram: keys.histogram.map(|counts| histogram(counts, shape.cells())).transpose()?,
        },
        Task::Worst => {
            let start = needed(keys.start, "start")?;
            let start = State::parse(&json_rows(start)?)?.fit(shape, "start", start.get().into())?;
            Solution::Worst { start, moves: moves()? }
        }
        Task::Solve => Solution::Presses(moves()?),
    })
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
pub(super) fn cell(written: Cell, shape: &Shape, count: usize) -> Parsed<u32> {
    Ok(match (shape, written) {
        (&Shape::Grid { rows, cols, .. }, Cell::List(pair)) if pair.len() == 2 => {
            pair[0].index(rows, "row")? * cols + pair[1].index(cols, "column")?
        }
        (Shape::Grid { .. }, _) => return Err(Fault::new("expected `[row, col]`")),
        (_, Cell::List(_)) => return Err(Fault::new("expected a number")),
        (Shape::Wheel { .. }, Cell::One(slice)) => slice.index(count, "slice")?,
        (Shape::General { .. }, Cell::One(number)) => number.index(count, "number")?,
    } as u32)
}

pub(super) fn cell_json(shape: &Shape, cell: u32) -> Value {
    let cell = cell as usize;
    match *shape {
        Shape::Grid { cols, .. } => json!([cell / cols + 1, cell % cols + 1]),
        _ => json!(cell + 1),
    }
}
