//! What makes an instance one part of a job.

use std::collections::HashSet;

use trefoil_answer::{Answer, Status};
use trefoil_formats::keys::PartKeys;
use trefoil_proof::{Choice, Cube, MAX_CHOICES};
use trefoil_puzzle::Puzzle;

use crate::digest::digest;
use crate::error::Error;

/// A version fixes what the choices mean, and which solutions the parts' model leaves out.
pub(super) const VERSION: u32 = 1;

/// One part of a job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub(crate) keys: PartKeys,
    pub(crate) cube: Cube,
}

impl Part {
    /// The part that a file's keys describe, if they make sense for the puzzle.
    pub(crate) fn read(puzzle: &impl Puzzle, keys: PartKeys) -> Result<Self, Error> {
        let cube = keys.cube.iter().map(|&signed| Choice::from_signed(signed)).collect::<Option<Cube>>();
        let cube = cube.ok_or_else(|| Error::input("the choices of `cube` are numbered from 1"))?;
        if keys.version != VERSION {
            return Err(Error::input(format!(
                "this is a part of version {}; it needs a later trefoil",
                keys.version
            )));
        } else if cube.len() > MAX_CHOICES {
            return Err(Error::input(format!("a `cube` has at most {MAX_CHOICES} choices")));
        } else if HashSet::<_>::from_iter(cube.iter().map(|choice| choice.number)).len() < cube.len() {
            return Err(Error::input("`cube` makes one choice twice"));
        } else if keys.inherited > cube.len() {
            return Err(Error::input("`inherited` is more than the choices of `cube`"));
        }
        let part = Self { keys, cube };
        part.best(puzzle).map(|_| part)
    }

    /// The name by which its answer says that it is to this part.
    pub(crate) fn name(&self) -> String {
        let cube = digest(|out| self.keys.cube.iter().try_for_each(|choice| write!(out, "{choice} ")));
        format!("{}-{}", self.keys.job, &cube[..8])
    }

    /// The part that was split to give this one; or with no choices, the whole job.
    pub(crate) fn parent(&self) -> Self {
        let (mut keys, inherited) = (self.keys.clone(), self.keys.inherited);
        keys.cube.truncate(inherited);
        Self { keys: PartKeys { inherited: 0, ..keys }, cube: self.cube[..inherited].to_vec() }
    }

    /// The best solution so far, replayed, as an answer that claims nothing more.
    pub(crate) fn best<P: Puzzle>(&self, puzzle: &P) -> Result<Option<Answer<P::Solution>>, Error> {
        let PartKeys { best, solution, found_by, .. } = &self.keys;
        let unfit = |cause: &dyn std::fmt::Display| {
            Error::input(format!("the part's best solution does not fit: {cause}"))
        };
        let read = |json: &String| puzzle.solution_reader()(json).map_err(|fault| unfit(&fault.cause));
        let solution = solution.as_ref().map(read).transpose()?;
        let status = if solution.is_some() { Status::Feasible } else { Status::Unknown };
        let answer =
            Answer { status, value: *best, solution, found_by: found_by.clone(), ..Answer::default() };
        trefoil_answer::check(puzzle, &answer).map_err(|violation| unfit(&violation))?;
        Ok(answer.solution.is_some().then_some(answer))
    }
}
