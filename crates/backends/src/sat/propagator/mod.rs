//! The graph constraints inside CaDiCaL's search: a cut as soon as a partial assignment breaks one.

mod acyclicity;
pub(crate) mod census;
mod connectivity;
mod theory;

use std::rc::Rc;

use cadical_sys::ExternalPropagator;
use trefoil_model::{GraphConstraint, GraphKind, Lit};

use super::solver::CutLog;
use acyclicity::Acyclicity;
use connectivity::Connectivity;
use theory::Theory;

/// An edge of one of the constraints.
#[derive(Clone, Copy)]
struct Watch {
    theory: u32,
    edge: u32,
    /// What the literal that is watched says of it.
    is_present: bool,
}

pub(crate) struct Propagator {
    theories: Vec<Box<dyn Theory>>,
    /// The edges of each literal.
    watches: Vec<Vec<Watch>>,
    /// For each decision, how many assignments each theory held.
    levels: Vec<usize>,
    /// What is left to hand over of the last cut.
    pending: Vec<Lit>,
    log: Rc<CutLog>,
}

impl Propagator {
    /// `None` if there is nothing to propagate.
    pub fn new(variables: usize, graphs: &[&GraphConstraint], log: Rc<CutLog>) -> Option<Self> {
        if graphs.is_empty() {
            return None;
        }
        let (mut theories, mut watches) = (Vec::<Box<dyn Theory>>::new(), vec![Vec::new(); 2 * variables]);
        for (theory, graph) in (0..).zip(graphs) {
            let (constraint, signs): (Box<dyn Theory>, &[bool]) = match graph.kind {
                GraphKind::Acyclic => (Box::new(Acyclicity::new(graph)), &[true]),
                GraphKind::Connected { .. } | GraphKind::Circuit => {
                    (Box::new(Connectivity::new(graph)), &[true, false])
                }
            };
            theories.push(constraint);
            for (edge, lit) in (0..).zip(graph.edges.iter().map(|edge| edge.lit)) {
                for &is_present in signs {
                    watches[lit.is(is_present).code()].push(Watch { theory, edge, is_present });
                }
            }
        }
        Some(Self { theories, watches, levels: Vec::new(), pending: Vec::new(), log })
    }

    /// The DIMACS variables whose values the solver must report.
    pub fn observed(&self) -> Vec<i32> {
        let used = self.watches.chunks(2).map(|signs| signs.iter().any(|edges| !edges.is_empty()));
        (1..).zip(used).filter_map(|(var, used)| used.then_some(var)).collect()
    }
}

impl ExternalPropagator for Propagator {
    fn notify_assignment(&mut self, lits: &[i32]) {
        for watch in lits.iter().filter_map(|&lit| self.watches.get(Lit::from_dimacs(lit).code())).flatten() {
            self.theories[watch.theory as usize].assign(watch.edge, watch.is_present);
        }
    }

    fn notify_new_decision_level(&mut self) {
        self.levels.extend(self.theories.iter().map(|theory| theory.assigned()));
    }

    fn notify_backtrack(&mut self, level: usize) {
        let kept = self.levels.len().min(level * self.theories.len());
        self.theories
            .iter_mut()
            .zip(self.levels.drain(kept..))
            .for_each(|(theory, length)| theory.backtrack(length));
    }

    /// Accepts every model: the caller checks it in full, and cuts off whatever was missed here.
    fn cb_check_found_model(&mut self, _model: &[i32]) -> bool {
        true
    }

    fn cb_has_external_clause(&mut self, is_forgettable: &mut bool) -> bool {
        let Some(mut cut) = self.theories.iter_mut().find_map(|theory| theory.cut()) else { return false };
        cut.sort_unstable();
        cut.dedup();
        self.log.note(&cut);
        (self.pending, *is_forgettable) = (cut, true);
        true
    }

    fn cb_add_external_clause_lit(&mut self) -> i32 {
        self.pending.pop().map_or(0, Lit::dimacs)
    }
}
