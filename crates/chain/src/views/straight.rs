//! The chain that steps leave.

use trefoil_graph_io::Adjacency;

use crate::rules::{Chain, Step};

/// The links from end to end, after steps that straighten the chain.
pub(crate) fn straightened(chain: &Chain, steps: &[Step]) -> Vec<u32> {
    let after = Adjacency::new(chain.graph().vertex_count(), &chain.edges_after(steps).unwrap_or_default());
    let end = after.vertices().find(|&link| after.neighbours(link).len() < 2).unwrap_or(0);
    let walk = std::iter::successors(Some((end, end)), |&(before, link)| {
        after.neighbours(link).iter().find(|&&next| next != before).map(|&next| (link, next))
    });
    walk.take(after.vertex_count()).map(|(_, link)| link).collect()
}
