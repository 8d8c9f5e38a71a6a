//! Writing the keys of Lotus.

use std::io::{self, Write};

use trefoil_formats::keys::write_text;

use super::grid::layout_rows;
use crate::rules::{Board, Dir, Goal, Lotus, Require, Task};

pub(super) fn keys(out: &mut impl Write, lotus: &Lotus) -> io::Result<()> {
    let board = lotus.board();
    let grid = |layout: &[Dir]| layout_rows(board, layout).join("\n");
    let uses_start = matches!(lotus.task(), Task::Measure | Task::Transform | Task::Farthest);
    match (!uses_start && lotus.start() == board.diagonal()).then(|| radius(board)).flatten() {
        Some(radius) => writeln!(out, "radius = {radius}")?,
        None => write_text(out, "start", &grid(lotus.start()))?,
    }
    match lotus.goal() {
        Some(Goal::Layout(layout)) => write_text(out, "goal", &grid(layout))?,
        Some(Goal::Reverse) => write_text(out, "goal", "reverse")?,
        Some(Goal::Mirror) => write_text(out, "goal", "mirror")?,
        Some(Goal::Horizontal) => write_text(out, "goal", "horizontal")?,
        Some(Goal::Extremal(task)) => write_text(out, "goal", task.name())?,
        None => {}
    }
    if !lotus.require().is_empty() {
        writeln!(out, "require = {{ {} }}", conditions(lotus.require(), board).join(", "))?;
    }
    Ok(())
}

/// The radius of a board that is a disc.
fn radius(board: &Board) -> Option<u32> {
    // Columns are √3/2 apart, so a disc's width fixes its radius to within one.
    let least = ((board.cols() - 1) as f64 * 3f64.sqrt() / 4.0) as u32;
    (least..=least + 2).find(|&radius| Board::disc(radius).is_ok_and(|disc| disc == *board))
}

fn conditions(require: &Require, board: &Board) -> Vec<String> {
    let mut parts = Vec::new();
    for (key, range) in [("independent", &require.independent), ("dependents", &require.dependents)] {
        parts.extend(range.clone().map(|range| match range.into_inner() {
            (low, high) if low == high => format!("{key} = {low}"),
            (low, high) => format!("{key} = [{low}, {high}]"),
        }));
    }
    if !require.pinned.is_empty() {
        let pins = require.pinned.iter().map(|&(peg, dir)| {
            let (row, col) = board.place(peg);
            [row + 1, col + 1, board.degrees(peg, dir).into()]
        });
        parts.push(format!("pinned = {:?}", Vec::from_iter(pins)));
    }
    parts.extend(require.symmetry.map(|symmetry| format!("symmetry = \"{}\"", symmetry.name())));
    parts
}
