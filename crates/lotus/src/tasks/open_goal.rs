//! What the tasks have in common whose goal is a set of layouts.

use trefoil_control::Control;
use trefoil_engine::{Budget, Patience, Portfolio, Problem, Role, Schedule, SolveError};

use crate::rules::{Board, Solution};

/// Without a time limit, a SAT solver gets about a million conflicts.
const PATIENCE: Budget = Budget::millis(20_000);

pub(super) fn schedule(first: Budget) -> Schedule {
    Schedule {
        first,
        rounds_only_to_share: false,
        warm_start: first,
        head_start: first,
        sat: Some(Budget::ZERO),
        ilp: None,
        patience: Patience::UpTo(PATIENCE),
    }
}

/// No model shows that a goal is out of reach, so where it may be, a backend needs the search too.
pub(super) fn role_of_search(board: &Board) -> Role {
    if board.is_reconfigurable() { Role::Prover } else { Role::WarmStart }
}

/// The length of some plan, from the problem's first round.
pub(super) fn known_length(problem: &dyn Problem<Solution>, control: &Control) -> Result<u32, SolveError> {
    let moves = Portfolio::direct(control).within(problem.schedule().first).solve(problem)?.value;
    let cause = "a model needs a limit on the turns, and no way to the goal is known that would give one";
    moves.map(|moves| moves as u32).ok_or_else(|| SolveError::Refused(cause.into()))
}
