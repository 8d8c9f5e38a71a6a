//! Each task as a problem for the engine.

mod census;
mod solve;
mod state_graph;
pub(crate) mod worst;

use trefoil_engine::Verifiable;

use crate::rules::{Flip, Solution, Task};

/// The problem that a flip puzzle poses.
pub fn problem(flip: &Flip) -> Box<dyn Verifiable<Solution> + '_> {
    match flip.task() {
        Task::Solve => Box::new(solve::FewestMoves::new(flip)),
        Task::Worst => Box::new(worst::Worst::new(flip)),
        Task::Census => Box::new(census::Census(flip)),
    }
}
