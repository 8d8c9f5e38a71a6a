//! Shortest plans on the SAT and ILP backends: solve under small caps on each piece's turns, and raise the
//! caps that the optimum escapes.

mod model;
mod plan;

pub use model::{CHOICES_PER_PIECE, LEAST_CAP};
pub use plan::{Caps, Journey, Target};
