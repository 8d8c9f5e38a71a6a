//! Reductions: a graph shrinks to connected parts whose best covers give a best cover of the whole.

mod blocks;
mod local;
mod reducer;

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_graph_io::Adjacency;

use super::part::{Cover, NONE, Part};
use reducer::{Reducer, Undo};

/// How often the cut vertices are looked for. Each look costs a pass, and later ones find little.
const ROUNDS: usize = 6;
/// A vertex, with its set of neighbours and its way back.
const BYTES_PER_VERTEX: u128 = 200;
/// An edge, in the sets of both its ends and in its part.
const BYTES_PER_EDGE: u128 = 60;

/// What the reductions leave, and the way back.
pub(crate) struct Kernel {
    /// The connected parts, the smallest first.
    pub parts: Vec<Part>,
    /// Whether pieces at cut vertices were solved by search.
    pub searched: bool,
    /// For each part, what its vertices are in the graph.
    pub origins: Vec<Vec<u32>>,
    undo: Vec<Undo>,
    vertices: usize,
}

impl Kernel {
    /// Applies all the reductions.
    pub fn new(graph: &Adjacency, control: &Control) -> Result<Self, SolveError> {
        Self::after(graph, ROUNDS, control)
    }

    /// Applies only the local rules, which involve no search.
    pub fn by_local_rules(graph: &Adjacency, control: &Control) -> Result<Self, SolveError> {
        Self::after(graph, 0, control)
    }

    fn after(graph: &Adjacency, rounds: usize, control: &Control) -> Result<Self, SolveError> {
        let (vertices, edges) = (graph.vertex_count(), graph.edge_count() as u128);
        ensure_memory(
            format_args!("covering {vertices} vertices"),
            BYTES_PER_VERTEX * vertices as u128 + BYTES_PER_EDGE * edges,
        )?;
        let mut reducer = Reducer::new(graph, control)?;
        reducer.apply_local_rules()?;
        let mut done = 0;
        while done < rounds && reducer.settle_hanging_pieces()? {
            reducer.apply_local_rules()?;
            done += 1;
        }
        let mut origins = reducer.components()?;
        origins.sort_by_key(Vec::len);
        let parts = origins.iter().map(|vertices| reducer.part(vertices)).collect::<Result<_, _>>()?;
        Ok(Self { parts, origins, undo: reducer.undo, vertices, searched: done > 0 })
    }

    /// The paths of the whole graph, less those of the parts.
    pub fn offset(&self) -> usize {
        self.vertices - self.undo.len() - self.parts.iter().map(Part::len).sum::<usize>()
    }

    /// A cover of each part that has as many edges of a cover of the graph as fit.
    pub fn restrict(&self, whole: &Cover) -> impl Iterator<Item = Cover> {
        self.parts.iter().zip(&self.origins).map(|(part, origin)| {
            let shared =
                part.graph.edges().filter(|&[a, b]| whole.has(origin[a as usize], origin[b as usize]));
            part.greedy(shared.chain(part.graph.edges()))
        })
    }

    /// The cover of the graph that a cover of each part gives.
    pub fn lift(&self, covers: impl Iterator<Item = Cover>) -> Cover {
        let covers: Vec<_> = covers.collect();
        let edges = covers
            .iter()
            .zip(&self.origins)
            .flat_map(|(cover, origin)| cover.edges().map(|edge| edge.map(|end| origin[end as usize])));
        let mut whole = Cover::from_edges(self.vertices, edges);
        for undo in self.undo.iter().rev() {
            match *undo {
                Undo::Link([a, b]) => whole.link(a, b),
                Undo::Insert { vertex, beside, towards } => {
                    if let Some(next) = whole.partners(beside).find(|&next| [next, NONE].contains(&towards)) {
                        whole.unlink(beside, next);
                        whole.link(vertex, next);
                    }
                    whole.link(vertex, beside);
                }
            }
        }
        whole
    }
}
