//! The questions that can be asked.

use std::fmt;

use trefoil_answer::{InvalidInstance, Sense, find_task};

/// The question asked of Lotus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// The measures of the start.
    Measure,
    /// The fewest moves from the start to the goal.
    Transform,
    /// The fewest independent flowers.
    MinIndependent,
    /// The most independent flowers.
    MaxIndependent,
    /// The least possible largest number of dependents.
    MinDependents,
    /// The most dependents.
    MaxDependents,
    /// The number of valid layouts.
    Count,
    /// The layouts farthest from the start.
    Farthest,
    /// The farthest pair of layouts.
    MostWork,
}

impl Task {
    /// Every task.
    pub const ALL: &[Self] = &[
        Self::Measure,
        Self::Transform,
        Self::MinIndependent,
        Self::MaxIndependent,
        Self::MinDependents,
        Self::MaxDependents,
        Self::Count,
        Self::Farthest,
        Self::MostWork,
    ];
    /// The four extremal tasks.
    pub const EXTREMAL: &[Self] =
        &[Self::MinIndependent, Self::MaxIndependent, Self::MinDependents, Self::MaxDependents];

    /// The task with this name.
    pub fn named(name: &str) -> Result<Self, InvalidInstance> {
        find_task("Lotus", name, Self::ALL, Self::name)
    }

    /// The name in files, flags and answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Measure => "measure",
            Self::Transform => "transform",
            Self::MinIndependent => "min-independent",
            Self::MaxIndependent => "max-independent",
            Self::MinDependents => "min-dependents",
            Self::MaxDependents => "max-dependents",
            Self::Count => "count",
            Self::Farthest => "farthest",
            Self::MostWork => "most-work",
        }
    }

    /// Which way the task optimises; `None` if it has no value.
    pub fn sense(self) -> Option<Sense> {
        match self {
            Self::Measure | Self::Count => None,
            Self::Transform | Self::MinIndependent | Self::MinDependents => Some(Sense::Minimize),
            Self::MaxIndependent | Self::MaxDependents | Self::Farthest | Self::MostWork => {
                Some(Sense::Maximize)
            }
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
