//! Pseudo-Boolean proofs in the format of VeriPB (Gocht and Nordström, AAAI 2021). This crate knows no puzzle.
//!
//! A puzzle gives a [`Statement`], which is its rules and nothing more, and a [`Tactic`] that refutes "some solution is
//! better" on a [`Prover`]. All that the tactic does is derived: it defines variables, adds up inequalities, and tells
//! the results to a SAT solver, whose own steps join the proof. A [`Case`] is one such refutation, under some
//! [`Choice`]s. A [`Proof`] is cases that leave out nothing, and [`check`] verifies its two files.

mod check;
mod cores;
mod counter;
mod cube;
mod error;
mod fact;
mod inequality;
mod log;
mod lower;
mod opb;
mod parity;
mod proof;
mod prover;
mod statement;
mod tactic;
mod trace;

pub use check::{CheckError, check};
pub use cores::Search;
pub use counter::Counter;
pub use cube::{Choice, Cube, MAX_CHOICES, uncovered};
pub use error::ProveError;
pub use fact::{Definition, Fact, Pol};
pub use inequality::Inequality;
pub use opb::{MODEL_FILE, Model, PROOF_FILE};
pub use parity::Parity;
pub use proof::{Case, Proof, copy_steps};
pub use prover::Prover;
pub use statement::{Constraint, Cut, Cuts, Statement, unit};
pub use tactic::{Tactic, prove};
