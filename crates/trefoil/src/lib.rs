//! Proven answers to the wheel, 25 Lotus Flowers and Bob's chain, on SAT and ILP backends.
//!
//! [`solve`] answers an [`Instance`], and replays the answer by the rules before it returns it.
//!
//! ```
//! use trefoil::flips::Flips;
//! use trefoil::{Options, Solution, Status, Task};
//!
//! let mut wheel = Flips::wheel(7, 3)?.with_lit([0])?;
//! let answer = trefoil::solve(&wheel.instance(Task::Solve)?, &Options::new())?;
//! assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(5)));
//!
//! if let Some(Solution::Presses(moves)) = answer.solution() {
//!     moves.into_iter().try_for_each(|first_slice| wheel.apply(first_slice))?;
//! }
//! assert!(wheel.is_solved());
//! # Ok::<(), trefoil::Error>(())
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | build a puzzle, and play it | [`flips`], [`lotus`], [`chain`] |
//! | read one, or make new ones | [`Reader`], [`examples`], [`generate`] |
//! | follow a search, or go on from an answer | [`Solving`] |
//! | go through all the optimal solutions | [`optima`] |
//! | certify an answer, or check one | [`Options::certificate`], [`check`], [`StoredAnswer`] |
//! | share a search among many machines | [`job`] |
//! | use another solver | [`export`], [`import`], [`Backend::external`], [`solver`] |
//! | draw | [`draw`] |
//! | solve a puzzle of your own | [`problem`], [`model`] |
//!
//! Cells, moves, rows, columns and vertices count from 0 here. Files, JSON and messages count from 1.
//!
//! The features `cadical`, `render` (PNG and PDF) and `cli` are on by default, and `highs` is not. With none, this is
//! pure Rust. The items are the same in every build, and what a build lacks is refused when it is asked for.
//!
//! This crate is the stable interface. The `trefoil-*` crates behind it, and the items hidden from these
//! pages, are internal and may change in any release.

// The command line names this crate as any other program does.
#[cfg(feature = "cli")]
extern crate self as trefoil;

pub mod chain;
pub mod draw;
pub mod examples;
pub mod files;
pub mod flips;
pub mod generate;
pub mod job;
pub mod lotus;
pub mod problem;
pub mod schema;
pub mod system;

mod answer;
mod audit;
mod certificate;
#[cfg(feature = "cli")]
mod cli;
mod digest;
mod erased;
mod error;
mod exchange;
mod export;
mod instance;
mod kind;
mod optima;
mod options;
mod parts;
mod pipeline;
mod posed;
mod puzzles;
mod read;
mod serialize;
mod solution;
mod solved;
mod solving;
mod stats;
mod stored;
mod task;

pub use answer::{Answer, Origin};
pub use certificate::holds_certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run_command_line, run_hosted_command_line};
pub use error::{Error, ErrorKind};
pub use exchange::Export;
pub use export::{export, import};
pub use instance::Instance;
pub use num_bigint::BigUint;
pub use optima::{Optima, optima};
pub use options::{Options, ProofFormat};
pub use read::{Batch, Document, Entry, Reader, Setting, Stream};
pub use solution::Solution;
pub use solving::{Solving, solve};
pub use stats::Stats;
pub use stored::{StoredAnswer, check};
pub use task::Task;
pub use trefoil_answer::{Claim, Evidence, Sense, Status};
pub use trefoil_backends::{Backend, SolverOption};
pub use trefoil_chain::rules::Rule;
pub use trefoil_control::{Control, Progress};
pub use trefoil_engine::Route;
pub use trefoil_formats::{BadValue, Format};
pub use trefoil_model::export::FileFormat as ModelFormat;

/// For the tests and the fuzzers, which look inside instances.
#[doc(hidden)]
pub mod internal {
    pub use crate::erased::{AnyInstance, Shared, erase};
    pub use crate::read::{asked_by, dialects, read, sketch};
    pub use crate::solution::Typed;
}

/// The constraint model, which every backend solves. To have its answers replayed and certified, make it a
/// [`Problem`](problem::Problem).
///
/// ```
/// use trefoil::Backend;
/// use trefoil::model::{Model, Search};
///
/// let mut model = Model::new();
/// let [a, b, c] = [model.var(), model.var(), model.var()];
/// model.xor([a, b, c], false);
/// model.maximize([(2, a), (3, b), (4, c)], 0);
/// assert_eq!(Search::new(Backend::Microlp).solve(&model)?.value(), Some(7));
/// # Ok::<(), trefoil::model::BackendError>(())
/// ```
pub mod model {
    pub use trefoil_backends::{BackendError, Outcome, Search, Strategy};
    pub use trefoil_model::{Acyclicity, Assignment, Cardinality, Lit, Model};
}

/// A SAT solver of your own as a [backend](Backend::custom).
///
/// ```
#[doc = include_str!("../examples/own_solver.rs")]
/// ```
pub mod solver {
    pub use trefoil_backends::{BackendError, SatLimits, SatResult, SatSolver};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
