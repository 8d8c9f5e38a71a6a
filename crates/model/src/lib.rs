//! trefoil's constraint model, with its lowering to CNF and to integer programs.
//!
//! A [`Model`] states clauses, linear constraints, XORs, acyclicity and connectivity over Boolean
//! variables, and an objective. The modules are the steps from there to a solver: [`presolve`] eliminates
//! XORs and splits independent parts, [`cuts`] enforces graph constraints lazily and [`eager`] in full,
//! [`cnf`] and [`ilp`] lower the rest, and [`export`] writes files for other solvers.

mod adder;
pub mod cnf;
mod constraint;
pub mod cuts;
mod cycles;
mod degrees;
pub mod eager;
pub mod export;
pub mod ilp;
pub mod inputs;
mod lit;
mod lowering;
mod model;
mod parity;
pub mod presolve;
mod relaxation;
pub mod tables;
mod union_find;
mod violations;

pub use constraint::{Clauses, Edge, GraphConstraint, GraphKind, Linear, Objective, Sum};
pub use lit::{Assignment, Lit};
pub use lowering::{Acyclicity, Cardinality, Lowering};
pub use model::Model;
pub use relaxation::Relaxation;

/// Why a model could not be lowered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LowerError {
    /// The limit was reached first.
    #[error(transparent)]
    Stopped(#[from] trefoil_control::Stopped),
    /// The lowered form would not fit in memory.
    #[error(transparent)]
    TooLarge(#[from] trefoil_control::TooLarge),
}
