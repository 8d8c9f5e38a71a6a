//! The graph of all layouts of a small board, built by the rules alone and searched by petgraph.

use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use rustc_hash::FxHashMap;
use trefoil_control::{Control, Stopped};

use crate::rules::{Board, Dir, Layout};

/// Boards of up to this many pegs, such as the disc of radius 2, may have few enough layouts.
const MAX_PEGS: usize = 13;
const MAX_LAYOUTS: usize = 200_000;

/// What a cross-check calls it.
pub const SOURCE: &str = "petgraph's search of every layout";

pub struct StateGraph {
    graph: UnGraph<Layout, ()>,
}

impl StateGraph {
    /// The layouts that `source` can reach, with `source` first, unless there are too many.
    pub fn new(board: &Board, source: &[Dir], control: &Control) -> Result<Option<Self>, Stopped> {
        if board.len() > MAX_PEGS {
            return Ok(None);
        }
        let key = |layout: &[Dir]| layout.iter().fold(0, |key, &dir| key * Dir::MOST + dir.index());
        let mut graph = UnGraph::default();
        let mut nodes = FxHashMap::from_iter([(key(source), graph.add_node(source.to_vec()))]);
        for node in (0..).map(NodeIndex::new) {
            let Some(mut layout) = graph.node_weight(node).cloned() else { break };
            control.check()?;
            if graph.node_count() > MAX_LAYOUTS {
                return Ok(None);
            }
            for peg in 0..board.len() {
                let from = layout[peg];
                if !board.can_turn(&layout, peg) {
                    continue;
                }
                for to in board.positions().filter(|&to| to != from) {
                    layout[peg] = to;
                    let next = *nodes.entry(key(&layout)).or_insert_with(|| graph.add_node(layout.clone()));
                    if next > node {
                        graph.add_edge(node, next, ());
                    }
                }
                layout[peg] = from;
            }
        }
        Ok(Some(Self { graph }))
    }

    pub fn len(&self) -> usize {
        self.graph.node_count()
    }

    /// Every layout, with its distance from the one with this number.
    pub fn distances(&self, from: usize) -> impl Iterator<Item = (&Layout, i64)> {
        let distances = dijkstra(&self.graph, NodeIndex::new(from), None, |_| 1);
        distances.into_iter().map(|(node, distance)| (&self.graph[node], distance))
    }

    /// The greatest distance from the layout with this number.
    pub fn eccentricity(&self, from: usize) -> i64 {
        self.distances(from).map(|(_, distance)| distance).max().unwrap_or(0)
    }
}
