//! A simple undirected graph with named vertices.

use std::borrow::Cow;

use trefoil_answer::InvalidInstance;
use trefoil_formats::counted;

use crate::limits::{MAX_EDGES, MAX_VERTICES};
use crate::names::Names;

/// Each vertex's neighbours, in increasing order, in one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    /// Lists `edges`, whose ends are below `vertices`, at both ends. Self-loops and repeats are dropped.
    pub fn new(vertices: usize, edges: &[[u32; 2]]) -> Self {
        let mut starts = vec![0u32; vertices + 1];
        edges.iter().filter(|[a, b]| a != b).flatten().for_each(|&end| starts[end as usize] += 1);
        for vertex in 0..vertices {
            starts[vertex + 1] += starts[vertex];
        }
        let mut neighbours = vec![0; starts[vertices] as usize];
        // Finding a batch's places before filling them lets the cache misses overlap.
        let mut places = Vec::new();
        for batch in edges.chunks(512) {
            for &[a, b] in batch.iter().filter(|[a, b]| a != b) {
                starts[a as usize] -= 1;
                starts[b as usize] -= 1;
                places.extend([(starts[a as usize], b), (starts[b as usize], a)]);
            }
            places.drain(..).for_each(|(place, to)| neighbours[place as usize] = to);
        }
        let mut kept = 0;
        for vertex in 0..vertices {
            let (range, first) = (starts[vertex] as usize..starts[vertex + 1] as usize, kept);
            neighbours[range.clone()].sort_unstable();
            for at in range {
                if kept == first || neighbours[kept - 1] != neighbours[at] {
                    neighbours[kept] = neighbours[at];
                    kept += 1;
                }
            }
            starts[vertex] = first as u32;
        }
        starts[vertices] = kept as u32;
        neighbours.truncate(kept);
        Self { starts, neighbours }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    /// Every vertex.
    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.vertex_count() as u32
    }

    /// A vertex's neighbours, in increasing order.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// Whether two vertices are neighbours.
    pub fn has_edge(&self, a: u32, b: u32) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// Every edge once, the smaller end first, in increasing order.
    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.vertices().flat_map(|a| self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
    }
}

/// What a list of edges held that a simple graph cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    /// Edges from a vertex to itself.
    pub self_loops: usize,
    /// Edges listed again, either way round.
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

/// A simple undirected graph with at least one vertex. It dereferences to its [`Adjacency`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Names,
    adjacency: Adjacency,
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
        Ok((Self { names, adjacency }, dropped))
    }

    /// All the names.
    pub fn names(&self) -> &Names {
        &self.names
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
