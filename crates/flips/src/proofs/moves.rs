//! The variables that say which moves are made.

use trefoil_gf2::Bits;
use trefoil_model::Lit;
use trefoil_proof::Statement;

use crate::rules::Shape;

/// Each cell or move in a variable's name: its row and column, its vertex's name if all are plain, or its number.
pub(super) fn suffixes(shape: &Shape) -> impl Fn(usize) -> String {
    let is_named = has_names(shape);
    move |index| match shape.layout().map(|layout| layout.place(index)) {
        Some([row, col]) => format!("{}_{}", row + 1, col + 1),
        None if is_named => shape.label(index),
        None => (index + 1).to_string(),
    }
}

fn has_names(shape: &Shape) -> bool {
    matches!(shape, Shape::Graph(graph) if graph.has_plain_names())
}

/// How many cells the moves flip, all together.
pub(super) fn flips(shape: &Shape) -> u128 {
    match shape {
        &Shape::Wheel { slices, span } => slices as u128 * span as u128,
        _ => (0..shape.moves()).map(|index| shape.flipped_by(index).len() as u128).sum(),
    }
}

/// A variable for each move, which is true for those of `made`.
pub(super) fn declare(statement: &mut Statement, shape: &Shape, made: &[u32]) -> Vec<Lit> {
    let (name, pattern, meaning) = match shape {
        &Shape::Wheel { span, .. } => {
            ("turn", "N", format!("the {span} slices from slice N on are turned over"))
        }
        Shape::Grid { .. } | Shape::Board(_) => {
            ("press", "R_C", "the cell in row R and column C is pressed".into())
        }
        Shape::Graph(_) => ("press", "N", "vertex N is pressed".into()),
        Shape::General { .. } => ("move", "N", "move N is made".into()),
    };
    statement
        .explain(format_args!("{name}_{pattern}"), meaning + ". Order does not matter, and twice is never.");
    if matches!(shape, Shape::Graph(_)) && !has_names(shape) {
        (0..shape.cells()).for_each(|cell| {
            statement.explain(format_args!("number {}", cell + 1), shape.describe_cell(cell))
        });
    }
    let suffix = suffixes(shape);
    let made = Bits::from_ones(shape.moves(), made.iter().map(|&index| index as usize));
    (0..shape.moves())
        .map(|index| statement.var(format_args!("{name}_{}", suffix(index)), made.get(index)))
        .collect()
}
