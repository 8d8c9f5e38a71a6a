//! A search shared among many machines, or many days, by cube and conquer.
//!
//! [`Split`] cuts an instance into parts, which are instances too. Solve them anywhere, and [`Merge`] their answers.
//!
//! ```
//! # #[cfg(feature = "cadical")] {
//! use trefoil::job::{Merge, Split};
//! use trefoil::{Instance, Options, Status};
//!
//! let (board, options) = ("puzzle = 'lotus'\ntask = 'max-independent'".parse::<Instance>()?, Options::new());
//! let mut merge = Merge::new();
//! for (number, part) in Split::new(&board, &options).run(4)?.iter().enumerate() {
//!     let answer = trefoil::solve(part, &options)?;
//!     merge.add(format!("part {number}"), part, Some((&answer).into()))?;
//! }
//! let answer = merge.run(&options)?;
//! assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(17)));
//! # }
//! # Ok::<(), trefoil::Error>(())
//! ```

use crate::answer::Answer;
use crate::error::Error;
use crate::instance::Instance;
use crate::options::Options;
use crate::parts::{Coverage, Part, Returned};
use crate::stored::StoredAnswer;

/// Cutting an instance, or a part of one, into parts of like difficulty. Each is told the best solution that a first search
/// finds. The options are for that search, which takes a few seconds unless they set a [time limit](Options::time_limit).
#[derive(Clone, Debug)]
#[must_use = "nothing is split until it is run"]
pub struct Split<'a> {
    instance: &'a Instance,
    options: &'a Options,
    start: Option<StoredAnswer>,
}

impl<'a> Split<'a> {
    /// The plain call.
    pub fn new(instance: &'a Instance, options: &'a Options) -> Self {
        Self { instance, options, start: None }
    }

    /// Begins the first search from the solution of an answer, as [`Solving::start_from`](crate::Solving::start_from) does.
    pub fn start_from(self, start: impl Into<StoredAnswer>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// At most so many parts, up to 10,000. If the options' [`Control`](crate::Control) is stopped, there are fewer.
    pub fn run(self, parts: usize) -> Result<Vec<Instance>, Error> {
        let Self { instance, options, start } = self;
        let start = start.as_ref().map(|start| start.as_start_for(instance)).transpose()?;
        let parts = instance.inner.split(parts, start, options)?;
        parts.into_iter().map(|part| Instance::new(instance.inner.with_part(Some(part)), [])).collect()
    }
}

/// The parts of one job, and the answers that have come.
#[derive(Clone, Debug, Default)]
pub struct Merge {
    /// The first part that was added.
    first: Option<Instance>,
    parts: Vec<(String, Part, Option<StoredAnswer>)>,
}

impl Merge {
    /// No part yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a part, which messages call `name`. One of another job is refused, and so is an answer to another part.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        part: &Instance,
        answer: Option<StoredAnswer>,
    ) -> Result<(), Error> {
        let name = name.into();
        let own = part.inner.part().ok_or_else(|| Error::input(format!("{name} is not a part of a job")))?;
        if let Some((first, (other, known, _))) = self.first.as_ref().zip(self.parts.first())
            && (known.keys.job != own.keys.job || !first.inner.is_same_puzzle(&*part.inner))
        {
            return Err(Error::input(format!("{name} is a part of another job than {other}")));
        }
        answer.iter().try_for_each(|answer| answer.require_part_of(part)).map_err(|error| error.at(&name))?;
        self.first.get_or_insert_with(|| part.clone());
        self.parts.push((name, own.clone(), answer));
        Ok(())
    }

    /// The answer to the job: the best solution, replayed, and the weakest bound. It is proven only if the parts that are
    /// proven cover everything; otherwise its reason names the others. Their bounds are taken on their word, unless the
    /// options ask for a certificate. That is made of the parts' own, and any that is lacking is proven now.
    ///
    /// If all the parts come from splitting one part again, this is the answer to that part, as its
    /// [instance](Instance::is_part) says.
    pub fn run(&self, options: &Options) -> Result<Answer, Error> {
        let whole = self.whole()?;
        let parts = self.returned(|answer| &answer.claimed.solved);
        Ok(Answer::new(&whole, whole.inner.merge(&parts, &options.for_job()?.started())?))
    }

    /// The names of the parts that are still to be solved: those with no proof that have not been split again.
    pub fn open(&self) -> Result<Vec<&str>, Error> {
        let (whole, parts) = (self.whole()?, self.returned(|answer| &answer.claimed.solved.outline.answer));
        let root = whole.inner.part().map_or(&[][..], |part| &part.cube);
        Ok(Coverage::new(root, &parts, whole.sense())
            .open()
            .into_iter()
            .map(|place| parts[place].name)
            .collect())
    }

    /// What the parts are parts of.
    fn whole(&self) -> Result<Instance, Error> {
        let parts = || self.parts.iter().map(|own| &own.1);
        let root = parts().min_by_key(|part| part.keys.inherited).map(Part::parent);
        let (first, root) =
            self.first.as_ref().zip(root).ok_or_else(|| Error::input("there is no part to merge"))?;
        let is_part = !root.cube.is_empty() && parts().all(|part| part.cube.starts_with(&root.cube));
        Instance::new(first.inner.with_part(is_part.then_some(root)), [])
    }

    fn returned<A>(&self, inside: fn(&StoredAnswer) -> &A) -> Vec<Returned<'_, A>> {
        Vec::from_iter(self.parts.iter().map(|(name, part, answer)| Returned {
            name,
            part,
            answer: answer.as_ref().map(inside),
            certificate: answer.as_ref().and_then(StoredAnswer::certificate),
        }))
    }
}
