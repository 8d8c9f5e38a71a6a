//! SAT and ILP solvers behind one interface for trefoil's constraint model.
//!
//! A [`Search`] presolves a model and solves its independent parts on one [`Backend`], at once or step by
//! step in a [`Session`]. This crate knows no puzzle. Each solver is one file under `solvers`.

mod backend;
mod driver;
mod error;
mod ilp;
mod outcome;
pub mod proof;
mod sampler;
mod sat;
mod search;
mod session;
mod settings;
mod solvers;
mod tracker;

pub use backend::Backend;
pub use driver::{Capabilities, Paradigm};
pub use error::{BackendError, Halt};
pub use outcome::{Observer, Outcome};
pub use sampler::Sampler;
pub use sat::solver::Sample;
pub use search::Search;
pub use session::Session;
pub use settings::{SolverOption, Strategy};
pub use solvers::custom::{SatLimits, SatResult, SatSolver};
