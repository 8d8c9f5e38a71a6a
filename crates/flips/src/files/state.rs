//! The state of a flip puzzle as rows of 0 and 1.

use trefoil_formats::{Parsed, Place, Row, fail, quoted, room};

use crate::rules::Shape;

/// A state as a file gives it: `1` for a cell that is on, with a line for each row of a grid.
pub(crate) fn state_text(shape: &Shape, state: &[bool]) -> String {
    let width = match *shape {
        Shape::Grid { cols, .. } => cols,
        _ => state.len(),
    };
    let mut text = String::with_capacity(state.len());
    for row in state.chunks(width.max(1)) {
        if !text.is_empty() {
            text.push('\n');
        }
        text.extend(row.iter().map(|&on| if on { '1' } else { '0' }));
    }
    text
}

/// Cells in rows, which need not be equally long.
#[derive(Default)]
pub(crate) struct State {
    pub cells: Vec<bool>,
    pub rows: usize,
    /// The length of the first row.
    pub cols: usize,
    /// The first row of another length: its place, number and length.
    uneven: Option<(Place, usize, usize)>,
}

impl State {
    /// Reads rows of `0` and `1`. A `/` also ends a row, as does a space in one line such as `110 011`.
    pub fn parse(rows: &[Row]) -> Parsed<Self> {
        let mut state = Self::default();
        for row in rows {
            room::ensure(state.cells.len() + row.text.len(), 2)?;
            let mut groups = row.text.split_whitespace();
            let first = groups.next().unwrap_or("");
            let grouped = rows.len() == 1
                && first.len() > 1
                && !first.contains([',', ';'])
                && groups.all(|group| group.len() == first.len());
            for part in row.text.split(|c: char| c == '/' || grouped && c.is_whitespace()) {
                state.add_row(part, row.place)?;
            }
        }
        Ok(state)
    }

    fn add_row(&mut self, text: &str, place: Place) -> Parsed<()> {
        let before = self.cells.len();
        for c in text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, ',' | ';' | '_')) {
            if !matches!(c, '0' | '1') {
                let position = self.cells.len() - before + 1;
                fail!(place, "a cell is 0 or 1, but cell {position} here is {}", quoted(&c.to_string()));
            }
            self.cells.push(c == '1');
        }
        let length = self.cells.len() - before;
        if length > 0 {
            self.rows += 1;
            if self.rows == 1 {
                self.cols = length;
            } else if length != self.cols {
                self.uneven.get_or_insert((place, self.rows, length));
            }
        }
        Ok(())
    }

    pub fn require_even(&self) -> Parsed<()> {
        match self.uneven {
            Some((place, row, length)) => {
                fail!(place, "row {row} has {length} cells, but the first row has {}", self.cols)
            }
            None => Ok(()),
        }
    }

    /// The cells, if they are those of `shape`. One long row can stand for a grid.
    pub fn fit(self, shape: &Shape, what: &str, place: Place) -> Parsed<Vec<bool>> {
        if let Shape::Grid { rows, cols, .. } = *shape {
            self.require_even()?;
            if self.rows > 1 && (self.rows, self.cols) != (rows, cols) {
                fail!(
                    place,
                    "the {what} is {} by {}, but the grid is {rows} by {cols}",
                    self.rows,
                    self.cols
                );
            }
        }
        if self.cells.len() != shape.cells() {
            let things = if matches!(shape, Shape::Wheel { .. }) { "slices" } else { "cells" };
            fail!(
                place,
                "the {what} has {} {things}, but the puzzle has {}",
                self.cells.len(),
                shape.cells()
            );
        }
        Ok(self.cells)
    }
}
