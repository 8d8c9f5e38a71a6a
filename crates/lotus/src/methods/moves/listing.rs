//! Every shortest plan from a start to a goal.

use rustc_hash::FxHashMap;
use trefoil_control::Control;
use trefoil_engine::{SolveError, Visit};

use super::packed::{MAX_PEGS, Wide, Wiring};
use super::pair::plan_solution;
use super::pattern::Wish;
use super::plan::Planner;
use super::search::{Cutoffs, Finder, MAX_POSITIONS, Searched};
use crate::rules::{Solution, Turn};

/// Moves that do not affect each other come in any order, so most pairs have more plans than could be read.
const MAX_PLANS: usize = 10_000;
/// The pegs of a pattern database: one of 3^11 entries is quick to build, and serves every search.
const REGION_PEGS: usize = 11;

/// What ends a long listing, in words.
pub fn cap() -> String {
    format!("the cap of {MAX_PLANS} plans")
}

/// Visits the plans of `length` moves, which is the fewest. Returns whether it visited them all.
pub fn plans(
    Wish { board, start, pattern }: Wish<'_>,
    length: u32,
    control: &Control,
    visit: Visit<'_, Solution>,
) -> Result<bool, SolveError> {
    if board.len() > MAX_PEGS {
        return Err(SolveError::Refused(format!(
            "shortest plans are listed on boards of up to {MAX_PEGS} pegs"
        )));
    }
    let (wiring, finder) = (Wiring::new(board), Finder::new(board, pattern, REGION_PEGS, control)?);
    let mut known: FxHashMap<(Wide, u32), bool> = FxHashMap::default();
    let mut is_within = |layout: Wide, moves: u32| -> Result<bool, SolveError> {
        if let Some(&within) = known.get(&(layout, moves)) {
            return Ok(within);
        }
        let limits = Cutoffs { cutoff: moves + 1, positions: MAX_POSITIONS };
        let within = match finder.run(&[layout], limits, control, &mut |_| {})? {
            Searched::Shortest(..) => true,
            Searched::AtLeast(bound) if bound > moves => false,
            Searched::AtLeast(_) => return Err(Planner::out_of_memory()),
        };
        known.insert((layout, moves), within);
        Ok(within)
    };
    // The moves still to try after each move of the plan so far.
    let mut untried = vec![wiring.moves(Wide::new(start))];
    let (mut plan, mut listed) = (Vec::new(), 0);
    while let Some(moves) = untried.last_mut() {
        control.check()?;
        let left = length - plan.len() as u32;
        if left == 0 {
            listed += 1;
            if listed > MAX_PLANS || visit(plan_solution(start, plan.clone())).is_break() {
                return Ok(false);
            }
        } else if let Some((peg, next)) = moves.next() {
            if is_within(next, left - 1)? {
                plan.push(Turn { peg, to: next.dir(peg) });
                untried.push(wiring.moves(next));
            }
            continue;
        }
        untried.pop();
        plan.pop();
    }
    Ok(true)
}
