//! Covering a directed graph with paths: a largest matching of arcs, with its cycles worked into the paths.

mod exchange;

use petgraph::unionfind::UnionFind;
use trefoil_control::Control;
use trefoil_engine::{Budget, SolveError};
use trefoil_graph_io::Digraph;
use trefoil_matching::Matching;

use super::cover::part::NONE;
use crate::rules::Solution;

/// The passes in search of cycles to work in. Each can open the way for more, but later ones find little.
const MAX_PASSES: usize = 16;

/// One step of [`Successors::exchange`].
pub(crate) const EXCHANGE_STEP: Budget = Budget::nanos(16);

/// Arcs, of which each vertex has at most one in and one out.
#[derive(Clone)]
pub(crate) struct Successors {
    next: Vec<u32>,
    previous: Vec<u32>,
}

/// The most arcs that such a set can have.
pub(crate) fn largest_matching(graph: &Digraph, control: &Control) -> Result<Matching, SolveError> {
    Ok(Matching::new([&vec![1; graph.vertex_count()]; 2])?.maximised(graph, control)?)
}

impl Successors {
    /// Takes each arc in turn that fits.
    pub fn new(vertices: usize, arcs: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut chosen = Self { next: vec![NONE; vertices], previous: vec![NONE; vertices] };
        for [tail, head] in arcs {
            if chosen.next[tail as usize] == NONE && chosen.previous[head as usize] == NONE {
                chosen.link(tail, head);
            }
        }
        chosen
    }

    pub fn has(&self, [tail, head]: [u32; 2]) -> bool {
        self.next[tail as usize] == head
    }

    /// The vertices from this one on. On a cycle they never end.
    fn walk(&self, first: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(first), |&at| Some(self.next[at as usize]).filter(|&next| next != NONE))
    }

    /// Either may be `NONE`, which leaves the other an end.
    fn link(&mut self, tail: u32, head: u32) {
        self.next.get_mut(tail as usize).into_iter().for_each(|next| *next = head);
        self.previous.get_mut(head as usize).into_iter().for_each(|previous| *previous = tail);
    }

    /// Joins each cycle to another or to a path where an exchange of arcs can, with no loss of arcs.
    pub fn merge_cycles(&mut self, graph: &Digraph) {
        let (mut pieces, mut is_cycle) =
            (UnionFind::<u32>::new(self.next.len()), vec![false; self.next.len()]);
        let closing: Vec<u32> = (0..)
            .zip(&self.next)
            .filter(|&(tail, &head)| head != NONE && !pieces.union(tail, head))
            .map(|(tail, _)| tail)
            .collect();
        closing.iter().for_each(|&tail| is_cycle[pieces.find_mut(tail) as usize] = true);
        let mut merged = !closing.is_empty();
        for _ in 0..MAX_PASSES {
            if !std::mem::take(&mut merged) {
                return;
            }
            for [tail, head] in graph.arcs() {
                let [a, b] = [tail, head].map(|end| pieces.find_mut(end) as usize);
                let (before, after) = (self.previous[head as usize], self.next[tail as usize]);
                let fits = || {
                    before == NONE || after == NONE || graph.successors(before).binary_search(&after).is_ok()
                };
                if a != b && (is_cycle[a] || is_cycle[b]) && fits() {
                    self.link(tail, head);
                    self.link(before, after);
                    pieces.union(tail, head);
                    is_cycle[pieces.find_mut(tail) as usize] = is_cycle[a] && is_cycle[b];
                    merged = true;
                }
            }
        }
    }

    /// The paths, with each cycle cut open, and then with every further arc that joins two of them.
    pub fn cover(&self, graph: &Digraph) -> Solution {
        let (mut pieces, mut paths) =
            (UnionFind::<u32>::new(self.next.len()), Self::new(self.next.len(), []));
        let own = (0..).zip(&self.next).filter(|&(_, &head)| head != NONE).map(|(tail, &head)| [tail, head]);
        for [tail, head] in own.chain(graph.arcs()) {
            if paths.next[tail as usize] == NONE
                && paths.previous[head as usize] == NONE
                && pieces.union(tail, head)
            {
                paths.link(tail, head);
            }
        }
        let from = |first| paths.walk(first).collect();
        Solution::Paths(
            graph.vertices().filter(|&first| paths.previous[first as usize] == NONE).map(from).collect(),
        )
    }
}
