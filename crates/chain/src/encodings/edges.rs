//! What the models of trees and of other graphs share.

use std::borrow::Cow;

use trefoil_control::{TooLarge, ensure_memory};
use trefoil_model::{Lit, Model};

/// The variables and constraints of one vertex or edge.
const BYTES_PER_ELEMENT: u128 = 300;

/// The names of the vertices, and the words that end each variable's meaning.
pub(crate) type Naming<'a> = (&'a dyn Fn(u32) -> Cow<'a, str>, &'a str);

/// A variable that says whether an edge is on a path.
pub(crate) fn edge_variable(model: &mut Model, (name, end): Naming<'_>, [a, b]: [u32; 2]) -> Lit {
    model.named_var(format_args!("edge {} - {} is on a path{end}", name(a), name(b)))
}

/// Refuses a graph whose constraint model would not fit in memory.
pub(crate) fn ensure_model_fits(vertices: usize, edges: usize) -> Result<(), TooLarge> {
    ensure_memory(
        format_args!("the model of {vertices} vertices"),
        BYTES_PER_ELEMENT * (vertices + edges) as u128,
    )
}
