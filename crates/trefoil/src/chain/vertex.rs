//! Vertices and steps, as solutions give them.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use trefoil_chain::rules;
use trefoil_graph_io::{Graph, Names};

/// A vertex of a graph. It displays as its name, and equals another by its index.
#[derive(Clone)]
pub struct Vertex {
    pub(super) index: u32,
    names: Arc<Names>,
}

impl Vertex {
    /// Its place among the graph's vertices, from 0.
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// What its file or its pair calls it.
    pub fn name(&self) -> Cow<'_, str> {
        self.names.get(self.index)
    }
}

impl PartialEq for Vertex {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Vertex {}

impl Hash for Vertex {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// One edge removed and one added. Under [`Rule::KeepEnd`](crate::Rule::KeepEnd), both begin with the end that stays.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The edge removed.
    pub cut: [Vertex; 2],
    /// The edge added.
    pub join: [Vertex; 2],
}

/// Gives the vertices of one graph their names.
#[derive(Clone, Debug)]
pub(crate) struct Naming(Arc<Names>);

impl Naming {
    pub fn of(graph: &Graph) -> Self {
        Self(Arc::new(graph.names().clone()))
    }

    pub fn vertex(&self, index: u32) -> Vertex {
        Vertex { index, names: Arc::clone(&self.0) }
    }

    pub fn edge(&self, ends: [u32; 2]) -> [Vertex; 2] {
        ends.map(|end| self.vertex(end))
    }

    pub fn step(&self, rules::Step { cut, join }: rules::Step) -> Step {
        Step { cut: self.edge(cut), join: self.edge(join) }
    }
}
