//! A layout's measures by petgraph, and a board's layouts by a determinant in whole numbers.

use num_bigint::BigInt;
use petgraph::Direction::Incoming;
use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};
use trefoil_answer::Violation;

use crate::rules::{Board, Dir, Measures};

pub(crate) fn measure(board: &Board, layout: &[Dir]) -> Result<Measures, Violation> {
    let mut graph = DiGraph::<(), ()>::with_capacity(board.len(), board.len());
    for _ in 0..board.len() {
        graph.add_node(());
    }
    for (peg, &dir) in layout.iter().enumerate() {
        for blocked in board.targets(peg, dir) {
            graph.add_edge(NodeIndex::new(peg), NodeIndex::new(blocked), ());
        }
    }
    let order = toposort(&graph, None).map_err(|cycle| {
        Violation::new(format!("petgraph finds a loop at {}", board.describe(cycle.node_id().index())))
    })?;
    let mut each = vec![0; board.len()];
    for node in order {
        each[node.index()] = if board.design().blocks_one() {
            graph.neighbors_directed(node, Incoming).map(|from| each[from.index()] + 1).sum()
        } else {
            Dfs::new(Reversed(&graph), node).iter(Reversed(&graph)).count() as u32 - 1
        };
    }
    let independent = graph.externals(Incoming).count() as u32;
    Ok(Measures { independent, dependents: each.iter().copied().max().unwrap_or(0), each })
}

/// The determinant of 3I less the adjacency matrix, by Bareiss's method. The matrix is positive definite,
/// so no pivot is 0.
pub(crate) fn determinant(board: &Board) -> BigInt {
    let mut rows = vec![vec![BigInt::ZERO; board.len()]; board.len()];
    for (peg, row) in rows.iter_mut().enumerate() {
        row[peg] = 3.into();
        board.neighbours(peg).for_each(|(_, other)| row[other] = (-1).into());
    }
    let mut previous = BigInt::from(1);
    while let Some(mut top) = rows.pop() {
        let pivot = top.pop().unwrap_or_default();
        for row in &mut rows {
            let factor = row.pop().unwrap_or_default();
            row.iter_mut()
                .zip(&top)
                .for_each(|(entry, top)| *entry = (&*entry * &pivot - &factor * top) / &previous);
        }
        previous = pivot;
    }
    previous
}
