//! What a SAT solver must offer, and what it is given to start with.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use trefoil_model::cnf::Cnf;
use trefoil_model::{Assignment, GraphConstraint, Lit};

use super::watchdog::Watchdog;
use crate::BackendError;
use crate::settings::Settings;

/// The result of one call of a SAT solver.
pub(crate) enum Verdict {
    Satisfiable(Assignment),
    /// These assumptions cannot all hold.
    Unsatisfiable(Vec<Lit>),
    /// The budget ran out, or the search was stopped.
    Unknown,
}

/// An incremental SAT solver.
pub(crate) trait Sat {
    fn add(&mut self, clause: &[Lit]);

    /// Solves under assumptions, giving up after about `budget` conflicts or when the search is stopped.
    fn solve(&mut self, assumptions: &[Lit], budget: Option<u64>) -> Result<Verdict, BackendError>;

    /// Makes the next call give up after so many decisions, if the solver can.
    fn limit_decisions(&mut self, _decisions: u16) {}

    /// About how many conflicts there have been, if the solver tells.
    fn conflicts(&self) -> Option<u64>;

    /// Whether a call that runs out of budget keeps what it learnt, so that many short calls are cheap.
    fn resumes(&self) -> bool {
        false
    }

    /// Steers decisions towards an assignment, or with `None` leaves them to the solver again.
    fn prefer(&mut self, _assignment: Option<&Assignment>) {}
}

/// The place of the first clause that some values break. The assumptions come after the clauses.
pub(crate) fn broken_clause(cnf: &Cnf, assumptions: &[Lit], values: &Assignment) -> Option<usize> {
    cnf.clauses.iter().chain(assumptions.chunks(1)).position(|clause| clause.iter().all(|&lit| !values[lit]))
}

/// What a new solver is given.
#[cfg_attr(not(feature = "cadical"), expect(dead_code, reason = "only CaDiCaL propagates graphs"))]
pub(crate) struct Start<'a> {
    /// How many variables a solution gives values for.
    pub variables: usize,
    /// Constraints that are enforced by lazy cuts, and that a solver would do well to propagate itself.
    pub graphs: &'a [&'a GraphConstraint],
    pub cuts: &'a Rc<CutLog>,
    /// A call must return soon after this interrupts it.
    pub watchdog: &'a Rc<Watchdog>,
    pub settings: &'a Settings,
}

/// A new solver, or the refusal of its options.
pub(crate) type Started = Result<Box<dyn Sat>, BackendError>;

/// Where the oracle and a solver's propagator note their cuts.
#[derive(Default)]
pub(crate) struct CutLog {
    pub count: Cell<u64>,
    /// The cuts themselves, if a proof needs them.
    pub kept: Option<RefCell<Vec<Vec<Lit>>>>,
}

impl CutLog {
    pub fn note(&self, cut: &[Lit]) {
        self.count.set(self.count.get() + 1);
        if let Some(kept) = &self.kept {
            kept.borrow_mut().push(cut.to_vec());
        }
    }
}

/// Where a solver has met its conflicts.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// How often it has backtracked.
    pub(crate) backtracks: u64,
    /// By the code of a literal: at how many of those times it was true. One that is always true counts as never.
    pub(crate) counts: Vec<u64>,
}

impl Sample {
    /// The share of the conflicts at which a literal was true, by Laplace's rule, so that it is never 0 or 1.
    pub fn share(&self, lit: Lit) -> f64 {
        let count = self.counts.get(lit.code()).map_or(0, |&count| count.min(self.backtracks));
        (count + 1) as f64 / (self.backtracks + 2) as f64
    }
}
