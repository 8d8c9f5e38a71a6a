//! Solutions as JSON, in degrees and with rows and columns counted from 1.

use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use trefoil_formats::answers::{Count, List, counts, each, histogram, needed};
use trefoil_formats::json::parse_large;
use trefoil_formats::keys::{Whole, json_rows};
use trefoil_formats::{Fault, Parsed};

use super::grid::{Drawn, direction, layout_rows};
use crate::rules::{Board, Dir, Layout, Lotus, Measures, Solution, Task, Turn, detours, whole};

/// A solution of Lotus or Ginkgo.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Keys<'a> {
    moves: Option<Vec<TurnKeys>>,
    /// For transform: the turns beyond one for each piece that moves.
    #[expect(dead_code, reason = "it follows from the moves, so only the schema has a use for it")]
    detours: Option<usize>,
    /// For most-work, as `layout`.
    #[serde(borrow)]
    #[schemars(with = "Option<Vec<String>>")]
    start: Option<&'a RawValue>,
    /// The rows of a grid of degrees.
    #[schemars(with = "Option<Vec<String>>")]
    layout: Option<&'a RawValue>,
    count: Option<Count<'a>>,
    /// By distance, from 0.
    histogram: Option<Vec<Count<'a>>>,
    independent: Option<u32>,
    /// The largest number of dependents.
    dependents: Option<u32>,
    /// Each flower's number of dependents, with null for no peg.
    grid: Option<Vec<Vec<Option<u32>>>>,
}

/// A piece turned.
#[derive(Deserialize, JsonSchema)]
struct TurnKeys {
    row: Whole,
    col: Whole,
    /// In degrees.
    to: Whole,
}

pub(super) fn read(text: &str, lotus: &Lotus) -> Parsed<Solution> {
    let (keys, board): (Keys, _) = (parse_large(text)?, lotus.board());
    // The moves, and the layout that the answer says they reach, or else the one that they would.
    let plan = |start: &[Dir]| -> Parsed<(Vec<Turn>, Layout)> {
        let moves = each(needed(keys.moves, "moves")?, "move", |TurnKeys { row, col, to }| {
            let peg = peg([row, col], board)?;
            Ok(Turn { peg, to: direction(board, peg, to.get())? })
        })?;
        let mut reached = start.to_vec();
        moves.iter().for_each(|turn| reached[turn.peg] = turn.to);
        Ok((moves, keys.layout.map_or(Ok(reached), |raw| layout(raw, board, "`layout`"))?))
    };
    Ok(match lotus.task() {
        Task::Measure => Solution::Measures(Measures {
            independent: needed(keys.independent, "independent")?,
            dependents: needed(keys.dependents, "dependents")?,
            each: match keys.grid {
                Some(grid) => grid.into_iter().flatten().flatten().collect(),
                None => board.measure(lotus.start())?.each,
            },
        }),
        Task::Count => Solution::Count(needed(keys.count, "count")?.of(board.len())?),
        Task::Transform => {
            let (moves, layout) = plan(lotus.start())?;
            Solution::Plan { moves, layout }
        }
        Task::Farthest => {
            let (moves, layout) = plan(lotus.start())?;
            Solution::Farthest {
                moves,
                layout,
                histogram: histogram(needed(keys.histogram, "histogram")?, board.len())?,
            }
        }
        Task::MostWork => {
            let start = layout(needed(keys.start, "start")?, board, "`start`")?;
            let (moves, layout) = plan(&start)?;
            Solution::Pair { start, moves, layout }
        }
        _ => Solution::Layout(layout(needed(keys.layout, "layout")?, board, "`layout`")?),
    })
}

fn layout(raw: &RawValue, board: &Board, what: &str) -> Parsed<Layout> {
    Drawn::parse(&json_rows(raw)?, *board.design())
        .and_then(|drawn| drawn.on(board, what))
        .and_then(|pattern| whole(&pattern).ok_or_else(|| Fault::new(format!("{what} can have no `?`"))))
        .map_err(|fault| fault.or_at(raw.get()))
}

#[derive(Serialize)]
struct ShownTurn {
    row: usize,
    col: usize,
    to: u16,
}

pub(super) fn turns(board: &Board, moves: &[Turn]) -> impl Serialize {
    List(moves.iter().map(|turn| {
        let (row, col) = board.place(turn.peg);
        ShownTurn { row: row + 1, col: col + 1, to: board.degrees(turn.peg, turn.to) }
    }))
}

pub(super) fn write<M: SerializeMap>(
    map: &mut M,
    board: &Board,
    solution: &Solution,
) -> Result<(), M::Error> {
    let mut plan = |start: Option<&Vec<_>>, moves, layout| {
        start.iter().try_for_each(|start| map.serialize_entry("start", &layout_rows(board, start)))?;
        map.serialize_entry("moves", &turns(board, moves))?;
        map.serialize_entry("layout", &layout_rows(board, layout))
    };
    match solution {
        Solution::Plan { moves, layout } => {
            plan(None, moves, layout)?;
            map.serialize_entry("detours", &detours(moves))
        }
        Solution::Pair { start, moves, layout } => plan(Some(start), moves, layout),
        Solution::Farthest { moves, layout, histogram } => {
            plan(None, moves, layout)?;
            map.serialize_entry("histogram", &counts(histogram))
        }
        Solution::Layout(layout) => map.serialize_entry("layout", &layout_rows(board, layout)),
        Solution::Count(count) => map.serialize_entry("count", &count.to_string()),
        Solution::Measures(measures) => {
            let row =
                |row| List((0..board.cols()).map(move |col| measures.each.get(board.peg_at(row, col)?)));
            map.serialize_entry("independent", &measures.independent)?;
            map.serialize_entry("dependents", &measures.dependents)?;
            map.serialize_entry("grid", &List((0..board.rows()).map(row)))
        }
    }
}

pub(super) fn peg([row, col]: [Whole; 2], board: &Board) -> Parsed<usize> {
    let (row, col) = (row.index(board.rows(), "row")?, col.index(board.cols(), "column")?);
    board
        .peg_at(row, col)
        .ok_or_else(|| Fault::new(format!("there is no peg at row {}, column {}", row + 1, col + 1)))
}

pub(super) fn peg_json(board: &Board, peg: usize) -> Value {
    let (row, col) = board.place(peg);
    json!([row + 1, col + 1])
}
