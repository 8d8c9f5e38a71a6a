//! Building a graph.

use std::fmt::{Display, Write};
use std::sync::Arc;

use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};
use trefoil_formats::{Fault, quoted, room};
use trefoil_graph_io::{self as io, MAX_EDGES, MAX_VERTICES, Named, Names};

use super::vertex::{Naming, Vertex};
use crate::error::Error;

/// What a list of pairs is taken to be as a file, for the table of those names that are small numbers.
const BYTES_PER_PAIR: usize = 16;

/// A simple graph with named vertices, for a [`Chain`](super::Chain) or for [lights](crate::flips::Flips::on_graph).
/// It is cheap to clone.
///
/// Self-loops and repeated edges are dropped. It has 1 to 50,000,000 vertices, and at most 200,000,000 edges.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) inner: Arc<io::Graph>,
    pub(super) naming: Naming,
    /// What was dropped.
    pub(crate) note: Option<String>,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl Eq for Graph {}

impl Graph {
    pub(crate) fn shared(inner: Arc<io::Graph>, note: Option<String>) -> Self {
        Self { naming: Naming::of(&inner), inner, note }
    }

    /// The graph of these edges between numbers or names, as the key `links` gives it. Its vertices are in the order of
    /// their numbers if those have no gap, or else in that of their first mention.
    pub fn from_pairs<N: Display>(pairs: impl IntoIterator<Item = (N, N)>) -> Result<Self, Error> {
        Self::of_pairs(pairs.into_iter(), false).map_err(input)
    }

    /// Like [`from_pairs`](Self::from_pairs), where each pair leads only from its first vertex to its second.
    pub fn from_arcs<N: Display>(arcs: impl IntoIterator<Item = (N, N)>) -> Result<Self, Error> {
        Self::of_pairs(arcs.into_iter(), true).map_err(input)
    }

    fn of_pairs<N: Display>(pairs: impl Iterator<Item = (N, N)>, is_directed: bool) -> Result<Self, Fault> {
        let (mut named, mut name) =
            (Named::new(pairs.size_hint().0.min(MAX_EDGES) * BYTES_PER_PAIR), String::new());
        for (a, b) in pairs {
            let [a, b] = [a, b].map(|end| named.vertex(shown(&mut name, end)));
            named.join([a?, b?])?;
        }
        let (graph, dropped) = named.finish()?.into_graph(is_directed)?;
        Ok(Self::shared(Arc::new(graph), dropped.note()))
    }

    /// A graph of petgraph's, with its directions if it has them. Each vertex is named by its node's index, which is
    /// also its own index unless nodes have been removed from a `StableGraph`.
    pub fn from_petgraph<G>(graph: G) -> Result<Self, Error>
    where
        G: IntoNodeIdentifiers + IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        let nodes = Vec::from_iter(graph.node_identifiers().map(|node| graph.to_index(node)));
        let mut places = vec![0; graph.node_bound()];
        nodes.iter().enumerate().for_each(|(place, &node)| places[node] = place);
        let place = |node| places[graph.to_index(node)];
        let edges = graph.edge_references().map(|edge| (place(edge.source()), place(edge.target())));
        Self::new(nodes, edges, graph.is_directed())
    }

    /// The graph with vertices of these names, in this order, and with edges between their indices.
    pub fn new(
        names: impl IntoIterator<Item = impl Display>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        is_directed: bool,
    ) -> Result<Self, Error> {
        let (names, mut list) = (distinct(names.into_iter()).map_err(input)?, Vec::new());
        let narrowed = |end| u32::try_from(end).unwrap_or(u32::MAX);
        let mut edges = edges.into_iter().take(MAX_EDGES + 1);
        edges.try_for_each(|(a, b)| room::push(&mut list, [a, b].map(narrowed))).map_err(input)?;
        let (graph, dropped) = if is_directed { io::Graph::directed } else { io::Graph::new }(names, &list)?;
        Ok(Self::shared(Arc::new(graph), dropped.note()))
    }

    /// Whether each edge leads only from its first vertex to its second.
    pub fn is_directed(&self) -> bool {
        self.inner.digraph().is_some()
    }

    /// The vertices, in order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.inner.vertices().map(|index| self.naming.vertex(index))
    }

    /// Each edge once.
    pub fn edges(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.inner.links().map(|ends| self.naming.edge(ends))
    }

    /// The vertex with this index.
    pub fn vertex(&self, index: usize) -> Option<Vertex> {
        (index < self.inner.vertex_count()).then(|| self.naming.vertex(index as u32))
    }

    /// The vertex with this name, by a pass over them all.
    pub fn find(&self, name: impl Display) -> Option<Vertex> {
        let name = name.to_string();
        self.vertices().find(|vertex| vertex.name() == name)
    }
}

/// The names, which must all differ.
fn distinct(names: impl Iterator<Item = impl Display>) -> Result<Names, Fault> {
    let least = names.size_hint().0;
    if least > MAX_VERTICES {
        return Err(Fault::new(format!("a graph can have at most {MAX_VERTICES} vertices")));
    }
    let (mut named, mut text) = (Named::new(least * BYTES_PER_PAIR), String::new());
    for (index, name) in (0..).zip(names) {
        if named.vertex(shown(&mut text, name))? != index {
            return Err(Fault::new(format!("two vertices have the name {}", quoted(&text))));
        }
    }
    Ok(named.into_names())
}

fn shown(buffer: &mut String, name: impl Display) -> &str {
    buffer.clear();
    // Writing to a string cannot fail.
    let _ = write!(buffer, "{name}");
    buffer
}

fn input(fault: Fault) -> Error {
    Error::input(fault.cause)
}
