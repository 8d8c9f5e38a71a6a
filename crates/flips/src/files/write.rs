//! Writing the keys of the wheel and of lights.

use std::io::{self, Write};

use trefoil_formats::keys::{write_list, write_text};

use super::read::could_be_square;
use super::state::state_text;
use crate::rules::{Flip, Shape, Task};

pub(super) fn keys(out: &mut impl Write, flip: &Flip) -> io::Result<()> {
    let shape = flip.shape();
    let has_start = flip.task() == Task::Solve || flip.start() != flip.goal();
    match *shape {
        Shape::Wheel { slices, span } => {
            writeln!(out, "span = {span}")?;
            if !has_start {
                writeln!(out, "slices = {slices}")?;
            }
        }
        Shape::Grid { rows, cols, wrap } => {
            if wrap {
                writeln!(out, "wrap = true")?;
            }
            if !has_start {
                writeln!(out, "rows = {rows}\ncols = {cols}")?;
            } else if rows == 1 && could_be_square(cols) {
                writeln!(out, "rows = 1")?;
            }
        }
        Shape::General { cells, ref moves } => {
            let from_one =
                |flipped: &Vec<u32>| format!("{:?}", Vec::from_iter(flipped.iter().map(|cell| cell + 1)));
            write_list(out, "flips", moves.iter().map(from_one))?;
            if !has_start {
                writeln!(out, "cells = {cells}")?;
            }
        }
    }
    if has_start {
        write_text(out, "start", &state_text(shape, flip.start()))?;
    }
    if flip.goal().contains(&true) {
        write_text(out, "goal", &state_text(shape, flip.goal()))?;
    }
    Ok(())
}
