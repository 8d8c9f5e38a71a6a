//! A plan between any two layouts, without search, for any piece that has two opposite [`Ways`].
//!
//! While the unfinished pieces all stand forwards, any one is freed by turning its dependents backwards, the hindmost
//! first. They then turn forwards again in the other order. So any layout can be built from that one, from the rim inwards.
//! A plan takes the start apart in this way and builds the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;

use super::construct::BYTES_PER_MOVE;
use crate::methods::moves::pair::{Pair, undone};
use crate::rules::{Board, Dir, Turn, Ways};

/// Some plan from the start to the goal. It has at most twice the square of the pegs for its length.
pub fn by_ways(
    Pair { board, start, goal }: Pair<'_>,
    ways: Ways,
    control: &Control,
) -> Result<Vec<Turn>, SolveError> {
    let along = |&peg: &usize| ways.height(board.point(peg));
    let mut order = Vec::from_iter(0..board.len());
    order.sort_by(|a, b| along(a).total_cmp(&along(b)));
    let mut ranks = vec![0; board.len()];
    order.into_iter().enumerate().for_each(|(rank, peg)| ranks[peg] = rank);
    let [forwards, backwards] =
        [0, 1].map(|way| board.uniform(ways.positions[0][way], ways.positions[1][way]));
    let build = |target| build(board, &ranks, [&forwards, &backwards], target, control);
    let mut plan = undone(&forwards, &build(start)?);
    plan.extend(build(goal)?);
    Ok(plan)
}

/// The moves from `forwards` to `target`, always finishing the hindmost piece that can be, since it has few dependents.
fn build(
    board: &Board,
    ranks: &[usize],
    [forwards, backwards]: [&[Dir]; 2],
    target: &[Dir],
    control: &Control,
) -> Result<Vec<Turn>, SolveError> {
    let (mut layout, mut plan) = (forwards.to_vec(), Vec::new());
    let mut unfinished = Vec::from_iter((0..board.len()).map(|peg| board.targets(peg, target[peg]).count()));
    let ready = (0..board.len()).filter(|&peg| unfinished[peg] == 0);
    let mut ready = BinaryHeap::from_iter(ready.map(|peg| Reverse((ranks[peg], peg))));
    while let Some(Reverse((_, peg))) = ready.pop() {
        control.check()?;
        if layout[peg] != target[peg] {
            let mut behind = board.with_dependents(&layout, [peg]).split_off(1);
            behind.sort_unstable_by_key(|&other| ranks[other]);
            if plan.len() + 2 * behind.len() >= plan.capacity() {
                ensure_memory("a plan for this board", 2 * plan.len() as u128 * BYTES_PER_MOVE)?;
            }
            plan.extend(behind.iter().map(|&peg| Turn { peg, to: backwards[peg] }));
            plan.push(Turn { peg, to: target[peg] });
            plan.extend(behind.iter().rev().map(|&peg| Turn { peg, to: forwards[peg] }));
            layout[peg] = target[peg];
        }
        for blocker in board.blockers(target, peg) {
            unfinished[blocker] -= 1;
            ready.extend((unfinished[blocker] == 0).then_some(Reverse((ranks[blocker], blocker))));
        }
    }
    Ok(plan)
}
