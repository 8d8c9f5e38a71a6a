//! Writing the keys of Lotus and Ginkgo.

use std::io::{self, Write};

use trefoil_formats::keys::{write_list, write_text};

use super::design;
use super::grid::{layout_rows, pattern_rows};
use crate::rules::{Board, Dir, Goal, Lattice, Lotus, Require, Task};

pub(super) fn keys(out: &mut impl Write, lotus: &Lotus) -> io::Result<()> {
    let board = lotus.board();
    let grid = |layout: &[Dir]| layout_rows(board, layout).join("\n");
    let uses_start = matches!(lotus.task(), Task::Measure | Task::Transform | Task::Farthest);
    let is_usual =
        || lotus.locked().is_empty() && board.usual_start().is_ok_and(|usual| usual == lotus.start());
    design::write(out, board.design())?;
    match (!uses_start && is_usual()).then(|| radius(board)).flatten() {
        Some(radius) => writeln!(out, "radius = {radius}")?,
        None => write_text(out, "start", &grid(lotus.start()))?,
    }
    match lotus.goal() {
        Some(Goal::Layout(layout)) => write_text(out, "goal", &grid(layout))?,
        Some(Goal::Pattern(pattern)) => write_text(out, "goal", &pattern_rows(board, pattern).join("\n"))?,
        Some(Goal::Reverse) => write_text(out, "goal", "reverse")?,
        Some(Goal::Mirror) => write_text(out, "goal", "mirror")?,
        Some(Goal::Horizontal) => write_text(out, "goal", "horizontal")?,
        Some(Goal::Extremal(task)) => write_text(out, "goal", task.name())?,
        None => {}
    }
    if !lotus.locked().is_empty() {
        let places = lotus.locked().iter().map(|&peg| board.place(peg));
        write_list(out, "locked", places.map(|(row, col)| format!("[{}, {}]", row + 1, col + 1)))?;
    }
    if !lotus.require().is_empty() {
        writeln!(out, "require = {{ {} }}", conditions(lotus.require(), board).join(", "))?;
    }
    Ok(())
}

/// The radius of a board that is a disc.
fn radius(board: &Board) -> Option<u32> {
    // The honeycomb's columns are √3/2 apart, so a disc's width fixes its radius to within one.
    let least = match board.lattice() {
        Lattice::Honeycomb => ((board.cols() - 1) as f64 * 3f64.sqrt() / 4.0) as u32,
        _ => board.rows() as u32 / 2,
    };
    (least..=least + 2)
        .find(|&radius| Board::disc_of(*board.design(), radius).is_ok_and(|disc| disc == *board))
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
