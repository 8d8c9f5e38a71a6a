//! 25 Lotus Flowers, Ginkgo and other rotating pieces.
//!
//! ```
//! use trefoil::lotus::{Goal, Lotus};
//! use trefoil::{Solution, Task};
//!
//! let mut lotus = Lotus::classic()?.with_goal(Goal::Reverse)?;
//! assert_eq!(lotus.legal_moves().count(), 2 * lotus.measure().independent as usize);
//!
//! let answer = trefoil::solve(&lotus.instance(Task::Transform)?, &Default::default())?;
//! let Some(Solution::Plan { moves, .. }) = answer.solution() else { panic!() };
//! assert_eq!(moves.len(), 25);
//! moves.into_iter().try_for_each(|turn| lotus.apply(turn))?;
//! assert!(lotus.is_solved());
//! # Ok::<(), trefoil::Error>(())
//! ```

mod position;
mod questions;
pub(crate) mod terms;

pub use position::Lotus;
pub use questions::{Question, questions, report};
pub use terms::{Goal, Lattice, Layout, Measures, Piece, Symmetry, Turn};
