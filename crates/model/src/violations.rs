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
        // For each piece, the edges that have their first end in it, and those that have their second.
        let mut crossing = vec![[Vec::new(), Vec::new()]; self.nodes];
        let is_directed = self.kind == GraphKind::Circuit;
        for (number, edge) in self.edges.iter().enumerate() {
            let (a, b) = (pieces.find(edge.from as usize), pieces.find(edge.to as usize));
            if a != b {
                crossing[a][0].push(number);
                crossing[b][usize::from(is_directed)].push(number);
            }
        }
        let roots = crossing.into_iter().enumerate().filter(|&(node, _)| pieces.find(node) == node);
        let mut cuts: Vec<_> = roots.map(|(_, sides)| sides).collect();
        // One piece is no cut, and the cuts of two are the same.
        if cuts.len() <= 2 {
            cuts.pop();
        }
        cuts.into_iter().flat_map(|sides| sides.into_iter().take(1 + usize::from(is_directed))).collect()
    }

    /// The clause that one such set breaks.
    pub(crate) fn clause(&self, edges: &[usize]) -> Vec<Lit> {
        edges.iter().map(|&edge| self.edges[edge].lit.is(self.kind != GraphKind::Acyclic)).collect()
    }
}
