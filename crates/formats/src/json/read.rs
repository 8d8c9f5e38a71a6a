//! Reading answers from anywhere.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use trefoil_answer::{AllSolutions, Answer, Evidence, ModelSize, Rules, Stats, Status};

use super::error::AnswerError;
use super::heading::Heading;
use super::stats::StatsKeys;
use super::terms::{each, integer, scalar, typed};
use crate::error::{Fault, Parsed, ReadError, counted, printable, quoted};
use crate::text::Source;
use crate::words::{choose, fold};
use crate::{fail, room};

/// One answer, with its solutions still as text.
#[derive(Deserialize)]
pub struct Envelope<'a> {
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    task: Option<&'a RawValue>,
    rule: Option<&'a RawValue>,
    status: Option<&'a RawValue>,
    /// Here alone, `null` differs from a missing key.
    #[serde(default, deserialize_with = "present")]
    value: Option<&'a RawValue>,
    bound: Option<&'a RawValue>,
    solution: Option<&'a RawValue>,
    solutions: Option<&'a RawValue>,
    complete: Option<&'a RawValue>,
    backend: Option<&'a RawValue>,
    found_by: Option<&'a RawValue>,
    proved_by: Option<&'a RawValue>,
    seconds: Option<&'a RawValue>,
    reason: Option<&'a RawValue>,
    method: Option<&'a RawValue>,
    evidence: Option<&'a RawValue>,
    checks: Option<&'a RawValue>,
    model: Option<&'a RawValue>,
    stats: Option<&'a RawValue>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

/// Reads one answer for each instance, in order: one on each line, pretty-printed, or in a list.
///
/// Unknown keys are ignored. A missing `status` is `feasible`, and a missing `value` is the
/// solution's. Nothing is checked here but that the answers can be understood.
pub fn read_answers<I, A>(
    bytes: &[u8],
    file_name: &str,
    instances: &[I],
    read: impl Fn(&I, &Envelope) -> Parsed<A>,
) -> Result<Vec<A>, AnswerError> {
    let source = Source::decode(bytes, file_name).map_err(AnswerError::Malformed)?;
    let texts = split(&source, file_name).map_err(AnswerError::Malformed)?;
    let malformed = |fault| AnswerError::Malformed(source.last_error(fault));
    let misfit = |fault| AnswerError::Misfit(source.last_error(fault));
    let mut answers = Vec::new();
    for (index, raw) in texts.iter().enumerate() {
        let object = Envelope::parse(raw).map_err(malformed)?;
        object.status().map_err(malformed)?;
        if let Some(instance) = instances.get(index) {
            answers.push(read(instance, &object).map_err(|fault| misfit(fault.or_at(raw.get())))?);
        }
    }
    if texts.len() != instances.len() {
        let (found, wanted) = (counted(texts.len(), "answer"), counted(instances.len(), "instance"));
        return Err(misfit(Fault::new(format!("the file has {found} for {wanted}"))));
    }
    Ok(answers)
}

/// Looks at the first answer of a file, if it has one.
pub fn peek<T>(bytes: &[u8], look: impl FnOnce(&Envelope) -> T) -> Option<T> {
    let source = Source::decode(bytes, "").ok()?;
    Some(look(&Envelope::parse(split(&source, "").ok()?.first()?).ok()?))
}

/// The text of each answer.
fn split<'a>(source: &'a Source, file_name: &str) -> Result<Vec<&'a RawValue>, ReadError> {
    let mut texts = Vec::new();
    for raw in serde_json::Deserializer::from_str(source.text()).into_iter::<&RawValue>() {
        let raw = raw.map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or(&cause);
            ReadError::new(
                file_name,
                Some(error.line()),
                &format!("not JSON: {cause} at column {}", error.column()),
            )
        })?;
        let mut add = |raw| room::push(&mut texts, raw);
        let added = if raw.get().starts_with('[') { each(raw, "answer", add).map(drop) } else { add(raw) };
        added.map_err(|fault| source.last_error(fault))?;
    }
    if texts.is_empty() {
        return Err(ReadError::new(file_name, None, "the file holds no answer"));
    }
    Ok(texts)
}

/// A key that only informs, if it is text.
fn text(raw: Option<&RawValue>) -> Option<String> {
    Some(printable(&scalar(raw?, "text").ok()?).into_owned())
}

/// A key that only informs, if it has the expected type.
fn lenient<'a, T: Deserialize<'a>>(raw: Option<&'a RawValue>) -> Option<T> {
    serde_json::from_str(raw?.get()).ok()
}

impl<'a> Envelope<'a> {
    fn parse(raw: &'a RawValue) -> Parsed<Self> {
        if !raw.get().starts_with('{') {
            fail!(raw.get(), "an answer is a JSON object, not {}", quoted(raw.get()));
        }
        let object: Self = typed(raw, "an answer with each key once")?;
        if object.status.is_none() && object.solution.is_none() {
            fail!(raw.get(), "this is not an answer: it has neither a `status` nor a `solution`");
        }
        Ok(object)
    }

    fn status(&self) -> Parsed<Status> {
        let Some(raw) = self.status else { return Ok(Status::Feasible) };
        choose("status", &scalar(raw, "a status")?, &Status::ALL, Status::name)
            .map_err(|error| Fault::at(raw.get(), error))
    }

    /// The task that it names, as written.
    pub fn task(&self) -> Option<String> {
        text(self.task)
    }

    /// The rule that it names, as written.
    pub fn rule(&self) -> Option<String> {
        text(self.rule)
    }

    /// Its solution.
    pub fn solution(&self) -> Option<&'a RawValue> {
        self.solution
    }

    fn require_heading(&self, heading: Heading) -> Parsed<()> {
        let rule = heading.rule.map(|rule| ("rule", self.rule, rule));
        let subjects = [("puzzle", self.puzzle, heading.puzzle), ("task", self.task, heading.task)];
        for (key, raw, actual) in subjects.into_iter().chain(rule) {
            let Some(raw) = raw else { continue };
            let claimed = scalar(raw, "a name")?;
            if fold(&claimed) != fold(actual) {
                fail!(
                    raw.get(),
                    "the answer's {key} is {}, but the instance's is `{actual}`",
                    quoted(&claimed)
                );
            }
        }
        Ok(())
    }

    /// The answer to the instance with this heading and these rules. `read` reads one solution.
    pub fn answer<R: Rules>(
        &self,
        heading: Heading,
        rules: &R,
        read: impl Fn(&RawValue) -> Parsed<R::Solution>,
    ) -> Parsed<Answer<R::Solution>> {
        self.require_heading(heading)?;
        let solution = self.solution.map(&read).transpose()?;
        let value = match self.value {
            Some(raw) if raw.get() == "null" => None,
            Some(raw) => Some(integer(raw)?),
            // A solution that does not replay has no value, and the check will say why.
            None => solution.as_ref().and_then(|solution| rules.replay(solution).ok()?),
        };
        let complete = lenient(self.complete).unwrap_or(false);
        let all = self.solutions.map(|raw| each(raw, "listed solution", &read)).transpose()?;
        let evidence = text(self.evidence);
        Ok(Answer {
            status: self.status()?,
            value,
            bound: self.bound.map(integer).transpose()?,
            solution,
            all: all.map(|solutions| AllSolutions { solutions, complete }),
            reason: text(self.reason),
            backend: text(self.backend).unwrap_or_default(),
            found_by: text(self.found_by),
            proved_by: text(self.proved_by),
            method: text(self.method),
            evidence: Evidence::ALL.iter().copied().find(|kind| Some(kind.name()) == evidence.as_deref()),
            checks: self
                .checks
                .and_then(|raw| each(raw, "check", |raw| Ok(text(Some(raw)))).ok())
                .into_iter()
                .flatten()
                .flatten()
                .collect(),
            claim: None,
            model: lenient(self.model)
                .map(|Model { variables, constraints }| ModelSize { variables, constraints }),
            stats: lenient::<StatsKeys>(self.stats).map(Stats::from),
            seconds: lenient(self.seconds).unwrap_or(0.0),
        })
    }
}

#[derive(Deserialize)]
struct Model {
    variables: u64,
    constraints: u64,
}
