//! Answers from anywhere, and their check.

use std::path::{Path, PathBuf};

use trefoil_answer::Evidence;
use trefoil_formats::Source;
use trefoil_formats::answers::{About, Answers, Envelope};

use crate::answer::Answer;
use crate::error::Error;
use crate::instance::Instance;
use crate::options::Options;
use crate::parts::Part;
use crate::solved::Solved;

/// Checks an answer from anywhere, given as JSON: its solution by the rules, and its claim by the
/// certificate that the options name, or else by other methods and a moment's search.
///
/// An answer that is shown to be wrong is an error. One that is not may still claim more than could be tested:
/// [`Answer::claim`] says whether all of it was established, and [`Answer::checks`] how.
pub fn check(instance: &Instance, json: &str, options: &Options) -> Result<Answer, Error> {
    StoredAnswer::parse(instance, json)?.check(options)
}

/// An answer from anywhere that has been understood, and of which nothing is yet known to be true.
/// [Check](Self::check) it, or [start from](crate::Solving::start_from) it.
#[derive(Clone, Debug)]
pub struct StoredAnswer {
    pub(crate) claimed: Answer,
    certificate: Option<PathBuf>,
    /// The part of a job that it says it answers.
    part: Option<String>,
}

impl StoredAnswer {
    /// Reads one answer to an instance.
    pub fn parse(instance: &Instance, json: &str) -> Result<Self, Error> {
        let source = Source::decode(json.as_bytes(), "the answer")?;
        let mut stored = Self::each(&Answers::read(&source, false)?, &[instance])?;
        stored.pop().ok_or_else(|| Error::input("the answer is empty"))
    }

    /// Reads the last answer to each instance of a file, in order. `name` appears in errors.
    ///
    /// There may be earlier ones, as `--intermediate` prints them, and for one instance those to the others of its file.
    pub fn parse_all(instances: &[&Instance], bytes: &[u8], name: &str) -> Result<Vec<Self>, Error> {
        Self::last(instances, &Source::decode(bytes, name)?, false)
    }

    /// Like [`parse_all`](Self::parse_all), for the output of a run that may have been killed within its last line.
    pub fn parse_log(instances: &[&Instance], bytes: &[u8], name: &str) -> Result<Vec<Self>, Error> {
        Self::last(instances, &Source::decode(bytes, name)?, true)
    }

    fn last(instances: &[&Instance], source: &Source, may_be_cut: bool) -> Result<Vec<Self>, Error> {
        let mut answers = Answers::read(source, may_be_cut)?;
        answers.keep_last(instances.len(), if let [only] = instances { only.index } else { None });
        Self::each(&answers, instances)
    }

    fn each(answers: &Answers, instances: &[&Instance]) -> Result<Vec<Self>, Error> {
        Ok(answers.to(instances, |instance, envelope: &Envelope| {
            let claimed = Answer::new(instance, instance.inner.read_answer(envelope)?);
            let is_certified = claimed.evidence() == Some(Evidence::Certificate);
            // This reads the answer again, which few need.
            let about =
                if is_certified || envelope.may_name_part() { envelope.about() } else { About::default() };
            let certificate = about.certificate.flatten().filter(|_| is_certified).map(PathBuf::from);
            Ok(Self { claimed, certificate, part: about.part })
        })?)
    }

    /// The folder that it names as its certificate's. A check goes only by the folder that its options name.
    pub fn certificate(&self) -> Option<&Path> {
        self.certificate.as_deref()
    }

    /// The same, with its certificate in another folder, or in none.
    #[must_use]
    pub fn with_certificate(self, folder: Option<PathBuf>) -> Self {
        Self { certificate: folder, ..self }
    }

    /// What it holds, if its solution is one of this instance. That of any part of a job is one of the whole, and of every part.
    pub(crate) fn as_start_for(&self, instance: &Instance) -> Result<&Solved, Error> {
        match self.claimed.instance().inner.is_same_puzzle(&*instance.inner) {
            true => Ok(&self.claimed.solved),
            false => Err(Error::input("cannot start from this answer: it is to another instance")),
        }
    }

    /// Refuses it unless its bound is about just the part of a job that the instance is, or the whole if that is no part.
    pub(crate) fn require_part_of(&self, instance: &Instance) -> Result<(), Error> {
        let cause = match (&self.part, instance.inner.part().map(Part::name)) {
            (own, wanted) if *own == wanted && self.claimed.instance() == instance => return Ok(()),
            (Some(_), None) => "the answer is to one part of a job; `trefoil merge` gives that to the whole",
            (None, Some(_)) => "the answer is not to a part of a job",
            _ => "the answer is to another part, or to a part of another job",
        };
        Err(Error::input(cause))
    }

    /// Checks it, as [`check`] does.
    pub fn check(&self, options: &Options) -> Result<Answer, Error> {
        let instance = self.claimed.instance();
        self.require_part_of(instance)?;
        Ok(Answer::new(instance, instance.inner.audit(&self.claimed.solved, &options.started())?))
    }
}

impl From<&Answer> for StoredAnswer {
    fn from(answer: &Answer) -> Self {
        Self {
            claimed: answer.clone(),
            certificate: answer.certificate().map(Path::to_owned),
            part: answer.instance().inner.part().map(Part::name),
        }
    }
}
