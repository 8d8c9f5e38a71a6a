//! A tree decomposition, from the order that eliminates the vertex with the least fill-in first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use trefoil_control::{Control, Stopped};
use trefoil_graph_io::Adjacency;

use super::state::SLOTS;

/// The most vertices of a bag in the fringe, which is the graph outside its core.
const FRINGE_SLOTS: usize = 7;

/// One bag for each vertex outside the core, in the order of elimination. A bag is the vertex and then its
/// neighbours at that time, in the same order.
pub(crate) struct Decomposition {
    pub(super) bags: Vec<Vec<u32>>,
    /// Each vertex's place in the order.
    pub(super) rank: Vec<u32>,
}

impl Decomposition {
    /// `None` if the graph is dense. If some bag would be too large, the vertices from the first middling bag
    /// on are the core.
    ///
    /// Ties go to the vertex touched last, which sweeps along a thin
    /// graph and keeps one side of each join small.
    pub fn new(graph: &Adjacency, control: &Control) -> Result<Option<Self>, Stopped> {
        let count = graph.vertex_count();
        if graph.edge_count() >= SLOTS * count {
            return Ok(None);
        }
        let (mut sets, mut heap) = (Vec::<FxHashSet<u32>>::with_capacity(count), BinaryHeap::new());
        let poll = |done: usize| {
            if !done.is_multiple_of(1 << 10) {
                return Ok(());
            }
            control.report_stage("decomposing the graph", done as u64, count as u64);
            control.check()
        };
        for vertex in graph.vertices() {
            poll(vertex as usize)?;
            sets.push(graph.neighbours(vertex).iter().copied().collect());
        }
        for vertex in graph.vertices() {
            poll(vertex as usize)?;
            heap.extend(cost(&sets, vertex).map(|cost| (Reverse(cost), 0, vertex)));
        }
        let (mut bags, mut rank) = (Vec::with_capacity(count), vec![u32::MAX; count]);
        while let Some((Reverse(listed), time, vertex)) = heap.pop() {
            let now = cost(&sets, vertex).filter(|_| rank[vertex as usize] == u32::MAX);
            if now != Some(listed) {
                heap.extend(now.filter(|&now| now < listed).map(|now| (Reverse(now), time, vertex)));
                continue;
            }
            poll(bags.len())?;
            rank[vertex as usize] = bags.len() as u32;
            let mut bag: Vec<u32> = std::mem::take(&mut sets[vertex as usize]).into_iter().collect();
            for &other in &bag {
                sets[other as usize].remove(&vertex);
                sets[other as usize].extend(bag.iter().filter(|&&third| third != other));
            }
            for &other in &bag {
                heap.extend(cost(&sets, other).map(|cost| (Reverse(cost), bags.len() + 1, other)));
            }
            bag.push(vertex);
            bags.push(bag);
        }
        bags.iter_mut().for_each(|bag| bag.sort_unstable_by_key(|&vertex| rank[vertex as usize]));
        let decomposition = Self { bags, rank };
        Ok(Some(if decomposition.has_core() { decomposition.fringe(FRINGE_SLOTS) } else { decomposition }))
    }

    /// Whether some vertices are in no bag.
    pub fn has_core(&self) -> bool {
        self.bags.len() < self.rank.len()
    }

    /// Leaves the vertex of the first bag of more than `slots` vertices to the core, and all later ones.
    pub fn fringe(mut self, slots: usize) -> Self {
        let kept = self.bags.iter().take_while(|bag| bag.len() <= slots).count();
        self.bags.truncate(kept);
        self.bags
            .iter_mut()
            .for_each(|bag| bag.retain(|&vertex| (self.rank[vertex as usize] as usize) < kept));
        self
    }
}

/// The edges that eliminating a vertex adds, and its degree; `None` if its bag would be too large.
fn cost(sets: &[FxHashSet<u32>], vertex: u32) -> Option<(usize, usize)> {
    let set = Some(&sets[vertex as usize]).filter(|set| set.len() < SLOTS)?;
    let missing = |&a: &u32| set.iter().filter(|&&b| a < b && !sets[a as usize].contains(&b)).count();
    Some((set.iter().map(missing).sum(), set.len()))
}
