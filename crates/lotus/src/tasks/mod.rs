//! Each task as a problem for the engine, and the surveys that solve many.

mod classes;
mod count;
pub(crate) mod existence;
mod extreme;
mod farthest;
mod goals;
mod lopsided;
mod measure;
pub(crate) mod most_work;
mod nearest;
mod open_goal;
pub(crate) mod optima;
mod piece;
mod reach;
pub(crate) mod rival;
mod round_rim;
pub(crate) mod survey;
pub(crate) mod trade_off;
mod transform;

use trefoil_engine::Verifiable;

use crate::methods::layouts::space::Aim;
use crate::rules::{Board, Dir, Goal, Lotus, Solution, Task};

/// The problem that an instance poses.
pub fn problem(lotus: &Lotus) -> Box<dyn Verifiable<Solution> + '_> {
    let extreme = |aim| Box::new(extreme::Extreme::new(lotus, aim));
    match lotus.task() {
        Task::Measure => Box::new(measure::Measurement(lotus)),
        Task::Count => Box::new(count::Count(lotus)),
        Task::MinIndependent => extreme(Aim::MIN_INDEPENDENT),
        Task::MaxIndependent => extreme(Aim::MAX_INDEPENDENT),
        Task::MinDependents => extreme(Aim::MIN_DEPENDENTS),
        Task::MaxDependents => extreme(Aim::MAX_DEPENDENTS),
        Task::Farthest => Box::new(farthest::Farthest::new(lotus)),
        Task::MostWork => Box::new(most_work::MostWork::new(lotus, None)),
        Task::Transform => match (lotus.goal_layout(), lotus.goal()) {
            (Some(goal), _) if is_in_reach(lotus.board(), &goal) => {
                Box::new(transform::Transform::new(lotus, goal))
            }
            (_, Some(&Goal::Extremal(task))) => Box::new(nearest::Nearest::new(lotus, task)),
            _ if let Some(pattern) = lotus.goal_pattern() => Box::new(reach::Reach::new(lotus, pattern)),
            _ => Box::new(lopsided::Lopsided(lotus)),
        },
    }
}

/// Whether a plan to a valid layout can be constructed.
fn is_in_reach(board: &Board, goal: &[Dir]) -> bool {
    board.is_reconfigurable() && (!board.holds_any() || board.with_held(goal.to_vec()) == goal)
}
