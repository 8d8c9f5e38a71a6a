//! The portfolio and the incumbent under every puzzle. This crate knows no puzzle.
//!
//! A task is a [`Problem`]: it may reduce itself to parts, it can be encoded for a backend, and it has
//! [`Method`]s of its own. A [`Portfolio`] picks the methods that its [`Route`] allows, and gives them turns
//! on growing [`Budget`]s. No method returns an answer: each posts to the [`Incumbent`], so that the best
//! answer so far is at hand however the search ends.

mod backend_method;
mod budget;
mod classes;
mod cross_check;
mod encoding;
mod error;
mod incumbent;
mod listing;
mod method;
mod part;
mod portfolio;
mod problem;
mod provenance;
mod reporter;
mod scheduler;
mod solve;
mod split;
mod store;
mod verify;

pub use budget::{Budget, Patience, Schedule};
pub use classes::Classes;
pub use cross_check::CrossCheck;
pub use encoding::{Encoding, Purpose, Request};
pub use error::SolveError;
pub use incumbent::Incumbent;
pub use listing::Listing;
pub use method::{Member, Method, Role, Step};
pub use part::Confined;
pub use portfolio::{Portfolio, Route, Tuning};
pub use problem::{Problem, Reduction, Verifiable, Visit, Witness, cached};
pub use provenance::Provenance;
pub use reporter::Listeners;
pub use trefoil_backends::{Paradigm, Strategy};
