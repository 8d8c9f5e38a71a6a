//! What a graph constraint means: the cycles, or the cuts, that show it broken.

use crate::union_find::UnionFind;
use crate::{Assignment, Edge, GraphConstraint, GraphKind, Lit, cycles};

impl GraphConstraint {
    pub(crate) fn holds(&self, assignment: &Assignment) -> bool {
        self.broken(|edge| assignment[edge.lit]).is_empty()
    }

    /// Sets of edges that show the constraint broken: cycles, or the absent edges that leave a piece.
    pub(crate) fn broken(&self, present: impl Fn(&Edge) -> bool) -> Vec<Vec<usize>> {
        if self.kind == GraphKind::Acyclic {
            return cycles::find(self, present);
        }
        let mut pieces = UnionFind::new(self.nodes);
        self.edges
            .iter()
            .filter(|edge| present(edge))
            .for_each(|edge| pieces.join(edge.from as usize, edge.to as usize));
        let mut leaving = vec![Vec::new(); self.nodes];
        for (number, edge) in self.edges.iter().enumerate() {
            let (a, b) = (pieces.find(edge.from as usize), pieces.find(edge.to as usize));
            if a != b {
                leaving[a].push(number);
                leaving[b].push(number);
            }
        }
        let mut cuts: Vec<_> = leaving
            .into_iter()
            .enumerate()
            .filter(|&(node, _)| pieces.find(node) == node)
            .map(|(_, cut)| cut)
            .collect();
        // One piece is no cut, and the cuts of two are the same.
        if cuts.len() <= 2 {
            cuts.pop();
        }
        cuts
    }

    /// The clause that one such set breaks.
    pub(crate) fn clause(&self, edges: &[usize]) -> Vec<Lit> {
        edges.iter().map(|&edge| self.edges[edge].lit.is(self.kind != GraphKind::Acyclic)).collect()
    }
}
