//! The questions that can be asked.

use std::fmt;

use trefoil_answer::{InvalidInstance, Sense, find_task};

/// The question asked of a flip puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// The fewest moves from the start to the goal.
    Solve,
    /// The most moves that any solvable start needs.
    Worst,
    /// The solvable starts, counted by the moves they need.
    Census,
}

impl Task {
    /// Every task.
    pub const ALL: &[Self] = &[Self::Solve, Self::Worst, Self::Census];

    /// The task with this name.
    pub fn named(name: &str) -> Result<Self, InvalidInstance> {
        find_task("a flip puzzle", name, Self::ALL, Self::name)
    }

    /// The name in files, flags and answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Worst => "worst",
            Self::Census => "census",
        }
    }

    /// Which way the task optimises; `None` if it has no value.
    pub fn sense(self) -> Option<Sense> {
        match self {
            Self::Solve => Some(Sense::Minimize),
            Self::Worst => Some(Sense::Maximize),
            Self::Census => None,
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
