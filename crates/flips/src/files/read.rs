//! The keys of the wheel and of lights.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_formats::keys::{At, Grid, Keys, Switch, Whole};
use trefoil_formats::{Fault, Notes, Parsed, Place, fail, room};

use super::state::State;
use crate::rules::{Flip, Shape, Task};

/// The wheel.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Wheel {
    /// The slices that one move turns.
    #[schemars(range(min = 1))]
    span: At<Whole>,
    /// 0 or 1 for each slice.
    start: Option<Grid>,
    /// As `start`; all 0 by default.
    goal: Option<Grid>,
    /// Instead of `start`, for worst and census.
    #[schemars(range(min = 1))]
    slices: Option<At<Whole>>,
}

/// Lights Out, or any flip puzzle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Lights {
    /// 0 or 1 for each cell: a string with a line for each row, a list of cells, or a list of rows.
    start: Option<Grid>,
    /// As `start`; all 0 by default.
    goal: Option<Grid>,
    /// Whether the grid is a torus.
    wrap: Option<At<Switch>>,
    /// With `cols`, instead of `start`, for worst and census; or where the rows of a one-line `start` end.
    #[schemars(range(min = 1))]
    rows: Option<At<Whole>>,
    #[schemars(range(min = 1))]
    cols: Option<At<Whole>>,
    /// Instead of a grid: the cells, from 1, that each move flips.
    flips: Option<At<Vec<Vec<At<Whole>>>>>,
    /// With `flips`, instead of `start`.
    #[schemars(range(min = 1))]
    cells: Option<At<Whole>>,
}

/// The start and the goal, as far as the file gives them.
struct States([Option<(State, Place)>; 2]);

impl States {
    fn read(grids: [&Option<Grid>; 2], notes: &mut Notes) -> Parsed<Self> {
        let mut read = |grid: &Grid, key| {
            let state = State::parse(&grid.rows()?)?;
            if state.cells.is_empty() {
                fail!(grid, "`{key}` is empty; write a 0 or a 1 for each cell");
            }
            state.note(key, notes);
            Ok((state, grid.place))
        };
        let start = grids[0].as_ref().map(|grid| read(grid, "start")).transpose()?;
        Ok(Self([start, grids[1].as_ref().map(|grid| read(grid, "goal")).transpose()?]))
    }

    /// The state that implies the size.
    fn first(&self) -> Option<&State> {
        self.0.iter().flatten().map(|(state, _)| state).next()
    }

    /// `sized_by` is to blame for a shape that cannot be.
    fn into_flip(self, shape: Shape, sized_by: Option<Place>, task: Option<&str>) -> Parsed<Flip> {
        let place = sized_by.or(self.0.iter().flatten().map(|&(_, place)| place).next());
        let fits = shape.validate().map_err(Fault::from).and_then(|()| room::ensure(shape.cells(), 2));
        fits.map_err(|fault| Fault { place, ..fault })?;
        let fit = |given: Option<(State, Place)>, key| {
            given.map(|(state, place)| state.fit(&shape, key, place)).transpose()
        };
        let [start, goal] = self.0;
        let (start, goal) = (fit(start, "start")?, fit(goal, "goal")?);
        Ok(Flip::new(shape, start, goal, task.map_or(Ok(Task::Solve), Task::named)?)?)
    }
}

fn number(key: &Option<At<Whole>>) -> Option<usize> {
    key.as_ref().map(|number| number.get())
}

fn place<T>(key: &Option<At<T>>) -> Option<Place> {
    key.as_ref().map(Place::from)
}

pub(super) fn wheel(keys: Keys, task: Option<&str>, notes: &mut Notes) -> Parsed<Flip> {
    let keys: Wheel = keys.read()?;
    let states = States::read([&keys.start, &keys.goal], notes)?;
    let slices = number(&keys.slices).or(states.first().map(|state| state.cells.len()));
    let slices = slices.ok_or_else(|| Fault::new("a wheel needs a `start`, or a number of `slices`"))?;
    let span = keys.span.get();
    let sized_by =
        if (1..=slices).contains(&span) || slices == 0 { place(&keys.slices) } else { Some(keys.span.place) };
    states.into_flip(Shape::Wheel { slices, span }, sized_by, task)
}

pub(super) fn lights(keys: Keys, task: Option<&str>, notes: &mut Notes) -> Parsed<Flip> {
    let keys: Lights = keys.read()?;
    let states = States::read([&keys.start, &keys.goal], notes)?;
    if let Some(flips) = &keys.flips {
        if let Some(place) = place(&keys.wrap).or(place(&keys.rows)).or(place(&keys.cols)) {
            fail!(place, "this key describes a grid, and cannot go with `flips`");
        }
        let shape = general(flips, number(&keys.cells).or(states.first().map(|state| state.cells.len())))?;
        return states.into_flip(shape, Some(flips.place), task);
    }
    if let Some(cells) = &keys.cells {
        fail!(cells, "`cells` goes with `flips`; a grid has `rows` and `cols`");
    }
    let (rows, cols) = match (number(&keys.rows), number(&keys.cols), states.first()) {
        (Some(rows), Some(cols), _) => (rows, cols),
        (Some(rows), None, Some(state)) if state.rows == 1 => (rows, state.cols.div_ceil(rows.max(1))),
        (None, Some(cols), Some(state)) if state.rows == 1 => (state.cols.div_ceil(cols.max(1)), cols),
        (None, None, Some(&State { rows: 1, cols, .. })) if could_be_square(cols) => {
            let side = cols.isqrt();
            notes.add(format!(
                "read the grid as one row of {cols} cells; `rows = {side}` makes it {side} by {side}"
            ));
            (1, cols)
        }
        (rows, cols, Some(state)) => (rows.unwrap_or(state.rows), cols.unwrap_or(state.cols)),
        (.., None) => return Err(Fault::new("lights need a `start`, or both `rows` and `cols`")),
    };
    let wrap = keys.wrap.is_some_and(|wrap| wrap.value.0);
    states.into_flip(Shape::Grid { rows, cols, wrap }, place(&keys.rows).or(place(&keys.cols)), task)
}

/// Whether one row of so many cells might be meant as a square.
pub(super) fn could_be_square(cells: usize) -> bool {
    cells > 1 && cells.isqrt().pow(2) == cells
}

fn general(flips: &[Vec<At<Whole>>], stated: Option<usize>) -> Parsed<Shape> {
    let cells = stated.unwrap_or_else(|| flips.iter().flatten().map(|cell| cell.get()).max().unwrap_or(0));
    let index = |cell: &At<Whole>| match cell.get() {
        0 => fail!(cell, "cells count from 1, so there is no cell 0"),
        number if number > cells => {
            fail!(cell, "this move flips cell {number}, but there are only {cells} cells")
        }
        number => Ok(number as u32 - 1),
    };
    let moves = flips.iter().map(|flip| flip.iter().map(index).collect()).collect::<Parsed<_>>()?;
    Ok(Shape::General { cells, moves })
}
