//! Plans for a pair: its reduction to pieces, and the methods that bring a plan and a bound together.

mod construct;
mod improve;
mod piece;
mod planner;
mod ways;
mod window;

pub use construct::longest_construction;
pub use improve::Neighbourhoods;
pub use piece::{Piece, Pieces};
pub use planner::{FIRST_PASSES, Planner};
