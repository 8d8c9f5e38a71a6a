//! CaDiCaL, with its reasoning passed on as it goes.

use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer, Status};
use rustc_hash::FxHashSet;
use trefoil_control::Control;
use trefoil_model::Lit;

use super::cadical::configured;
use crate::sat::tracing::{Decided, Inference, TracingSolver};
use crate::sat::watchdog::Watchdog;
use crate::{BackendError, Halt};

/// The memory is looked at after so many clauses.
const CLAUSES_PER_CHECK: usize = 4_096;

pub(crate) fn start(
    listener: impl FnMut(Inference<'_>) + 'static,
    control: &Control,
) -> Result<Box<dyn TracingSolver>, BackendError> {
    let watchdog = Rc::new(Watchdog::new(control));
    let mut solver = configured(&watchdog, control)?;
    solver.set("lucky", 0);
    let tracer = Tracer { listener, clause: Vec::new(), set_aside: FxHashSet::default() };
    solver.connect_proof_tracer1(tracer, true, false);
    Ok(Box::new(Traced { solver, watchdog, clauses: 0 }))
}

struct Traced {
    solver: CaDiCal,
    watchdog: Rc<Watchdog>,
    clauses: usize,
}

impl TracingSolver for Traced {
    fn add(&mut self, clause: &[Lit]) -> Result<(), Halt> {
        self.clauses += 1;
        if self.clauses.is_multiple_of(CLAUSES_PER_CHECK) {
            self.watchdog.admit(0, CLAUSES_PER_CHECK)?;
            self.watchdog.check()?;
        }
        clause.iter().for_each(|lit| self.solver.add(lit.dimacs()));
        self.solver.add(0);
        Ok(())
    }

    fn solve(&mut self, assumptions: &[Lit], conflicts: u64) -> Result<Decided, Halt> {
        self.watchdog.check()?;
        assumptions.iter().for_each(|lit| self.solver.assume(lit.dimacs()));
        self.solver.limit("conflicts", conflicts.try_into().unwrap_or(-1));
        match self.solver.solve() {
            Status::SATISFIABLE => {
                let values = Vec::from_iter((1..=self.solver.vars()).map(|var| self.solver.val(var) > 0));
                Ok(Decided::Satisfiable(values.into()))
            }
            Status::UNSATISFIABLE => {
                // The core is derived only when it is asked for.
                self.solver.conclude();
                Ok(Decided::Unsatisfiable)
            }
            Status::UNKNOWN => self.watchdog.check().map(|()| Decided::Unknown),
        }
    }

    fn conflicts(&self) -> u64 {
        self.solver.get_statistic_value("conflicts").try_into().unwrap_or(0)
    }
}

struct Tracer<L> {
    listener: L,
    clause: Vec<Lit>,
    /// Clauses of eliminated variables. They are reported as deleted, but come back if such a variable is used again.
    set_aside: FxHashSet<i64>,
}

impl<L> Tracer<L> {
    fn convert(&mut self, clause: &[i32]) {
        self.clause.clear();
        self.clause.extend(clause.iter().map(|&number| Lit::from_dimacs(number)));
    }
}

impl<L: FnMut(Inference<'_>)> ProofTracer for Tracer<L> {
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], is_restored: bool) {
        if is_restored {
            self.set_aside.remove(&id);
        } else {
            (self.listener)(Inference::Added(id));
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], antecedents: &[i64]) {
        self.convert(clause);
        (self.listener)(Inference::Derived(id, &self.clause, antecedents));
    }

    fn add_assumption_clause(&mut self, _: i64, clause: &[i32], antecedents: &[i64]) {
        self.convert(clause);
        (self.listener)(Inference::Core(&self.clause, antecedents));
    }

    fn delete_clause(&mut self, id: i64, _: bool, _: &[i32]) {
        if !self.set_aside.contains(&id) {
            (self.listener)(Inference::Deleted(id));
        }
    }

    fn weaken_minus(&mut self, id: i64, _: &[i32]) {
        self.set_aside.insert(id);
    }

    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
