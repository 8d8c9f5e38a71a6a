//! Generating wheels and grids of lights.

use trefoil_control::Control;
use trefoil_flips::generate::{random_start, start_with_moves, worst_start};
use trefoil_flips::rules::Shape;

use super::output::OutputFolder;
use super::request::{Generate, Puzzle};
use crate::error::Error;

pub(super) fn generate(
    request: &Generate,
    folder: &mut OutputFolder<'_>,
    control: &Control,
) -> Result<(), Error> {
    let rows = request.rows.or(request.cols).unwrap_or(5);
    let shape = match request.puzzle {
        Puzzle::Wheel => {
            Shape::Wheel { slices: request.slices.unwrap_or(7), span: request.span.unwrap_or(3) }
        }
        _ => Shape::Grid { rows, cols: request.cols.unwrap_or(rows), wrap: request.wrap },
    };
    shape.validate()?;
    if request.wants_extremal("worst")? {
        let what = ("worst", "A start that needs as many moves as any does.");
        return request.draw_each(folder, control, what, |rng| worst_start(&shape, rng, control));
    }
    match request.moves {
        Some(moves) => {
            let what =
                (&*format!("{moves}-moves"), &*format!("A start whose shortest solution has {moves} moves."));
            request.draw_each(folder, control, what, |rng| {
                start_with_moves(&shape, moves as usize, rng, control)
            })
        }
        None => {
            let what = ("random", "A start drawn uniformly from the solvable ones.");
            request.draw_each(folder, control, what, |rng| random_start(&shape, rng, control))
        }
    }
}
