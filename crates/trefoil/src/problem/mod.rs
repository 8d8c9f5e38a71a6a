//! A puzzle of your own on trefoil's engine.
//!
//! State it as a [`Problem`]: its rules, a constraint model, and any methods of its own. It then gets every backend and
//! the portfolio, the replay of each solution, listings, exports and certificates, under the same [`Options`](crate::Options).
//!
//! ```
#![doc = include_str!("../../examples/queens.rs")]
//! ```

mod adapter;
mod answer;
mod definition;
mod run;

pub use answer::Answer;
pub use definition::{Encoding, Incumbent, Method, Problem, Step};
pub use run::{Solving, check, export, import, solve};
