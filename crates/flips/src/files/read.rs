//! The keys of the wheel and of lights.

use trefoil_formats::room::{self, Meter};
use trefoil_formats::toml::{Table, Value};
use trefoil_formats::{Fault, Parsed, fail};

use super::state::State;
use crate::rules::{Flip, Shape, Task};

/// The start and the goal, as far as the file gives them.
struct States<'a>([Option<(State, Value<'a>)>; 2]);

impl<'a> States<'a> {
    const KEYS: [&'static str; 2] = ["start", "goal"];

    fn read(table: &Table<'a>) -> Parsed<Self> {
        let [start, goal] = Self::KEYS.map(|key| {
            let Some(value) = table.get(key) else { return Ok(None) };
            let state = State::parse(&value.rows(&format!("`{key}`"))?)?;
            if state.cells.is_empty() {
                fail!(value, "`{key}` is empty; write a 0 or a 1 for each cell");
            }
            Ok(Some((state, value)))
        });
        Ok(Self([start?, goal?]))
    }

    /// The state that implies the size.
    fn first(&self) -> Option<&State> {
        self.0.iter().flatten().map(|(state, _)| state).next()
    }

    /// `sized_by` are the keys to blame for a shape that cannot be.
    fn into_flip(self, table: &Table, shape: Shape, sized_by: &[&str], task: Option<&str>) -> Parsed<Flip> {
        shape.validate().map_err(|error| table.blame(error, sized_by))?;
        room::ensure(shape.cells(), 2).map_err(|fault| table.blame(fault, sized_by))?;
        let fit = |given: Option<(State, Value)>, key| {
            given.map(|(state, value)| state.fit(&shape, key, value.into())).transpose()
        };
        let [start, goal] = self.0;
        let (start, goal) = (fit(start, "start")?, fit(goal, "goal")?);
        task.map_or(Ok(Task::Solve), Task::named)
            .and_then(|task| Flip::new(shape, start, goal, task))
            .map_err(|error| table.blame(error, &["task", "puzzle"]))
    }
}

fn missing(table: &Table, cause: &str) -> Fault {
    table.blame(Fault::new(cause), &["puzzle"])
}

pub(super) fn wheel(table: &Table, task: Option<&str>) -> Parsed<Flip> {
    let states = States::read(table)?;
    let slices = table.number("slices")?.or(states.first().map(|state| state.cells.len()));
    let slices = slices.ok_or_else(|| missing(table, "a wheel needs a `start`, or a number of `slices`"))?;
    let span = table.number("span")?;
    let span =
        span.ok_or_else(|| missing(table, "a wheel needs a `span`: the slices that one move turns"))?;
    let sized_by =
        if (1..=slices).contains(&span) || slices == 0 { ["slices", "start"] } else { ["span"; 2] };
    states.into_flip(table, Shape::Wheel { slices, span }, &sized_by, task)
}

pub(super) fn lights(table: &Table, task: Option<&str>) -> Parsed<Flip> {
    let states = States::read(table)?;
    if let Some(flips) = table.get("flips") {
        let shape = general(table, flips, states.first())?;
        return states.into_flip(table, shape, &["flips"], task);
    }
    if let Some(cells) = table.get("cells") {
        fail!(cells, "`cells` goes with `flips`; a grid has `rows` and `cols`");
    }
    let wrap = table.get("wrap").map(|wrap| wrap.boolean("`wrap`")).transpose()?.unwrap_or(false);
    let (rows, cols) = match (table.number("rows")?, table.number("cols")?, states.first()) {
        (Some(rows), Some(cols), _) => (rows, cols),
        (Some(rows), None, Some(state)) if state.rows == 1 => (rows, state.cols.div_ceil(rows.max(1))),
        (None, Some(cols), Some(state)) if state.rows == 1 => (state.cols.div_ceil(cols.max(1)), cols),
        (rows, cols, Some(state)) => (rows.unwrap_or(state.rows), cols.unwrap_or(state.cols)),
        (.., None) => return Err(missing(table, "lights need a `start`, or both `rows` and `cols`")),
    };
    states.into_flip(table, Shape::Grid { rows, cols, wrap }, &["rows", "cols", "start"], task)
}

fn general(table: &Table, flips: Value, state: Option<&State>) -> Parsed<Shape> {
    for key in ["wrap", "rows", "cols"] {
        if let Some(value) = table.get(key) {
            fail!(value, "`{key}` describes a grid, and cannot go with `flips`");
        }
    }
    let stated = table.number("cells")?.or(state.map(|state| state.cells.len()));
    let (mut moves, mut meter, mut highest) = (Vec::new(), Meter::default(), 0);
    for flip in flips.list("`flips`")? {
        let mut cells = Vec::new();
        for item in flip.list("each of `flips`")? {
            let cell = item.number("a cell")? as usize;
            if cell == 0 {
                fail!(item, "cells count from 1, so there is no cell 0");
            } else if let Some(count) = stated.filter(|&count| cell > count) {
                fail!(item, "move {} flips cell {cell}, but there are only {count} cells", moves.len() + 1);
            }
            highest = highest.max(cell);
            room::push(&mut cells, cell as u32 - 1)?;
        }
        meter.spend(32 + 16 * cells.len())?;
        room::push(&mut moves, cells)?;
    }
    Ok(Shape::General { cells: stated.unwrap_or(highest), moves })
}
