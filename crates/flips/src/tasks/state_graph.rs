//! The graph of all states of a small puzzle, searched by petgraph.

use num_bigint::BigUint;
use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use trefoil_answer::{Status, Violation};
use trefoil_engine::CrossCheck;

use crate::rules::{Answer, Flip, Solution, Task};

/// The most states times moves for which the state graph is built.
const MAX_GRAPH: usize = 1 << 16;

/// Compares an answer with the state graph's, if the puzzle is small enough to have one.
pub(super) fn compare(flip: &Flip, check: &mut CrossCheck<'_, Solution>) -> Result<(), Violation> {
    let source = "petgraph's shortest-path search of the state graph";
    answer(flip).map_or(Ok(()), |reference| check.compare(source, &reference))
}

/// Answers a small puzzle by shortest paths from the goal, with no algebra. Only a census has its solution.
fn answer(flip: &Flip) -> Option<Answer> {
    let shape = flip.shape();
    let states = 1usize.checked_shl(shape.cells() as u32)?;
    (states.checked_mul(shape.moves().max(1))? <= MAX_GRAPH).then_some(())?;
    let mut graph = UnGraph::<(), ()>::default();
    (0..states).for_each(|_| _ = graph.add_node(()));
    for index in 0..shape.moves() {
        let change: u32 = shape.flipped_by(index).iter().map(|cell| 1 << cell).sum();
        let edges = (0..states as u32).map(|state| (state, state ^ change));
        graph.extend_with_edges(edges.filter(|(from, to)| from < to));
    }
    let node =
        |state: &[bool]| NodeIndex::new(state.iter().rfold(0, |bits, &on| bits << 1 | usize::from(on)));
    let distances = dijkstra(&graph, node(flip.goal()), None, |_| 1i64);
    let farthest = distances.values().copied().max();
    let exactly = |value: Option<i64>| Answer {
        status: if value.is_some() { Status::Optimal } else { Status::Infeasible },
        value,
        bound: value,
        ..Answer::default()
    };
    Some(match flip.task() {
        Task::Solve => exactly(distances.get(&node(flip.start())).copied()),
        Task::Worst => exactly(farthest),
        Task::Census => {
            let at = |moves| BigUint::from(distances.values().filter(|&&distance| distance == moves).count());
            let histogram = Some((0..=farthest?).map(at).collect());
            let solution = Some(Solution::Census { count: distances.len().into(), histogram });
            Answer { status: Status::Optimal, solution, ..Answer::default() }
        }
    })
}
