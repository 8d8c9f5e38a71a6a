//! Short proofs that a person can read, and their verification by the rules.

use trefoil_answer::{Argument, ArgumentKind, Conclusion, Violation};
use trefoil_graph_io::Graph;

use super::chain::{Chain, Rule};
use super::task::Task;

/// `straighten` under `keep-end`: links with more than two neighbours.
pub const DEGREE_COUNT: ArgumentKind = ArgumentKind("degree-count");
/// `cover`, and `straighten` under `free`: vertices whose removal leaves many pieces.
pub const SEPARATOR: ArgumentKind = ArgumentKind("separator");
/// Every kind of argument.
pub const ARGUMENTS: &[ArgumentKind] = &[DEGREE_COUNT, SEPARATOR];

impl Chain {
    /// Verifies an argument, without any search.
    pub fn verify(&self, argument: &Argument) -> Result<Conclusion, Violation> {
        match (argument.kind, self.task()) {
            (DEGREE_COUNT, Task::Straighten) if self.rule() == Rule::KeepEnd => {
                Ok(degree_count(self.graph(), &argument.members(self.graph().vertex_count())?))
            }
            (SEPARATOR, _) => Ok(separator(self, &argument.members(self.graph().vertex_count())?)),
            (_, task) => Err(argument.inapplicable(task)),
        }
    }
}

fn degree_count(graph: &Graph, listed: &[bool]) -> Conclusion {
    let links = graph.vertices().filter(|&link| listed[link as usize]);
    let excess = links.map(|link| graph.neighbours(link).len().saturating_sub(2)).sum::<usize>();
    let text = format!(
        "In a straight chain no link has more than two neighbours. The listed links have {excess} too many between them, \
         and a step takes a neighbour from one link only, so at least {excess} steps are needed."
    );
    Conclusion { bound: Some(excess as i64), text }
}

fn separator(chain: &Chain, listed: &[bool]) -> Conclusion {
    let graph = chain.graph();
    let (whole, count) = pieces(graph, &vec![false; listed.len()]);
    let (split, _) = pieces(graph, listed);
    // For each piece of the graph: the pieces that it falls into, less its listed vertices.
    let mut balance = vec![0i64; count];
    let mut last = None;
    for vertex in 0..listed.len() {
        let first_of_piece = split[vertex] > last;
        last = last.max(split[vertex]);
        if let Some(piece) = whole[vertex] {
            balance[piece as usize] += i64::from(first_of_piece) - i64::from(listed[vertex]);
        }
    }
    let paths: i64 = balance.iter().map(|&balance| balance.max(1)).sum();
    let (removed, left) = (listed.iter().filter(|&&listed| listed).count(), last.map_or(0, |last| last + 1));
    let mut text = format!(
        "Removing the {removed} listed vertices leaves {left} pieces. A path that holds k listed vertices meets at most k + 1 \
         pieces, so each connected part of the graph needs as many paths as its pieces outnumber its listed vertices, and at \
         least one. That makes {paths} paths."
    );
    if chain.task() == Task::Cover {
        return Conclusion { bound: Some(paths), text };
    }
    text += &format!(
        " The edges that no step cuts form such paths, and each step adds one, so at least {} steps are needed.",
        paths - 1
    );
    Conclusion { bound: Some(paths - 1), text }
}

/// Numbers the connected pieces that are left without `removed`, in the order of their first vertices.
fn pieces(graph: &Graph, removed: &[bool]) -> (Vec<Option<u32>>, usize) {
    let mut piece = vec![None; removed.len()];
    let (mut count, mut stack) = (0, Vec::new());
    for root in graph.vertices() {
        let before = piece[root as usize];
        stack.push(root);
        while let Some(vertex) = stack.pop() {
            if !removed[vertex as usize] && piece[vertex as usize].is_none() {
                piece[vertex as usize] = Some(count);
                stack.extend(graph.neighbours(vertex));
            }
        }
        count += u32::from(piece[root as usize] != before);
    }
    (piece, count as usize)
}
