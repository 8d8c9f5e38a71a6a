//! Graphs whose files declare each node once, before or after the edges that name it.

use trefoil_formats::{Parsed, Place, fail, quoted, room};

use crate::edges::Edges;
use crate::named::Named;

/// Collects nodes and edges by the nodes' ids.
#[derive(Default)]
pub(crate) struct Declared {
    graph: Named,
    /// For each node that is still to be declared, where an edge first names it.
    awaited: Vec<Option<Place>>,
}

impl Declared {
    /// Declares a node, and returns its index.
    pub fn node(&mut self, id: &str, place: &str) -> Parsed<u32> {
        let vertex = self.mention(id, place)?;
        if self.awaited[vertex as usize].take().is_none() {
            fail!(place, "a second node has the id {}", quoted(id));
        }
        Ok(vertex)
    }

    pub fn edge(&mut self, [a, b]: [&str; 2], place: &str) -> Parsed<()> {
        let edge = [self.mention(a, place)?, self.mention(b, place)?];
        self.graph.join(edge)
    }

    fn mention(&mut self, id: &str, place: &str) -> Parsed<u32> {
        let vertex = self.graph.vertex(id)?;
        if vertex as usize == self.awaited.len() {
            room::push(&mut self.awaited, Some(place.into()))?;
        }
        Ok(vertex)
    }

    /// The graph with its ids for names, once every end of an edge is a node.
    pub fn finish(self) -> Parsed<Named> {
        match (0..).zip(&self.awaited).find_map(|(vertex, place)| Some((vertex, (*place)?))) {
            Some((vertex, place)) => {
                fail!(place, "this edge names {}, but no node has that id", quoted(self.graph.name(vertex)))
            }
            None => Ok(self.graph),
        }
    }

    /// Like [`finish`](Self::finish), with `labels` by index for names. The flag is false, and the ids stay, unless
    /// every node has a label of its own.
    pub fn finish_with(self, mut labels: Vec<(u32, impl AsRef<str>)>) -> Parsed<(Edges, bool)> {
        let (graph, mut labelled) = (self.finish()?, Named::default());
        labels.sort_unstable_by_key(|&(vertex, _)| vertex);
        labels.iter().try_for_each(|(_, label)| labelled.vertex(label.as_ref()).map(drop))?;
        if labelled.count() < graph.count() {
            return Ok((graph.finish()?, false));
        }
        graph.edges().iter().try_for_each(|&edge| labelled.join(edge))?;
        Ok((labelled.finish()?, true))
    }
}
