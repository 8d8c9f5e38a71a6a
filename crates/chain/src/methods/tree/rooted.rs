//! A tree laid out breadth first, so that every later pass reads memory in order.

use std::ops::Range;

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_graph_io::Adjacency;

/// The layout, the steps and their replay together.
const BYTES_PER_LINK: u128 = 80;
/// Links whose neighbours are looked up together, so that their cache misses overlap.
const BATCH: usize = 256;

/// A tree rooted at its first leaf. Links are known by their places in breadth-first order, and an edge
/// by the place of its lower link, so a `kept: &[bool]` marks edges and its first entry means nothing.
pub(crate) struct Rooted {
    links: Vec<u32>,
    first_child: Vec<u32>,
}

impl Rooted {
    /// Lays a graph out, or returns `None` if it is not a tree.
    pub fn new(graph: &Adjacency, control: &Control) -> Result<Option<Self>, SolveError> {
        let count = graph.vertex_count();
        let leaf = graph.vertices().find(|&link| graph.neighbours(link).len() < 2);
        let Some(root) = leaf.filter(|_| graph.edge_count() + 1 == count) else { return Ok(None) };
        ensure_memory(format_args!("a chain of {count} links"), count as u128 * BYTES_PER_LINK)?;
        let [mut links, mut above, mut first_child] = [(); 3].map(|()| Vec::with_capacity(count + 1));
        links.push(root);
        above.push(root);
        let (mut batch, mut next_poll) = (Vec::with_capacity(BATCH), 1 << 16);
        while first_child.len() < links.len() {
            let done = first_child.len();
            if done >= next_poll {
                control.check()?;
                control.report_stage("rooting the tree", done as u64, count as u64);
                next_poll = done + (1 << 16);
            }
            batch.clear();
            batch.extend(links[done..].iter().take(BATCH).map(|&link| graph.neighbours(link)));
            // Reading one neighbour of each brings their lists into the cache together.
            std::hint::black_box(batch.iter().filter_map(|list| list.first()).fold(0, |all, one| all ^ one));
            for (place, &neighbours) in (done..).zip(&batch) {
                first_child.push(links.len() as u32);
                let (link, parent) = (links[place], above[place]);
                for &child in neighbours.iter().filter(|&&other| other != parent) {
                    if links.len() == count {
                        // Only a cycle brings a link round again.
                        return Ok(None);
                    }
                    links.push(child);
                    above.push(link);
                }
            }
        }
        first_child.push(count as u32);
        Ok((links.len() == count).then_some(Self { links, first_child }))
    }

    /// Every place, parents before their children.
    pub fn places(&self) -> Range<usize> {
        0..self.links.len()
    }

    /// The link at a place.
    pub fn link(&self, place: usize) -> u32 {
        self.links[place]
    }

    /// The place of the parent of a link other than the root.
    pub fn parent(&self, place: usize) -> usize {
        self.first_child.partition_point(|&first| first as usize <= place) - 1
    }

    /// The places of a link's children.
    pub fn children(&self, place: usize) -> Range<usize> {
        self.first_child[place] as usize..self.first_child[place + 1] as usize
    }

    /// The children whose edges are kept.
    pub fn kept_children(&self, place: usize, kept: &[bool]) -> impl Iterator<Item = usize> {
        self.children(place).filter(|&child| kept[child])
    }

    /// Every edge as the places of its parent and child, in the order of the children.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.places().flat_map(|parent| self.children(parent).map(move |child| (parent, child)))
    }
}
