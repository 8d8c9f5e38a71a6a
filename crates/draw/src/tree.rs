//! Walks of trees, for laying them out.

use trefoil_graph_io::Adjacency;

/// A vertex met on a walk down a tree.
#[derive(Clone, Copy)]
pub struct Visit {
    /// The vertex.
    pub vertex: u32,
    /// The root is its own parent.
    pub parent: u32,
    /// Its distance from the root.
    pub depth: usize,
}

/// The vertices of a tree in preorder, lower numbers first.
pub fn preorder(tree: &Adjacency, root: u32) -> Vec<Visit> {
    let (mut order, mut stack) = (Vec::new(), vec![Visit { vertex: root, parent: root, depth: 0 }]);
    while let Some(visit) = stack.pop() {
        order.push(visit);
        let children = tree.neighbours(visit.vertex).iter().rev().filter(|&&child| child != visit.parent);
        stack.extend(children.map(|&vertex| Visit { vertex, parent: visit.vertex, depth: visit.depth + 1 }));
    }
    order
}
