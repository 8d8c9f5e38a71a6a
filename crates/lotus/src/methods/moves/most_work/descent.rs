//! Proving which two layouts are farthest apart.
//!
//! A sweep from a central layout bounds every pair's distance. From the top down, each distance is then
//! ruled out by finding a shorter plan for every pair that could have it, until one does have it.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use trefoil_answer::require;
use trefoil_control::parallel_map;
use trefoil_engine::{Incumbent, Provenance, SolveError};

use super::last_layers::{Couple, LastLayers};
use crate::methods::moves::pair::{Pair, most_turns, played};
use crate::methods::moves::plan::{Planner, longest_construction};
use crate::methods::moves::search::MAX_POSITIONS;
use crate::methods::moves::sets::{each_set, farthest_pair};
use crate::methods::moves::sweep::Sweep;
use crate::rules::{Board, Layout, Solution, Turn};

/// The first sweep lists one in this many layouts.
pub const FIRST_SHARE: u64 = 1024;
/// A sweep of this many layouts costs about as much as planning for one pair.
const LAYOUTS_PER_PAIR: u64 = 1 << 15;
/// Each sweep lists this many times the layouts of the last, so that few sweeps are needed.
const GROWTH: u64 = 32;
/// So many pairs are quick to plan for, however cheap another sweep would be.
const MIN_PAIRS: u64 = 200;
/// The largest sweeps cost far less for each layout, and none more than so many pairs.
const MAX_PAIRS: u64 = 5_000;
/// Without a time limit, the proof is given up after so many sweeps of one listing, or more where they are quick.
const MIN_SWEEPS: u64 = 32;
const PATIENCE_IN_LAYOUTS: u64 = 1 << 32;
/// Nor does it then go on to list more layouts than this.
const MAX_LISTING: u64 = 200_000_000;
/// The passes spent on a pair before the exact search, which any plan that is short enough spares.
const POLISH_PASSES: usize = 64;

/// Sweeps until the pair is proven or patience ends, listing more layouts each time. `first` is a first sweep that has been made.
pub fn settle(
    board: &Board,
    mut first: Option<LastLayers>,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<(), SolveError> {
    let (mut share, mut lowest) = (FIRST_SHARE, 0);
    let most_listed = if incumbent.control().remaining().is_some() { u64::MAX } else { MAX_LISTING };
    while !incumbent.is_settled() {
        let swept =
            first.take().map_or_else(|| LastLayers::new(board, share, lowest, incumbent.control()), Ok)?;
        let (radius, next) = (swept.radius, next_share(share, swept.reached, most_listed));
        let (ControlFlow::Continue(()), Some(next)) = (descend(board, swept, incumbent)?, next) else {
            break;
        };
        share = next;
        if share == 1
            && !incumbent.is_settled()
            && let Some(Solution::Pair { start, .. }) = incumbent.solution().as_deref()
        {
            stretch(board, start.clone(), incumbent)?;
        }
        // A layout that is nearer to the centre is in no pair that beats the record.
        lowest = to_beat(incumbent).saturating_sub(radius);
    }
    Ok(())
}

/// The share of a longer listing that holds at most `most_listed` of the layouts, if there is one.
fn next_share(share: u64, layouts: u64, most_listed: u64) -> Option<u64> {
    Some((share / GROWTH).max(layouts.div_ceil(most_listed))).filter(|&next| next < share)
}

/// The least distance that would be a record.
fn to_beat(incumbent: &Incumbent<'_, Solution>) -> u32 {
    incumbent.value().map_or(0, |record| record as u32 + 1)
}

/// No two layouts of a board are farther apart than this, where a construction shows it.
pub fn widest_gap(board: &Board) -> Option<u64> {
    let constructed =
        if board.is_lotus() { longest_construction(board) } else { 2 * (board.len() as u64).pow(2) };
    board.is_reconfigurable().then(|| constructed.min(most_turns(board).into_iter().map(u64::from).sum()))
}

/// Posts [`widest_gap`] as a bound.
pub fn post_widest_gap(board: &Board, incumbent: &Incumbent<'_, Solution>) {
    if let Some(gap) = widest_gap(board) {
        let provenance = format!("a limit on how often each {} needs to turn", board.noun());
        incumbent.prove_bound(gap as i64, Provenance::argument(provenance));
    }
}

/// Settles a board whose layouts may fall into several sets, by the farthest pair of each.
pub fn settle_by_sets(board: &Board, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
    let (control, mut known) = (incumbent.control(), 0);
    each_set(board, control, |set| {
        if let Some((ends, distance)) = farthest_pair(board, set, known, control)? {
            let ends = ends.map(|end| end.layout(board.len()));
            let plan = Planner::shortest(Pair { board, start: &ends[0], goal: &ends[1] }, control)?;
            require!(plan.len() == distance as usize, "two searches disagree on a distance of {distance}");
            offer(incumbent, distance, ends, plan);
            known = distance;
        }
        Ok(())
    })?;
    incumbent.prove_bound(known.into(), Provenance::search("breadth-first searches of every set of layouts"));
    Ok(())
}

/// Posts a pair that is at least `distance` moves apart, with a plan for it.
pub fn offer(
    incumbent: &Incumbent<'_, Solution>,
    distance: u32,
    [start, layout]: [Layout; 2],
    moves: Vec<Turn>,
) {
    incumbent.offer(distance.into(), Solution::Pair { start, moves, layout });
}

/// Lowers the bound until it meets the record, or until layouts could matter that were not listed. It breaks when
/// patience ends.
fn descend(
    board: &Board,
    mut last_layers: LastLayers,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<ControlFlow<()>, SolveError> {
    let control = incumbent.control();
    let provenance = || {
        Provenance::search(
            "a sweep from a central layout, and a search for each pair that it leaves possible",
        )
    };
    let pairs_per_sweep = (last_layers.reached / LAYOUTS_PER_PAIR).clamp(MIN_PAIRS, MAX_PAIRS) as usize;
    let patience = (PATIENCE_IN_LAYOUTS / last_layers.reached).max(MIN_SWEEPS) as usize;
    let ends = |couple: Couple| couple.map(|end| end.layout(board.len()));
    // The length of the best plan for each pair that has been tried.
    let mut tried: FxHashMap<Couple, u32> = FxHashMap::default();
    incumbent.prove_bound(2 * i64::from(last_layers.radius), provenance());
    let mut distance = incumbent.bound().map_or(2 * last_layers.radius, |bound| bound as u32);
    while !incumbent.is_settled() && distance.saturating_sub(last_layers.radius) >= last_layers.floor {
        let ruled_out = |couple| tried.get(&couple).is_some_and(|&moves| moves < distance);
        // Planning may cost as much as the sweeps have.
        let most = pairs_per_sweep * last_layers.sweeps();
        let mut couples = last_layers.couples(distance, most, ruled_out, control)?;
        let too_many = couples.len() > most;
        if too_many && last_layers.sweeps() >= patience && control.remaining().is_none() {
            return Ok(ControlFlow::Break(()));
        } else if too_many {
            couples.truncate(1);
        }
        let total = couples.len() as u64;
        let plans = parallel_map((0..).zip(&couples), control.threads(), control, |(done, &couple)| {
            control.report_stage("ruling out pairs", done, total);
            examine(board, ends(couple), if too_many { 0 } else { distance }, incumbent)
        })?;
        for (couple, plan) in couples.into_iter().zip(plans) {
            let plan = plan?;
            tried.insert(couple, plan.len() as u32);
            if too_many && !incumbent.is_settled() {
                let [start, _] = ends(couple);
                // The higher the record, the more layouts can be dropped.
                if last_layers.sweeps().is_power_of_two() {
                    stretch(board, start.clone(), incumbent)?;
                }
                last_layers.prune(to_beat(incumbent).max(last_layers.radius + last_layers.floor), control)?;
                // A layout halfway between two others rules out the pairs that are like them.
                last_layers.add_landmark(board, &played(&start, &plan[..plan.len() / 2]), control)?;
            }
        }
        if !too_many && !incumbent.is_settled() {
            distance -= 1;
            incumbent.prove_bound(distance.into(), provenance());
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Goes to the farthest layout, and from there to the farthest again, for as long as the distance grows.
fn stretch(board: &Board, mut start: Layout, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
    let (control, mut record) = (incumbent.control(), 0);
    loop {
        let (mut sweep, mut distance, mut end) = (Sweep::new(board, &start, control)?, 0, start.clone());
        while let Some(level) = sweep.advance(1, control)? {
            (distance, end) = (distance + 1, level.layouts[0].layout(board.len()));
        }
        drop(sweep);
        if distance <= record {
            return Ok(());
        } else if incumbent.is_improved_by(distance.into()) {
            examine(board, [start, end.clone()], distance, incumbent)?;
        }
        (start, record) = (end, distance);
    }
}

/// A plan of fewer than `distance` moves, or else a shortest one, which is offered to the incumbent.
fn examine(
    board: &Board,
    ends: [Layout; 2],
    distance: u32,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<Vec<Turn>, SolveError> {
    let control = incumbent.control();
    let mut planner = Planner::new(Pair { board, start: &ends[0], goal: &ends[1] }, control)?;
    planner.polish(POLISH_PASSES, distance.saturating_sub(1), control)?;
    planner.refine(distance, MAX_POSITIONS, control)?;
    if planner.is_proven() {
        offer(incumbent, planner.moves(), ends, planner.plan());
    } else if planner.moves() >= distance {
        return Err(Planner::out_of_memory());
    }
    Ok(planner.plan())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listings_grow_up_to_their_limit_and_then_end() {
        let shares = |layouts, most_listed| {
            Vec::from_iter(std::iter::successors(Some(FIRST_SHARE), |&share| {
                next_share(share, layouts, most_listed)
            }))
        };
        assert_eq!(shares(170_000_000, MAX_LISTING), [1024, 32, 1]);
        assert_eq!(shares(210_000_000, MAX_LISTING), [1024, 32, 2]);
        assert_eq!(shares(10_000_000_000, MAX_LISTING), [1024, 50]);
        assert_eq!(shares(10_000_000_000, u64::MAX), [1024, 32, 1]);
    }
}
