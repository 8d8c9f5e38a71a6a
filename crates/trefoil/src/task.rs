//! The tasks of all puzzles, as the library's users name them.

use std::fmt;
use std::str::FromStr;

use trefoil_formats::{BadValue, choose};

/// Defines [`Task`] from one line for each task: its variant and its name.
macro_rules! tasks {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)+) => {
        /// The question asked of a puzzle.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Task {
            $($(#[$doc])* $variant,)+
        }

        impl Task {
            /// Every task.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),+].into_iter()
            }

            /// The name in files, flags and answers.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

tasks! {
    /// Flip puzzles: the fewest moves from the start to the goal.
    Solve = "solve",
    /// Flip puzzles: the most moves that any solvable start needs.
    Worst = "worst",
    /// Flip puzzles: the solvable starts, counted by the moves they need.
    Census = "census",
    /// Lotus: the measures of the start.
    Measure = "measure",
    /// Lotus: the fewest moves from the start to the goal.
    Transform = "transform",
    /// Lotus: the fewest independent flowers.
    MinIndependent = "min-independent",
    /// Lotus: the most independent flowers.
    MaxIndependent = "max-independent",
    /// Lotus: the least possible largest number of dependents.
    MinDependents = "min-dependents",
    /// Lotus: the most dependents.
    MaxDependents = "max-dependents",
    /// Lotus: the number of valid layouts.
    Count = "count",
    /// Lotus: the layouts farthest from the start.
    Farthest = "farthest",
    /// Lotus: the farthest pair of layouts.
    MostWork = "most-work",
    /// Chain: the fewest steps that leave one straight chain.
    Straighten = "straighten",
    /// Chain: the fewest vertex-disjoint paths that cover the graph.
    Cover = "cover",
    /// Chain: a cycle through every vertex of the graph.
    Cycle = "cycle",
    /// Chain: a path through every vertex of the graph.
    Path = "path",
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The task with this name, in any letter case and with `-`, `_` or a space between words.
impl FromStr for Task {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        let exact = Self::all().find(|task| task.name() == word);
        exact.map_or_else(|| choose("task", word, &Vec::from_iter(Self::all()), Self::name), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::PUZZLES;

    #[test]
    fn the_tasks_are_those_of_the_puzzles() {
        let (mut own, mut theirs): (Vec<_>, Vec<_>) = (
            Task::all().map(Task::name).collect(),
            PUZZLES.iter().flat_map(|kind| (kind.task_names)()).collect(),
        );
        own.sort_unstable();
        theirs.sort_unstable();
        theirs.dedup();
        assert_eq!(own, theirs);
    }
}
