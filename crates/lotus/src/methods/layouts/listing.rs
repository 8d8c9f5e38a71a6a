//! Streaming lists of layouts: all that meet some conditions, or all optima.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use trefoil_control::{Control, Stopped};
use trefoil_engine::SolveError;

use super::anneal::Annealer;
use super::backtrack::{Backtracked, backtracking};
use super::broken_profile::{BrokenProfileDp, FULL_BYTES, Scope};
use super::space::{Aim, Measure, Space};
use crate::rules::{Board, Dir, Layout, Require};

/// Up to this many pegs, backtracking is quick to list any optima.
const MAX_PEGS_TO_BACKTRACK: usize = 64;

/// The length of the random walk that starts a listing on a larger board, and the memory for what it meets.
const WANDER_STEPS_PER_PEG: u64 = 1 << 15;
const MAX_WANDER_BYTES: usize = 32 << 20;

/// Receives layouts one by one, and can end the listing.
pub type VisitLayout<'a> = &'a mut dyn FnMut(&[Dir]) -> ControlFlow<()>;

/// Visits each valid layout that meets `require` once, without storing any.
///
/// Returns whether it visited them all: `false` if the visitor or the control ended the listing.
pub fn layouts(
    board: &Board,
    require: &Require,
    control: &Control,
    visit: VisitLayout<'_>,
) -> Result<bool, SolveError> {
    require.validate(board)?;
    backtrack(&Space::new(board, require), None, control, visit)
}

/// Lists the layouts with the optimal value, of which `known` is one. `on_solver` lists them too, where
/// backtracking would be too slow.
pub(crate) fn list_optima(
    space: &Space<'_>,
    aim: Aim,
    (value, known): (i64, &[Dir]),
    control: &Control,
    visit: VisitLayout<'_>,
    on_solver: impl FnOnce(VisitLayout<'_>) -> Result<bool, SolveError>,
) -> Result<bool, SolveError> {
    let optimal = space.with_limits(space.limits.within(aim.measure, value, value));
    let (large, mut early) = (space.board.len() > MAX_PEGS_TO_BACKTRACK, FxHashSet::default());
    if large && wander(&optimal, known, &mut early, control, visit)?.is_break() {
        return Ok(false);
    }
    let visit =
        &mut |layout: &[Dir]| if early.contains(layout) { ControlFlow::Continue(()) } else { visit(layout) };
    match sweep(space, aim, value, control, visit) {
        Ok(Some(complete)) => Ok(complete),
        Ok(None) | Err(SolveError::TooLarge(_)) if large && aim.measure == Measure::Independent => {
            on_solver(visit)
        }
        Ok(None) | Err(SolveError::TooLarge(_)) => backtrack(&optimal, Some(known), control, visit),
        Err(error) => Err(error),
    }
}

/// Visits layouts that a random walk from a known one meets, and remembers them. On a large board these
/// come at once, where a complete method may take long to find its first.
fn wander(
    space: &Space<'_>,
    known: &[Dir],
    seen: &mut FxHashSet<Layout>,
    control: &Control,
    visit: VisitLayout<'_>,
) -> Result<ControlFlow<()>, Stopped> {
    let mut rng = ChaCha8Rng::seed_from_u64(control.seed());
    let steps = WANDER_STEPS_PER_PEG * known.len() as u64;
    if let Some(mut annealer) = Annealer::new(space, known.to_vec(), steps, &mut rng) {
        while seen.len() * known.len() < MAX_WANDER_BYTES && annealer.wander(control)? {
            if seen.insert(annealer.layout().to_vec()) && visit(annealer.layout()).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn backtrack(
    space: &Space<'_>,
    guide: Option<&[Dir]>,
    control: &Control,
    visit: VisitLayout<'_>,
) -> Result<bool, SolveError> {
    let (mut search, mut work, mut listed) = (backtracking(space, guide)?, u64::MAX, 0u64);
    loop {
        match search.advance(space.limits, &mut work, control) {
            Ok(Backtracked::Found) if visit(search.layout()).is_continue() => {}
            halt => return Ok(halt == Ok(Backtracked::Exhausted)),
        }
        if report(&mut listed, control).is_break() {
            return Ok(false);
        }
    }
}

/// Lists from the broken-profile DP's states, where these hold exactly the optimal layouts and fit in memory.
fn sweep(
    space: &Space<'_>,
    aim: Aim,
    value: i64,
    control: &Control,
    visit: VisitLayout<'_>,
) -> Result<Option<bool>, SolveError> {
    if aim.measure != Measure::Independent || space.symmetry.is_some() || space.restricts(Measure::Dependents)
    {
        return Ok(None);
    }
    let Some(dp) = BrokenProfileDp::new(space, aim.sense, FULL_BYTES / 2, control)? else { return Ok(None) };
    let pass =
        dp.pass(Scope { value: Some(value), ties: true, ..Scope::widest(FULL_BYTES - dp.bytes) }, control)?;
    if !pass.exact || pass.value != Some(value) {
        return Ok(None);
    }
    let mut listed = 0;
    let flow = dp.layouts(&pass, &mut |layout| {
        visit(layout)?;
        report(&mut listed, control)
    });
    Ok(Some(flow.is_continue()))
}

/// Counts one more layout, and now and then looks at the control.
fn report(listed: &mut u64, control: &Control) -> ControlFlow<()> {
    *listed += 1;
    if listed.is_multiple_of(64) {
        control.report_stage("listing layouts", *listed, 0);
        if control.stopped() {
            return ControlFlow::Break(());
        }
    }
    ControlFlow::Continue(())
}
