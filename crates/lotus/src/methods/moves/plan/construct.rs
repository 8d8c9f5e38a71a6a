//! A plan between any two layouts of Lotus, without search.
//!
//! The honeycomb falls into zigzag lines. When every flower points along its line, any one of them is freed
//! by turning round those behind it. So any layout can be built from such a one, from the rim inwards: free
//! a flower whose target is finished, turn it, and never touch it again. A plan takes the start apart in
//! this way and builds the goal. This is the method of An and Kleinberg (arXiv 1111.6561), with the lines in
//! place of their st-numbering, and it shows that on every board each layout can reach each other one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;

use crate::methods::moves::pair::{Pair, undone};
use crate::rules::{Board, Dir, Turn};

/// For each family of lines, where types A and B point going one way, and going the other.
const LINES: [[[Dir; 2]; 2]; 3] = [
    [[Dir::LEFT, Dir::LEFT], [Dir::RIGHT, Dir::RIGHT]],
    [[Dir::VERTICAL, Dir::RIGHT], [Dir::LEFT, Dir::VERTICAL]],
    [[Dir::VERTICAL, Dir::LEFT], [Dir::RIGHT, Dir::VERTICAL]],
];
/// Above this many pegs, one family of lines is tried and not all three.
const CHOOSY_PEGS: usize = 5_000;
/// A move in the plan, in its copies and in the tables of its improvement.
pub(super) const BYTES_PER_MOVE: u128 = 128;

/// Some plan from the start to the goal.
pub fn construct(Pair { board, start, goal }: Pair<'_>, control: &Control) -> Result<Vec<Turn>, SolveError> {
    let mut best: Option<Vec<Turn>> = None;
    for [one, other] in LINES.into_iter().take(if board.len() > CHOOSY_PEGS { 1 } else { 3 }) {
        let ways = [one, other].map(|[a, b]| board.uniform(a, b));
        let ways = [ways[0].as_slice(), ways[1].as_slice()];
        let mut plan = undone(ways[0], &build(board, ways, start, control)?);
        plan.extend(build(board, ways, goal, control)?);
        if best.as_ref().is_none_or(|best| plan.len() < best.len()) {
            best = Some(plan);
        }
    }
    Ok(best.unwrap_or_default())
}

/// No two layouts are farther apart than this. Both can be built from the one whose flowers point away from the middle of
/// their lines. Finishing a flower turns only the unfinished ones of its line, and the first time at most half of them.
pub fn longest_construction(board: &Board) -> u64 {
    let of_family = |[one, other]: [[Dir; 2]; 2]| {
        let next = |way: [Dir; 2], peg: usize| board.neighbour(peg, way[board.kind(peg) as usize]);
        let firsts = (0..board.len()).filter(|&peg| next(other, peg).is_none());
        let lengths =
            firsts.map(|first| std::iter::successors(Some(first), |&peg| next(one, peg)).count() as u64);
        lengths.map(|length| 2 * length.div_ceil(2) + length * (length - 1)).sum()
    };
    LINES.into_iter().map(of_family).min().unwrap_or(0)
}

/// The moves from `ways[0]` to `target`, always finishing the flower that takes the fewest.
fn build(
    board: &Board,
    ways: [&[Dir]; 2],
    target: &[Dir],
    control: &Control,
) -> Result<Vec<Turn>, SolveError> {
    let (mut layout, mut finished, mut plan) = (ways[0].to_vec(), vec![false; board.len()], Vec::new());
    let ready = |peg: usize, finished: &[bool]| {
        !finished[peg] && board.neighbour(peg, target[peg]).is_none_or(|other| finished[other])
    };
    // Entries hold a guess at the cost, which is put right when they come up.
    let mut queue: BinaryHeap<_> =
        (0..board.len()).filter(|&peg| ready(peg, &finished)).map(|peg| Reverse((0, peg))).collect();
    let (mut behind, mut steps, mut granted) = (Vec::new(), 0u64, 1 << 16);
    while let Some(Reverse((guess, peg))) = queue.pop() {
        steps += 1;
        if steps % 0x1000 == 0 {
            control.check()?;
            control.report_stage("building a first plan", plan.len() as u64, 0);
        }
        if finished[peg] {
            continue;
        }
        behind.clear();
        if layout[peg] != target[peg] {
            behind.extend(std::iter::successors(Some(peg), |&peg| board.blockers(&layout, peg).next()));
        }
        if behind.len() > guess {
            queue.push(Reverse((behind.len(), peg)));
            continue;
        }
        if plan.len() > granted {
            granted *= 2;
            ensure_memory("a plan for this board", granted as u128 * BYTES_PER_MOVE)?;
        }
        finished[peg] = true;
        for &turning in behind.iter().rev() {
            let round = ways[usize::from(layout[turning] == ways[0][turning])][turning];
            layout[turning] = if turning == peg { target[peg] } else { round };
            plan.push(Turn { peg: turning, to: layout[turning] });
        }
        let near = board.neighbours(peg).map(|(_, other)| other).chain(behind.iter().copied());
        queue.extend(near.filter(|&other| ready(other, &finished)).map(|other| Reverse((0, other))));
    }
    Ok(plan)
}
