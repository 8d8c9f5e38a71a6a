//! Counting the literals that are true whenever CaDiCaL backtracks, which it does once for each conflict.

use std::cell::RefCell;
use std::rc::Rc;

use cadical_sys::ExternalPropagator;
use trefoil_model::Lit;

use super::Propagator;
use crate::sat::solver::Sample;

/// It passes everything on to the propagator of the graph constraints, since a solver can have only one.
pub(crate) struct Census {
    graphs: Option<Propagator>,
    sample: Rc<RefCell<Sample>>,
    /// The true literals, each with the number of backtracks before it.
    trail: Vec<(Lit, u64)>,
    /// The length of the trail at each decision.
    levels: Vec<usize>,
    backtracks: u64,
}

impl Census {
    pub fn new(graphs: Option<Propagator>, sample: Rc<RefCell<Sample>>) -> Self {
        Self { graphs, sample, trail: Vec::new(), levels: Vec::new(), backtracks: 0 }
    }
}

impl ExternalPropagator for Census {
    fn notify_assignment(&mut self, lits: &[i32]) {
        self.trail.extend(lits.iter().map(|&lit| (Lit::from_dimacs(lit), self.backtracks)));
        self.graphs.iter_mut().for_each(|graphs| graphs.notify_assignment(lits));
    }

    fn notify_new_decision_level(&mut self) {
        self.levels.push(self.trail.len());
        self.graphs.iter_mut().for_each(Propagator::notify_new_decision_level);
    }

    fn notify_backtrack(&mut self, level: usize) {
        let (mut sample, kept) = (self.sample.borrow_mut(), self.levels.get(level).copied());
        (self.backtracks, sample.backtracks) = (self.backtracks + 1, sample.backtracks + 1);
        self.levels.truncate(level);
        for (lit, since) in self.trail.drain(kept.unwrap_or(self.trail.len())..) {
            sample.counts[lit.code()] += self.backtracks - since;
        }
        self.graphs.iter_mut().for_each(|graphs| graphs.notify_backtrack(level));
    }

    fn cb_check_found_model(&mut self, _model: &[i32]) -> bool {
        true
    }

    fn cb_has_external_clause(&mut self, is_forgettable: &mut bool) -> bool {
        self.graphs.as_mut().is_some_and(|graphs| graphs.cb_has_external_clause(is_forgettable))
    }

    fn cb_add_external_clause_lit(&mut self) -> i32 {
        self.graphs.as_mut().map_or(0, Propagator::cb_add_external_clause_lit)
    }
}
