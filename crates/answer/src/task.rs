//! What the tasks of all puzzles have in common.

use std::fmt::Display;

use crate::error::{InvalidInstance, Violation};

/// The one of `tasks` that is called `wanted`. `owner` is what has them, such as `a chain`.
pub fn find_task<T: Copy>(
    owner: &str,
    wanted: &str,
    tasks: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, InvalidInstance> {
    tasks.iter().copied().find(|&task| name(task) == wanted).ok_or_else(|| {
        let names: Vec<_> = tasks.iter().map(|&task| name(task)).collect();
        InvalidInstance::new(format!("{owner} has no task `{wanted}`; its tasks are {}", names.join(", ")))
    })
}

/// Says that a solution is one to another task.
pub fn wrong_kind(task: impl Display) -> Violation {
    Violation::new(format!("the solution is not of the kind that `{task}` asks for"))
}
