//! The one trait behind which every solver sits.

use std::rc::Rc;

use trefoil_answer::{Effort, ModelSize};
use trefoil_model::{Assignment, Lit, Model};

use crate::settings::{Settings, SolverOption};
use crate::tracker::Tracker;
use crate::{BackendError, Halt};

/// The kinds of solver. An encoding may suit itself to the kind, but not to one solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paradigm {
    /// Clause learning, in exact arithmetic. It is poor at counting, and wants small cores.
    Sat,
    /// Branch and bound on the linear relaxation, in floating point.
    Ilp,
}

/// What a solver can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// Its kind.
    pub paradigm: Paradigm,
    /// Whether it is the user's: it may be unable to take turns, and is trusted least.
    pub outside: bool,
}

/// A solver.
pub(crate) trait Driver {
    fn capabilities(&self) -> Capabilities;

    /// Refuses if the solver cannot be run at all.
    fn require_available(&self) -> Result<(), BackendError> {
        Ok(())
    }

    /// Refuses an option that the solver lacks, or one that would take the proof out of its answers.
    fn require_option(&self, name: &str, option: &SolverOption) -> Result<(), BackendError> {
        Err(option.refusal(
            name,
            "only cadical, varisat and highs have any, and an outside solver's go in its command",
        ))
    }

    /// Lowers one presolved part, which minimises, and hands it to a new instance of the solver.
    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt>;
}

/// A solver that holds one part. An `effort` is in conflicts or nodes.
pub(crate) trait Optimiser {
    /// Goes on from where the last call ended, until the tracker is done or about `effort` more is spent.
    fn optimise(&mut self, effort: Option<u64>, tracker: &mut dyn Tracker) -> Result<(), Halt>;

    /// Lists the solutions, giving up if one takes more than `effort`.
    fn enumerate(&mut self, effort: Option<u64>, block: Block<'_>) -> Result<(), Halt>;

    /// The size of the part as it was loaded.
    fn lowered(&self) -> ModelSize;

    /// The work so far.
    fn effort(&self) -> Effort;
}

/// Takes a solution, and returns the clause that excludes it from the rest of a listing.
pub(crate) type Block<'a> = &'a mut dyn FnMut(&Assignment) -> Result<Vec<Lit>, Halt>;
