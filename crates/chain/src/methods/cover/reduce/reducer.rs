//! The graph that the reductions work on, and the record of what they did.

use std::collections::{BTreeSet, VecDeque};

use trefoil_control::{Control, Stopped};
use trefoil_graph_io::Adjacency;

use crate::methods::cover::part::Part;

/// How to take one reduction back. Each adds one edge to the cover.
pub(super) enum Undo {
    /// The edge belongs to the cover.
    Link([u32; 2]),
    /// The vertex goes next to `beside`, into its edge to `towards` or, if that is `NONE`, into any edge.
    Insert { vertex: u32, beside: u32, towards: u32 },
}

/// A graph that is being reduced. A vertex that is dealt with has no neighbours.
pub(super) struct Reducer<'a> {
    pub neighbours: Vec<BTreeSet<u32>>,
    pub residual_degree: Vec<u8>,
    pub undo: Vec<Undo>,
    /// The vertices to which a local rule may newly apply.
    pub queue: VecDeque<u32>,
    pub queued: Vec<bool>,
    pub control: &'a Control,
    ticks: u64,
}

impl<'a> Reducer<'a> {
    pub fn new(graph: &Adjacency, control: &'a Control) -> Result<Self, Stopped> {
        let count = graph.vertex_count();
        let mut reducer = Self {
            neighbours: Vec::with_capacity(count),
            residual_degree: vec![2; count],
            undo: Vec::new(),
            queue: graph.vertices().collect(),
            queued: vec![true; count],
            control,
            ticks: 0,
        };
        for vertex in graph.vertices() {
            reducer.tick()?;
            reducer.neighbours.push(graph.neighbours(vertex).iter().copied().collect());
        }
        Ok(reducer)
    }

    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(1 << 10) {
            self.control.report_stage("reducing the graph", self.ticks, 0);
            self.control.check()?;
        }
        Ok(())
    }

    pub fn degree(&self, vertex: u32) -> usize {
        self.neighbours[vertex as usize].len()
    }

    pub fn around(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.neighbours[vertex as usize].iter().copied()
    }

    pub fn touch(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.queued[vertex as usize], true) {
            self.queue.push_back(vertex);
        }
    }

    pub fn set_edge(&mut self, a: u32, b: u32, present: bool) {
        for (from, to) in [(a, b), (b, a)] {
            let set = &mut self.neighbours[from as usize];
            if if present { set.insert(to) } else { set.remove(&to) } {
                self.touch(from);
            }
        }
    }

    pub fn remove(&mut self, vertex: u32) {
        for other in std::mem::take(&mut self.neighbours[vertex as usize]) {
            self.set_edge(other, vertex, false);
        }
    }

    /// Puts an edge into the cover. The caller sees to it that no cycle can come of it.
    pub fn take(&mut self, edge: [u32; 2]) {
        self.undo.push(Undo::Link(edge));
        self.set_edge(edge[0], edge[1], false);
        for end in edge {
            self.residual_degree[end as usize] -= 1;
            if self.residual_degree[end as usize] == 0 {
                self.remove(end);
            }
        }
    }

    /// The connected sets of vertices that still have edges.
    pub fn components(&mut self) -> Result<Vec<Vec<u32>>, Stopped> {
        let mut seen: Vec<bool> = self.neighbours.iter().map(BTreeSet::is_empty).collect();
        let mut components = Vec::new();
        for root in 0..seen.len() {
            if std::mem::replace(&mut seen[root], true) {
                continue;
            }
            let (mut members, mut next) = (vec![root as u32], 0);
            while let Some(&vertex) = members.get(next) {
                self.tick()?;
                next += 1;
                members.extend(
                    self.around(vertex).filter(|&other| !std::mem::replace(&mut seen[other as usize], true)),
                );
            }
            members.sort_unstable();
            components.push(members);
        }
        Ok(components)
    }

    /// The graph on some vertices, given in increasing order.
    pub fn part(&mut self, vertices: &[u32]) -> Result<Part, Stopped> {
        let mut edges = Vec::new();
        for (place, &vertex) in (0..).zip(vertices) {
            self.tick()?;
            // A hub at which many small pieces hang must not be scanned for each of them.
            let set = &self.neighbours[vertex as usize];
            if set.len() > vertices.len() {
                let joined = (0..place).filter(|&other| set.contains(&vertices[other as usize]));
                edges.extend(joined.map(|other| [place, other]));
            } else {
                let joined = set.range(..vertex).filter_map(|other| vertices.binary_search(other).ok());
                edges.extend(joined.map(|other| [place, other as u32]));
            }
        }
        let residual_degree = vertices.iter().map(|&vertex| self.residual_degree[vertex as usize]).collect();
        Ok(Part { graph: Adjacency::new(vertices.len(), &edges), residual_degree })
    }
}
