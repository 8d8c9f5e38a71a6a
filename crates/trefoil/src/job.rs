//! A search shared among many machines, or many days, by cube and conquer.
//!
//! [`split`] cuts an instance into parts, which are instances too. Solve them anywhere, and [`Merge`] their answers.
//!
//! ```
//! # #[cfg(feature = "cadical")] {
//! use trefoil::job::{Merge, split};
//! use trefoil::{Instance, Options, Status};
//!
//! let (board, options) = ("puzzle = 'lotus'\ntask = 'max-independent'".parse::<Instance>()?, Options::new());
//! let mut merge = Merge::new();
//! for (number, part) in split(&board, 4, None, &options)?.iter().enumerate() {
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
use crate::parts::{Part, Returned};
use crate::stored::StoredAnswer;

/// Cuts an instance, or a part of one, into at most so many parts of like difficulty, up to 10,000.
///
/// Each is told the best solution that a first search finds, from `start` if there is one. The options are for that search,
/// which takes a few seconds unless they set a [time limit](Options::time_limit).
pub fn split(
    instance: &Instance,
    parts: usize,
    start: Option<StoredAnswer>,
    options: &Options,
) -> Result<Vec<Instance>, Error> {
    let start = start.as_ref().map(|start| start.as_start_for(instance)).transpose()?;
    let parts = instance.inner.split(parts, start, options)?;
    parts.into_iter().map(|part| Instance::new(instance.inner.with_part(Some(part)), [])).collect()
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
    /// If all the parts come from splitting one part again, this is the answer to that part.
    pub fn run(&self, options: &Options) -> Result<Answer, Error> {
        let root =
            self.parts.iter().map(|own| &own.1).min_by_key(|part| part.keys.inherited).map(Part::parent);
        let (first, root) =
            self.first.as_ref().zip(root).ok_or_else(|| Error::input("there is no part to merge"))?;
        let is_within = self.parts.iter().all(|own| own.1.cube.starts_with(&root.cube));
        let whole =
            Instance::new(first.inner.with_part((is_within && !root.cube.is_empty()).then_some(root)), [])?;
        let parts = Vec::from_iter(self.parts.iter().map(|(name, part, answer)| Returned {
            name,
            part,
            answer: answer.as_ref().map(|answer| &answer.claimed.solved),
            certificate: answer.as_ref().and_then(StoredAnswer::certificate),
        }));
        Ok(Answer::new(&whole, whole.inner.merge(&parts, &options.for_job()?.started())?))
    }
}
