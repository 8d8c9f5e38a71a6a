//! A simple graph with named vertices.

use std::borrow::Cow;

use trefoil_answer::InvalidInstance;
use trefoil_formats::counted;

use crate::adjacency::Adjacency;
use crate::digraph::Digraph;
use crate::limits::{MAX_EDGES, MAX_VERTICES};
use crate::names::Names;

/// What a list of edges held that a simple graph cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    /// Edges from a vertex to itself.
    pub self_loops: usize,
    /// Edges listed again: either way round, unless they have directions.
    pub repeats: usize,
}

impl Dropped {
    /// The note that says so, if anything was dropped.
    pub fn note(self) -> Option<String> {
        let parts = [(self.self_loops, "self-loop"), (self.repeats, "repeated edge")];
        let parts: Vec<_> =
            parts.iter().filter(|(count, _)| *count > 0).map(|&(n, what)| counted(n, what)).collect();
        (!parts.is_empty()).then(|| format!("dropped {}", parts.join(" and ")))
    }
}

/// A simple graph with at least one vertex. It dereferences to its [`Adjacency`], which knows no directions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Names,
    adjacency: Adjacency,
    digraph: Option<Box<Digraph>>,
}

impl Graph {
    /// Builds a graph, and says what it dropped.
    pub fn new(names: Names, edges: &[[u32; 2]]) -> Result<(Self, Dropped), InvalidInstance> {
        let count = names.count();
        if !(1..=MAX_VERTICES).contains(&count) {
            return Err(InvalidInstance::new(format!(
                "a graph has 1 to {MAX_VERTICES} vertices, not {count}"
            )));
        }
        if edges.len() > MAX_EDGES {
            return Err(InvalidInstance::new(format!(
                "a graph has at most {MAX_EDGES} edges, not {}",
                edges.len()
            )));
        }
        if let Some(at) = edges.iter().position(|edge| edge.iter().any(|&end| end as usize >= count)) {
            return Err(InvalidInstance::new(format!("edge {} ends outside the {count} vertices", at + 1)));
        }
        let adjacency = Adjacency::new(count, edges);
        let self_loops = edges.iter().filter(|[a, b]| a == b).count();
        let dropped = Dropped { self_loops, repeats: edges.len() - self_loops - adjacency.edge_count() };
        Ok((Self { names, adjacency, digraph: None }, dropped))
    }

    /// Builds a directed graph, and says what it dropped.
    pub fn directed(names: Names, arcs: &[[u32; 2]]) -> Result<(Self, Dropped), InvalidInstance> {
        let (graph, Dropped { self_loops, .. }) = Self::new(names, arcs)?;
        let digraph = Box::new(Digraph::new(graph.vertex_count(), arcs));
        let dropped = Dropped { self_loops, repeats: arcs.len() - self_loops - digraph.arc_count() };
        Ok((Self { digraph: Some(digraph), ..graph }, dropped))
    }

    /// The arcs, if it is directed.
    pub fn digraph(&self) -> Option<&Digraph> {
        self.digraph.as_deref()
    }

    /// Where a path can go from a vertex, in increasing order.
    #[inline]
    pub fn successors(&self, vertex: u32) -> &[u32] {
        self.digraph().map_or_else(|| self.neighbours(vertex), |digraph| digraph.successors(vertex))
    }

    /// Where a path can come to a vertex from, in increasing order.
    #[inline]
    pub fn predecessors(&self, vertex: u32) -> &[u32] {
        self.digraph().map_or_else(|| self.neighbours(vertex), |digraph| digraph.predecessors(vertex))
    }

    /// Every arc, or if it is not directed every edge once.
    pub fn links(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        let all = self.vertices().flat_map(|a| self.successors(a).iter().map(move |&b| [a, b]));
        all.filter(|[a, b]| a < b || self.digraph.is_some())
    }

    /// All the names.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Whether every name is a few letters and digits of ASCII, and so can stand within an identifier.
    pub fn has_plain_names(&self) -> bool {
        let is_plain = |name: &str| {
            (1..=24).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        self.vertices().all(|vertex| is_plain(&self.name(vertex)))
    }

    /// The name of a vertex.
    pub fn name(&self, vertex: u32) -> Cow<'_, str> {
        self.names.get(vertex)
    }
}

impl std::ops::Deref for Graph {
    type Target = Adjacency;

    fn deref(&self) -> &Adjacency {
        &self.adjacency
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graph_drops_loops_and_repeats() {
        let (graph, dropped) = Graph::new(Names::numbered(1, 4), &[[2, 0], [1, 1], [0, 2], [0, 1]]).unwrap();
        assert_eq!(dropped, Dropped { self_loops: 1, repeats: 1 });
        assert_eq!(graph.edges().collect::<Vec<_>>(), [[0, 1], [0, 2]]);
        assert!(graph.has_edge(2, 0) && !graph.has_edge(1, 2) && graph.neighbours(3).is_empty());
        assert!(Graph::new(Names::numbered(1, 0), &[]).is_err());
        assert!(Graph::new(Names::numbered(1, 2), &[[0, 2]]).is_err());
    }
}
