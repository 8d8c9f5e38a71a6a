//! Each kind of graph as the arcs that a matching chooses from.

use trefoil_matching::Arcs;

use crate::{Adjacency, Digraph, Graph};

impl Arcs for Graph {
    fn heads(&self, tail: u32) -> &[u32] {
        self.successors(tail)
    }

    fn tails(&self, head: u32) -> &[u32] {
        self.predecessors(head)
    }
}

impl Arcs for Digraph {
    fn heads(&self, tail: u32) -> &[u32] {
        self.successors(tail)
    }

    fn tails(&self, head: u32) -> &[u32] {
        self.predecessors(head)
    }
}

impl Arcs for Adjacency {
    fn heads(&self, tail: u32) -> &[u32] {
        self.neighbours(tail)
    }
}
