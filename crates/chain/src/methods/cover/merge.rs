//! Merging the sub-cycles of a solver's candidate into its paths and into each other.

use petgraph::unionfind::UnionFind;

use super::part::{Cover, Part};

/// Merges every cycle that one exchange of edges can. The number of ends stays the same.
pub(crate) fn merge_cycles(part: &Part, cover: &mut Cover) {
    let mut pieces = UnionFind::<u32>::new(part.len());
    // Whether each piece, known by its representative, is a cycle.
    let mut closed = vec![false; part.len()];
    let closing: Vec<_> = cover.edges().filter(|&[a, b]| !pieces.union(a, b)).collect();
    closing.iter().for_each(|&[a, _]| closed[pieces.find_mut(a) as usize] = true);
    let mut merged = !closing.is_empty();
    while std::mem::take(&mut merged) {
        for a in part.graph.vertices() {
            for &b in part.graph.neighbours(a) {
                let (cycle, other) = (pieces.find_mut(a), pieces.find_mut(b));
                if closed[cycle as usize] && cycle != other && splice(part, cover, a, b) {
                    pieces.union(a, b);
                    closed[pieces.find_mut(a) as usize] = closed[other as usize];
                    merged = true;
                }
            }
        }
    }
}

/// Opens the cycle at `a` and joins it to `b`: at the end of a path, or by exchanging two edges for two.
fn splice(part: &Part, cover: &mut Cover, a: u32, b: u32) -> bool {
    for after_a in cover.partners(a) {
        let after_b = cover.partners(b).find(|&after_b| part.graph.has_edge(after_a, after_b));
        if after_b.is_some() || part.has_spare_degree(cover, b) {
            cover.unlink(a, after_a);
            if let Some(after_b) = after_b {
                cover.unlink(b, after_b);
                cover.link(after_a, after_b);
            }
            cover.link(a, b);
            return true;
        }
    }
    false
}
