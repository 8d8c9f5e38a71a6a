//! Whether two layouts are as far apart as an answer from elsewhere says.

use trefoil_answer::require;
use trefoil_engine::{CrossCheck, SolveError};

use crate::methods::moves::pair::Pair;
use crate::methods::moves::plan::Planner;
use crate::methods::moves::search::{EASY_PEGS, MAX_POSITIONS};
use crate::rules::Solution;

/// The positions that A* may store on a board where it cannot be expected to finish.
const POSITIONS: usize = 100_000;
/// Beyond this many pegs, even a first plan is not cheap.
const MAX_PLANNED_PEGS: usize = 5_000;

/// Tests that the answer's value is no more than the distance of the pair. A fresh answer has met A* already.
pub(crate) fn confirm(pair: Pair<'_>, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
    check.doubt_value();
    if !check.is_foreign || pair.board.len() > MAX_PLANNED_PEGS {
        return Ok(());
    }
    let positions = if pair.board.len() <= EASY_PEGS { MAX_POSITIONS } else { POSITIONS };
    let (planner, value) = match Planner::searched(pair, positions, check.control) {
        Err(SolveError::Refused(_)) => return Ok(()),
        planner => (planner?, check.answer.value.unwrap_or(0)),
    };
    require!(value <= planner.moves().into(), "the two layouts are only {} moves apart", planner.moves());
    if value <= planner.bound().into() {
        let at_least = if value < planner.moves().into() { "at least " } else { "" };
        check.confirm_value(format!(
            "A* search confirms that the two layouts are {at_least}{value} moves apart"
        ));
    }
    Ok(())
}
