//! What the moves of a puzzle flip, where its picture alone does not tell.

use trefoil_draw::svg::{Figure, Type};

use super::cells::{self, MOST_TILES};
use crate::rules::Shape;

/// The most moves that are shown, and the most cells of each that are named.
const MOST_MOVES: usize = 200;
const MOST_NAMED: usize = 40;
/// The most tiles of all the diagrams together. Beyond that, the cells are named.
const MOST_DRAWN: usize = 4 * MOST_TILES;

/// For a general puzzle, the moves of its solution, or else all its moves. For a board, the press nearest its middle.
pub(super) fn of(shape: &Shape, made: &[u32], width: f64) -> Option<Figure> {
    match shape {
        Shape::Board(_) if !cells::is_bitmap(shape) => {
            let layout = shape.layout()?;
            let aside = |&cell: &usize| {
                let [row, col] = layout.place(cell);
                (2 * row + 1).abs_diff(layout.rows) + (2 * col + 1).abs_diff(layout.cols)
            };
            let middle = (0..shape.cells()).min_by_key(aside)?;
            Some(diagram(shape, middle, &[middle as u32], 140.0).headed("What a press flips"))
        }
        Shape::General { moves, .. } if !moves.is_empty() => {
            let (count, what) = if made.is_empty() {
                (moves.len(), "each move")
            } else {
                (made.len(), "each move of the solution")
            };
            let shown = (0..count.min(MOST_MOVES)).map(|at| made.get(at).map_or(at, |&index| index as usize));
            let figure = if count.min(MOST_MOVES) * shape.cells() <= MOST_DRAWN && !cells::is_bitmap(shape) {
                let captioned = |index| {
                    diagram(shape, index, &[], 110.0)
                        .captioned(50.0, &[(Type::Note, &format!("move {}", index + 1))])
                };
                Figure::flow(shown.map(captioned), width, 14.0, 10.0)
            } else {
                Figure::column(
                    shown.map(|index| Figure::paragraph(&named(index, &moves[index]), Type::Note, width)),
                    1.0,
                )
            };
            let more = (count > MOST_MOVES)
                .then(|| Figure::paragraph(&format!("And {} more.", count - MOST_MOVES), Type::Note, width));
            Some(Figure::column([figure].into_iter().chain(more), 6.0).headed(&format!("What {what} flips")))
        }
        _ => None,
    }
}

/// The cells of one move lit, no larger than `side`.
fn diagram(shape: &Shape, index: usize, dotted: &[u32], side: f64) -> Figure {
    let mut flipped = vec![false; shape.cells()];
    shape.flipped_by(index).into_iter().for_each(|cell| flipped[cell as usize] = true);
    let figure = cells::Painter::new(shape).state(&flipped, dotted, None);
    let scale = (side / figure.width.max(figure.height)).min(0.5);
    figure.scaled(scale)
}

fn named(index: usize, flipped: &[u32]) -> String {
    let cells = Vec::from_iter(flipped.iter().take(MOST_NAMED).map(|cell| (cell + 1).to_string()));
    let more = if flipped.len() > MOST_NAMED { ", …" } else { "" };
    format!(
        "Move {}: {}{more}",
        index + 1,
        if cells.is_empty() { "nothing".into() } else { cells.join(", ") }
    )
}
