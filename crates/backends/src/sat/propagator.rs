//! Acyclicity inside CaDiCaL's search: a conflict as soon as the true arcs close a cycle.

use std::rc::Rc;

use cadical_sys::ExternalPropagator;
use trefoil_model::{Edge, GraphConstraint, GraphKind, Lit};

use super::solver::CutLog;

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Acyclicity {
    /// The arcs of all acyclic graphs, their nodes numbered apart.
    arcs: Vec<Edge>,
    /// The arcs that each literal makes present.
    arcs_of: Vec<Vec<u32>>,
    /// The present arcs, in the order of assignment.
    trail: Vec<u32>,
    /// The length of the trail at each decision.
    levels: Vec<usize>,
    /// This much of the trail is known to be acyclic, and is in `outgoing`.
    checked: usize,
    outgoing: Vec<Vec<u32>>,
    reached_by: Vec<u32>,
    queue: Vec<u32>,
    /// What is left to hand over of the last cut.
    pending: Vec<Lit>,
    log: Rc<CutLog>,
}

impl Acyclicity {
    /// `None` if no graph is acyclic.
    pub fn new(variables: usize, graphs: &[GraphConstraint], log: Rc<CutLog>) -> Option<Self> {
        let (mut arcs, mut nodes) = (Vec::new(), 0);
        for graph in graphs.iter().filter(|graph| graph.kind == GraphKind::Acyclic) {
            arcs.extend(graph.edges.iter().map(|arc| Edge {
                from: arc.from + nodes,
                to: arc.to + nodes,
                lit: arc.lit,
            }));
            nodes += graph.nodes as u32;
        }
        if arcs.is_empty() {
            return None;
        }
        let mut arcs_of = vec![Vec::new(); 2 * variables];
        (0..).zip(&arcs).for_each(|(number, arc)| arcs_of[arc.lit.code()].push(number));
        Some(Self {
            arcs,
            arcs_of,
            trail: Vec::new(),
            levels: Vec::new(),
            checked: 0,
            outgoing: vec![Vec::new(); nodes as usize],
            reached_by: vec![UNREACHED; nodes as usize],
            queue: Vec::new(),
            pending: Vec::new(),
            log,
        })
    }

    /// The DIMACS variables whose values the solver must report.
    pub fn observed(&self) -> Vec<i32> {
        let used = self.arcs_of.chunks(2).map(|signs| signs.iter().any(|arcs| !arcs.is_empty()));
        (1..).zip(used).filter_map(|(var, used)| used.then_some(var)).collect()
    }

    /// The clause against a shortest cycle that `closing` makes with the checked arcs.
    fn cycle_through(&mut self, closing: u32) -> Option<Vec<Lit>> {
        let Edge { from: target, to: start, .. } = self.arcs[closing as usize];
        self.reached_by[start as usize] = closing;
        self.queue.push(start);
        let mut next = 0;
        while next < self.queue.len() && self.reached_by[target as usize] == UNREACHED {
            for &arc in &self.outgoing[self.queue[next] as usize] {
                let head = self.arcs[arc as usize].to;
                if self.reached_by[head as usize] == UNREACHED {
                    self.reached_by[head as usize] = arc;
                    self.queue.push(head);
                }
            }
            next += 1;
        }
        let last = Some(self.reached_by[target as usize]).filter(|&arc| arc != UNREACHED);
        let before =
            |&arc: &u32| (arc != closing).then(|| self.reached_by[self.arcs[arc as usize].from as usize]);
        let clause = last.map(|last| {
            std::iter::successors(Some(last), before).map(|arc| !self.arcs[arc as usize].lit).collect()
        });
        self.queue.drain(..).for_each(|node| self.reached_by[node as usize] = UNREACHED);
        clause
    }
}

impl ExternalPropagator for Acyclicity {
    fn notify_assignment(&mut self, lits: &[i32]) {
        for &lit in lits {
            self.trail.extend(self.arcs_of.get(Lit::from_dimacs(lit).code()).into_iter().flatten());
        }
    }

    fn notify_new_decision_level(&mut self) {
        self.levels.push(self.trail.len());
    }

    fn notify_backtrack(&mut self, level: usize) {
        let Some(&length) = self.levels.get(level) else { return };
        while self.checked > length {
            self.checked -= 1;
            self.outgoing[self.arcs[self.trail[self.checked] as usize].from as usize].pop();
        }
        self.trail.truncate(length);
        self.levels.truncate(level);
    }

    /// Accepts every model: the caller checks it in full, and cuts off whatever was missed here.
    fn cb_check_found_model(&mut self, _model: &[i32]) -> bool {
        true
    }

    fn cb_has_external_clause(&mut self, is_forgettable: &mut bool) -> bool {
        while let Some(&arc) = self.trail.get(self.checked) {
            if let Some(mut clause) = self.cycle_through(arc) {
                clause.sort_unstable();
                clause.dedup();
                self.log.note(&clause);
                self.pending = clause;
                *is_forgettable = true;
                return true;
            }
            self.outgoing[self.arcs[arc as usize].from as usize].push(arc);
            self.checked += 1;
        }
        false
    }

    fn cb_add_external_clause_lit(&mut self) -> i32 {
        self.pending.pop().map_or(0, Lit::dimacs)
    }
}
