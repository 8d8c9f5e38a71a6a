//! The number of valid layouts.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;

use super::determinant;
use crate::methods::moves::subboard::{BEARINGS, Subboard, along};
use crate::rules::Board;

/// The most states of the dynamic programme at one time.
const MAX_STATES: usize = 4_000_000;
/// A state in the tables before and after a step, apart from its masks.
const BYTES_PER_STATE: usize = 300;

/// The number of valid layouts of a board in which the held pieces stand as they must.
///
/// Refuses a board that would take hours.
pub fn count(board: &Board, control: &Control) -> Result<BigUint, SolveError> {
    if board.holds_any() {
        return loose_part(board).map_or(Ok(1u8.into()), |part| count(&part, control));
    }
    if board.is_lotus() { determinant::count(board, control) } else { by_frontier(board, control) }
}

/// How [`count`] counts, as a phrase that can follow "proven by".
pub(crate) fn method(board: &Board) -> &'static str {
    if board.is_lotus() { "the matrix-tree theorem" } else { "dynamic programming across the board" }
}

/// The pegs whose pieces are not held, if there are any. No loop passes through the others.
pub(crate) fn loose_part(board: &Board) -> Option<Board> {
    let loose = (0..board.len()).filter(|&peg| board.held(peg).is_none());
    Some(Subboard::new(board, loose.collect()).ok()?.board)
}

/// Places the pieces one by one. A state says, for each placed piece beside an empty peg, which empty pegs its blocking
/// leads to, as a mask that counts from the next peg. That is all that decides whether the rest closes a loop.
fn by_frontier(board: &Board, control: &Control) -> Result<BigUint, SolveError> {
    let too_wide = || {
        SolveError::Refused(format!(
            "counting the layouts of this board would take over {MAX_STATES} states at a time, since it is so wide"
        ))
    };
    let (width, order, ranks) = narrowest_order(board);
    if width >= 64 {
        return Err(too_wide());
    }
    let (mut frontier, mut states) =
        (Vec::new(), FxHashMap::from_iter([(Box::<[u64]>::default(), BigUint::from(1u8))]));
    for (rank, &peg) in order.iter().enumerate() {
        control.report_stage("counting layouts", rank as u64, order.len() as u64);
        ensure_memory("counting the layouts", (states.len() * (BYTES_PER_STATE + 24 * width)) as u128)?;
        frontier.push(peg);
        let stays = |&peg: &usize| board.neighbours(peg).any(|(_, other)| ranks[other] > rank);
        let (kept, mut next) =
            (Vec::from_iter(frontier.iter().map(stays)), FxHashMap::<_, BigUint>::default());
        for (done, (masks, count)) in states.into_iter().enumerate() {
            control.check_every(done)?;
            for position in board.positions() {
                let reach = board.targets(peg, position).fold(0, |reach, target| {
                    let placed = frontier.iter().position(|&other| other == target);
                    reach | placed.map_or_else(|| 1 << (ranks[target] - rank), |at| masks[at])
                });
                if reach & 1 == 0 {
                    let all = masks.iter().chain([&reach]).zip(&kept).filter(|&(_, &stays)| stays);
                    let masks = all.map(|(&mask, _)| (if mask & 1 == 1 { mask | reach } else { mask }) >> 1);
                    *next.entry(masks.collect()).or_default() += &count;
                }
            }
            if next.len() > MAX_STATES {
                return Err(too_wide());
            }
        }
        frontier.retain(stays);
        states = next;
    }
    Ok(states.into_values().sum())
}

/// The order of the pegs in which neighbours lie nearest together: how far apart at most, the order, and each peg's place.
fn narrowest_order(board: &Board) -> (usize, Vec<usize>, Vec<usize>) {
    let orders = (0..BEARINGS / 2).map(|bearing| {
        let (mut order, mut ranks) = (Vec::from_iter(0..board.len()), vec![0; board.len()]);
        along(board, &mut order, bearing);
        order.iter().enumerate().for_each(|(rank, &peg)| ranks[peg] = rank);
        let edges = order.iter().flat_map(|&peg| board.neighbours(peg).map(move |(_, other)| (peg, other)));
        (edges.map(|(peg, other)| ranks[peg].abs_diff(ranks[other])).max().unwrap_or(0), order, ranks)
    });
    orders.min_by_key(|order| order.0).unwrap_or_default()
}
