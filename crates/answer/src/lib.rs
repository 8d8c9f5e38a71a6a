//! Answers to trefoil's puzzles, and their check by a puzzle's [`Rules`].
//!
//! This crate knows no puzzle and no solver. Each puzzle has its own type of solution.

mod answer;
mod argument;
mod check;
mod error;
mod primal_dual;
mod rules;
mod stats;
mod status;
mod task;

pub use answer::{AllSolutions, Answer, DIRECT, START};
pub use argument::{Argument, ArgumentKind, Conclusion};
pub use check::check;
pub use error::{InvalidInstance, Violation};
pub use primal_dual::{Gap, PrimalDual};
pub use rules::{Rules, Sense};
pub use stats::{Effort, ModelSize, Stats, TracePoint};
pub use status::{Claim, Evidence, Status};
pub use task::{find_task, wrong_kind};
