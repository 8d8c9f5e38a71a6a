//! The sets of layouts that cannot reach each other, on a board whose layouts can all be listed.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use trefoil_control::{Control, Stopped};
use trefoil_engine::SolveError;

use super::packed::{MAX_PEGS, Wide, Wiring};
use super::reached::Reached;
use crate::methods::layouts::count::count;
use crate::methods::layouts::listing::layouts;
use crate::rules::{Board, Require};

pub const MAX_LAYOUTS: u32 = 5_000_000;

/// Visits each set once.
pub fn each_set(
    board: &Board,
    control: &Control,
    mut visit: impl FnMut(&Reached) -> Result<(), SolveError>,
) -> Result<(), SolveError> {
    if board.len() > MAX_PEGS || count(board, control)? > MAX_LAYOUTS.into() {
        return Err(SolveError::Refused(format!(
            "the sets of layouts are listed for up to {MAX_LAYOUTS} layouts and {MAX_PEGS} pegs"
        )));
    }
    let (wiring, mut seen, mut result) = (Wiring::new(board), FxHashSet::default(), Ok(()));
    let is_whole = layouts(board, &Require::default(), control, &mut |layout| {
        let layout = Wide::new(layout);
        // A later listing meets each layout of a set once, and forgets it then.
        if !seen.remove(&layout) {
            result = Reached::new(&wiring, layout, control).and_then(|set| {
                seen.extend(set.layouts[1..].iter().map(|&(layout, _)| layout));
                visit(&set)
            });
        }
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    result.and(if is_whole { Ok(()) } else { Err(Stopped.into()) })
}

/// The farthest pair of a set and its distance, if that is more than `known`. Each search from one layout bounds how far
/// every other is from any, after Takes and Kosters, so that few are needed.
pub fn farthest_pair(
    board: &Board,
    set: &Reached,
    mut known: u32,
    control: &Control,
) -> Result<Option<([Wide; 2], u32)>, SolveError> {
    let (wiring, mut found) = (Wiring::new(board), None);
    // For each layout, the least and the most that its greatest distance can be.
    let mut ranges = vec![(0, set.layouts.len() as u32 - 1); set.layouts.len()];
    for round in 0.. {
        let open = (0..ranges.len()).filter(|&at| ranges[at].1 > known);
        let next = if round % 2 == 0 {
            open.max_by_key(|&at| ranges[at].1)
        } else {
            open.min_by_key(|&at| ranges[at].0)
        };
        let Some(source) = next.map(|at| set.layouts[at].0) else { break };
        let from = Reached::new(&wiring, source, control)?.layouts;
        let (last, greatest) = from[from.len() - 1];
        if greatest > known {
            (known, found) = (greatest, Some(([source, last], greatest)));
        }
        for (layout, distance) in from {
            let (least, most) = &mut ranges[set.index[&layout] as usize];
            (*least, *most) =
                (distance.max(greatest - distance).max(*least), (greatest + distance).min(*most));
        }
    }
    Ok(found)
}
