//! Reading answers from anywhere.

use serde_json::value::RawValue;
use trefoil_answer::{AllSolutions, Answer, Evidence, ModelSize, Rules, Stats, Status};

use super::record::{About, Heading, Record, Size};
use super::solution::each;
use crate::document::Asked;
use crate::error::{Fault, Parsed, ReadError};
use crate::source::Source;
use crate::words::{choose, counted, fold, printable, quoted};
use crate::{fail, json, room};

/// Why answers cannot be read. Both messages name the file, and are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    /// The file is not JSON, or not an answer at all. This is bad input.
    #[error("{0}")]
    Malformed(ReadError),
    /// The answer cannot be one to its instance, as with a move off the board. This is a failed check.
    #[error("{0}")]
    Misfit(ReadError),
}

/// The answers of a file: one on each line, pretty-printed, or in a list.
pub struct Answers<'a> {
    source: &'a Source<'a>,
    /// The answers in order; at least one.
    pub list: Vec<Envelope<'a>>,
}

impl<'a> Answers<'a> {
    /// Reads the answers but for their solutions. `may_be_cut` is as for [`json::values`].
    pub fn read(source: &'a Source, may_be_cut: bool) -> Result<Self, AnswerError> {
        let mut list = Vec::new();
        let values = json::values(source.text(), may_be_cut).and_then(|values| {
            values.iter().try_for_each(|raw| room::push(&mut list, Envelope::parse(raw.get())?))?;
            values.first().copied().ok_or_else(|| Fault::new("the file holds no answer"))
        });
        values
            .map(|_| Self { source, list })
            .map_err(|fault| AnswerError::Malformed(source.last_error(fault)))
    }

    /// Reads one answer for each instance, in order. Nothing is checked but that they can be understood.
    pub fn to<I, A>(
        &self,
        instances: &[I],
        read: impl Fn(&I, &Envelope) -> Parsed<A>,
    ) -> Result<Vec<A>, AnswerError> {
        let pairs = instances.iter().zip(&self.list);
        let answers =
            pairs.map(|(instance, answer)| read(instance, answer).map_err(|fault| fault.or_at(answer.text)));
        let answers = answers.collect::<Parsed<_>>().and_then(|answers| {
            let (found, wanted) = (counted(self.list.len(), "answer"), counted(instances.len(), "instance"));
            let fits = self.list.len() == instances.len();
            fits.then_some(answers).ok_or_else(|| Fault::new(format!("the file has {found} for {wanted}")))
        });
        answers.map_err(|fault| AnswerError::Misfit(self.source.last_error(fault)))
    }

    /// In a log of more answers than `instances`, drops the `feasible` ones that a later one replaces, and those to
    /// any instance of the file but a `chosen` one.
    pub fn keep_last(&mut self, instances: usize, chosen: Option<usize>) {
        if self.list.len() > instances {
            let indices: Vec<_> = self.list.iter().map(|answer| answer.about().index).collect();
            let mut places = indices.iter().zip(1..);
            self.list.retain(|answer| {
                places.next().is_some_and(|(index, next)| {
                    let replaced = answer.record.status.as_deref() == Some("feasible")
                        && indices.get(next) == Some(index);
                    !replaced && chosen.zip(*index).is_none_or(|(chosen, index)| index == chosen)
                })
            });
        }
    }
}

/// One answer, with its solutions still as text. Unknown keys are ignored.
pub struct Envelope<'a> {
    text: &'a str,
    record: Record<&'a RawValue>,
    status: Status,
}

impl<'a> Envelope<'a> {
    fn parse(text: &'a str) -> Parsed<Self> {
        if !text.starts_with('{') {
            fail!(text, "an answer is a JSON object, not {}", quoted(text));
        }
        let record: Record<&RawValue> = json::parse(text)?;
        let status = match (&record.status, record.solution) {
            (Some(word), _) => {
                choose("status", word, &Status::ALL, Status::name).map_err(|error| Fault::at(text, error))?
            }
            (None, Some(_)) => Status::Feasible,
            (None, None) => fail!(text, "this is not an answer: it has neither a `status` nor a `solution`"),
        };
        Ok(Self { text, record, status })
    }

    /// The puzzle that it names.
    pub fn puzzle(&self) -> Option<&str> {
        self.record.puzzle.as_deref()
    }

    /// The task and the rule that it names, as written, and its solution.
    pub fn outline(&self) -> (Option<&str>, Option<&str>, Option<&'a RawValue>) {
        (self.record.task.as_deref(), self.record.rule.as_deref(), self.record.solution)
    }

    /// What it says of a graph's directions and of a path's ends.
    pub fn of_graph(&self) -> Asked {
        let Record { directed, from, to, .. } = &self.record;
        Asked { directed: *directed, ends: [from.clone(), to.clone()], ..Asked::default() }
    }

    /// The index and the certificate that it names.
    pub fn about(&self) -> About {
        json::parse(self.text).unwrap_or_default()
    }

    /// False if it certainly has no key `part`, which is quicker to tell.
    pub fn may_name_part(&self) -> bool {
        self.text.contains("\"part\"")
    }

    /// The answer to the instance with this heading and these rules. `read` reads one solution. A missing `value`
    /// is the solution's.
    pub fn answer<R: Rules>(
        &self,
        heading: Heading,
        rules: &R,
        read: impl Fn(&str) -> Parsed<R::Solution>,
    ) -> Parsed<Answer<R::Solution>> {
        let record = &self.record;
        let subjects =
            [("puzzle", &record.puzzle, Some(heading.puzzle)), ("task", &record.task, Some(heading.task))];
        for (key, claimed, actual) in subjects.into_iter().chain([("rule", &record.rule, heading.rule)]) {
            if let Some((claimed, actual)) = claimed.as_ref().zip(actual).filter(|(a, b)| fold(a) != fold(b))
            {
                fail!(
                    self.text,
                    "the answer's {key} is {}, but the instance's is `{actual}`",
                    quoted(claimed)
                );
            }
        }
        if record.directed.is_some_and(|claimed| claimed != heading.is_directed) {
            fail!(
                self.text,
                "the answer and the instance differ in whether the graph is directed; see `--directed`"
            );
        }
        for ((key, claimed), actual) in
            [("from", &record.from), ("to", &record.to)].into_iter().zip(&heading.ends)
        {
            if let Some(claimed) = claimed.as_ref().filter(|_| claimed != actual) {
                fail!(
                    self.text,
                    "the answer's `{key}` is {}, but the instance has another or none; `--{key}` sets it",
                    quoted(claimed)
                );
            }
        }
        let read = |raw: &RawValue| match raw.get() {
            text if text.starts_with('{') => read(text).map_err(|fault| fault.or_at(text)),
            text => fail!(text, "a solution is an object, not {}", quoted(text)),
        };
        let solution = record.solution.map(read).transpose()?;
        let all = record.solutions.clone().map(|listed| each(listed, "listed solution", read)).transpose()?;
        // A solution that does not replay has no value, and the check will say why.
        let replayed = || solution.as_ref().and_then(|solution| rules.replay(solution).ok()?);
        let shown = |text: &String| printable(text).into_owned();
        let count = record.optima.as_ref().or(record.optima_at_least.as_ref());
        Ok(Answer {
            status: self.status,
            value: record.value.map_or_else(replayed, |value| value.map(|value| value.0)),
            bound: record.bound.map(|bound| bound.0),
            solution,
            all: (all.is_some() || count.is_some()).then(|| AllSolutions {
                solutions: all.unwrap_or_default(),
                complete: record.complete == Some(true),
                count: count.map(shown),
                ended_by: record.ended_by.as_ref().map(shown),
                is_distinct: record.distinct == Some(true),
            }),
            reason: record.reason.as_ref().map(shown),
            backend: shown(&record.backend),
            found_by: record.found_by.as_ref().map(shown),
            proved_by: record.proved_by.as_ref().map(shown),
            method: record.method.as_ref().map(shown),
            evidence: Evidence::ALL
                .iter()
                .copied()
                .find(|kind| Some(kind.name()) == record.evidence.as_deref()),
            checks: record.checks.iter().map(shown).collect(),
            claim: None,
            model: record.model.map(|Size { variables, constraints }| ModelSize { variables, constraints }),
            stats: record.stats.as_ref().map(Stats::from),
            seconds: record.seconds,
        })
    }
}
