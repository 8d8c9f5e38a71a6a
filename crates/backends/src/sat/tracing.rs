//! A SAT solver that tells each clause that it derives, and why.

use trefoil_model::{Assignment, Lit};

use crate::Halt;

/// A step of a solver's reasoning. Clauses go by the solver's own numbers.
#[derive(Clone, Copy, Debug)]
pub enum Inference<'a> {
    /// The clause that is being added gets this number.
    Added(i64),
    /// The clause follows by unit propagation on these others, in order.
    Derived(i64, &'a [Lit], &'a [i64]),
    /// The same for the clause that denies some of the assumptions.
    Core(&'a [Lit], &'a [i64]),
    /// The clause will never be needed again.
    Deleted(i64),
}

/// The result of one call of a tracing solver.
#[derive(Debug)]
pub enum Decided {
    /// The clauses and the assumptions hold here.
    Satisfiable(Assignment),
    /// The empty clause or a [core](Inference::Core) has been derived.
    Unsatisfiable,
    /// The conflicts are spent.
    Unknown,
}

/// An incremental SAT solver whose reasoning goes to a listener.
pub trait TracingSolver {
    /// Adds a clause.
    fn add(&mut self, clause: &[Lit]) -> Result<(), Halt>;

    /// Solves under assumptions, within about so many conflicts.
    fn solve(&mut self, assumptions: &[Lit], conflicts: u64) -> Result<Decided, Halt>;

    /// The conflicts so far.
    fn conflicts(&self) -> u64;
}
