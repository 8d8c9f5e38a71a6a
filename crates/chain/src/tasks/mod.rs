//! Each task as a problem for the engine.

mod cover;
mod cross_check;
mod part;
mod tree;

use trefoil_engine::Verifiable;

use crate::rules::{Chain, Solution};

/// The problem that a chain or a graph poses.
pub fn problem(chain: &Chain) -> Box<dyn Verifiable<Solution> + '_> {
    match tree::TreeCover::new(chain) {
        Some(tree) => Box::new(tree),
        None => Box::new(cover::GraphCover(chain)),
    }
}
