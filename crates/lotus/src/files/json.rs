//! Solutions as JSON, in degrees and with rows and columns counted from 1.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use trefoil_formats::json::{
    List, count, counts, each, histogram, index, integer, needed, rows, solution_keys, typed,
};
use trefoil_formats::{Fault, Parsed};

use super::grid::{Drawing, direction, layout_rows};
use crate::rules::{Board, Dir, Layout, Lotus, Measures, Solution, Task, Turn};

/// The keys that any task's solution can have.
#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    start: Option<&'a RawValue>,
    count: Option<&'a RawValue>,
    histogram: Option<&'a RawValue>,
    independent: Option<&'a RawValue>,
    dependents: Option<&'a RawValue>,
    grid: Option<&'a RawValue>,
    layout: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct TurnKeys<'a> {
    #[serde(borrow)]
    row: &'a RawValue,
    col: &'a RawValue,
    to: &'a RawValue,
}

pub(super) fn read(raw: &RawValue, lotus: &Lotus) -> Parsed<Solution> {
    solution_keys::<Keys>(raw)?.solution(lotus)
}

impl Keys<'_> {
    fn solution(&self, lotus: &Lotus) -> Parsed<Solution> {
        let board = lotus.board();
        Ok(match lotus.task() {
            Task::Measure => Solution::Measures(self.measures(lotus)?),
            Task::Count => Solution::Count(count(needed(self.count, "count")?, board.len())?),
            Task::Transform => {
                let (moves, layout) = self.plan(board, lotus.start())?;
                Solution::Plan { moves, layout }
            }
            Task::Farthest => {
                let (moves, layout) = self.plan(board, lotus.start())?;
                Solution::Farthest {
                    moves,
                    layout,
                    histogram: histogram(needed(self.histogram, "histogram")?, board.len())?,
                }
            }
            Task::MostWork => {
                let start = layout(needed(self.start, "start")?, board, "`start`")?;
                let (moves, layout) = self.plan(board, &start)?;
                Solution::Pair { start, moves, layout }
            }
            _ => Solution::Layout(layout(needed(self.layout, "layout")?, board, "`layout`")?),
        })
    }

    /// The moves, and the layout that the answer says they reach, or else the one that they would.
    fn plan(&self, board: &Board, start: &[Dir]) -> Parsed<(Vec<Turn>, Layout)> {
        let moves = each(needed(self.moves, "moves")?, "move", |raw| {
            let TurnKeys { row, col, to } = typed(raw, "`row`, `col` and `to`")?;
            let peg = peg([row, col], board)?;
            Ok(Turn { peg, to: direction(board, peg, integer(to)?)? })
        })?;
        let mut reached = start.to_vec();
        moves.iter().for_each(|turn| reached[turn.peg] = turn.to);
        Ok((moves, self.layout.map_or(Ok(reached), |raw| layout(raw, board, "`layout`"))?))
    }

    fn measures(&self, lotus: &Lotus) -> Parsed<Measures> {
        let flowers = |raw| typed::<u32>(raw, "a number of flowers");
        let each = match self.grid {
            Some(grid) => typed::<Vec<Vec<Option<u32>>>>(grid, "rows of numbers and nulls")?
                .into_iter()
                .flatten()
                .flatten()
                .collect(),
            None => lotus.board().measure(lotus.start())?.each,
        };
        Ok(Measures {
            independent: flowers(needed(self.independent, "independent")?)?,
            dependents: flowers(needed(self.dependents, "dependents")?)?,
            each,
        })
    }
}

fn layout(raw: &RawValue, board: &Board, what: &str) -> Parsed<Layout> {
    Drawing::parse(&rows(raw)?)
        .and_then(|drawing| drawing.on(board, what))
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
        Solution::Plan { moves, layout } => plan(None, moves, layout),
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

pub(super) fn peg([row, col]: [&RawValue; 2], board: &Board) -> Parsed<usize> {
    let (row, col) = (index(row, board.rows(), "row")?, index(col, board.cols(), "column")?);
    board
        .peg_at(row, col)
        .ok_or_else(|| Fault::new(format!("there is no peg at row {}, column {}", row + 1, col + 1)))
}

pub(super) fn peg_json(board: &Board, peg: usize) -> Value {
    let (row, col) = board.place(peg);
    json!([row + 1, col + 1])
}
