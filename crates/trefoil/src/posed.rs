//! A puzzle as its file poses it: whole, or as one part of a job.

use std::io::{self, Write};
use std::sync::Arc;

use trefoil_answer::{Answer, Argument, Violation};
use trefoil_engine::{Confined, Route, Verifiable};
use trefoil_proof::Choice;
use trefoil_puzzle::{Puzzle, write_instance};

use crate::certificate::{StoredArgument, Subject, argument_shows, store_argument};
use crate::error::Error;
use crate::options::Options;
use crate::parts::Part;

#[derive(Debug)]
pub(crate) struct Posed<P> {
    pub puzzle: Arc<P>,
    pub title: Option<String>,
    pub part: Option<Part>,
}

impl<P: Puzzle> Posed<P> {
    /// Does some work on the problem that it poses.
    pub fn with_problem<T>(&self, work: impl FnOnce(&dyn Verifiable<P::Solution>) -> T) -> T {
        let whole = self.puzzle.problem();
        match &self.part {
            Some(part) => work(&Confined { whole: &*whole, cube: &part.cube }),
            None => work(&*whole),
        }
    }

    /// The options for its search, if they suit it.
    pub fn options(&self, options: &Options) -> Result<Options, Error> {
        match (&self.part, &options.route) {
            (None, _) => Ok(options.clone()),
            (Some(_), Route::Direct) => {
                Err(Error::refused("a part of a job is solved on a backend, and not by `direct`"))
            }
            (Some(_), _) => options.for_job(),
        }
    }

    /// The better of the solution that a caller starts from, and the one that a part is told.
    pub fn start(&self, given: Option<&Answer<P::Solution>>) -> Result<Option<Answer<P::Solution>>, Error> {
        let Some(told) = self.part.as_ref().map_or(Ok(None), |part| part.best(&*self.puzzle))? else {
            return Ok(given.cloned());
        };
        let is_better = |given: &&Answer<P::Solution>| match (self.puzzle.sense(), given.value, told.value) {
            (Some(sense), Some(given), Some(told)) => sense.better(given, told),
            _ => false,
        };
        Ok(given.filter(is_better).cloned().or(Some(told)))
    }
}

impl<P: Puzzle> Subject for Posed<P> {
    fn names(&self) -> [&str; 2] {
        [self.puzzle.name(), self.puzzle.task_name()]
    }

    fn cube(&self) -> Option<&[Choice]> {
        self.part.as_ref().map(|part| &part.cube[..])
    }

    fn has_file(&self) -> bool {
        true
    }

    fn write_file(&self, mut out: &mut dyn Write, comment: &str) -> io::Result<()> {
        write_instance(out, &*self.puzzle, self.title.as_deref(), comment)?;
        self.part.iter().try_for_each(|part| part.keys.write(&mut out))
    }

    fn store(&self, argument: &Argument, bound: Option<i64>) -> Option<StoredArgument> {
        store_argument(&*self.puzzle, argument, bound)
    }

    fn shown_by(&self, kind: &str, listed: &serde_json::Value) -> Result<Option<i64>, Violation> {
        argument_shows(&*self.puzzle, kind, listed)
    }
}
