//! An answer as the library's users hold it.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use num_bigint::BigUint;
use serde_json::{Map, Value};
use trefoil_answer::{Claim, Evidence, Status};
use trefoil_draw::text::Style;
use trefoil_formats::answers::About;
use trefoil_formats::printable;
use trefoil_puzzle::text::write_title;

use crate::error::Error;
use crate::files::into_string;
use crate::instance::Instance;
use crate::parts::Part;
use crate::solution::Solution;
use crate::solved::Solved;
use crate::stats::Stats;

/// A checked answer. It is cheap to clone, and displays as the command line prints it for people.
///
/// With serde it is its [JSON](Self::to_json), with its `instance` as one more key; in a binary format, that as text.
/// Its solutions are replayed when it is read back. Its status, bound, evidence and claim are taken as they were stored,
/// so give an answer that you do not trust to [`check`](crate::check).
#[derive(Clone, Debug)]
pub struct Answer {
    instance: Instance,
    pub(crate) solved: Solved,
}

/// Where an answer's instance came from, for its JSON.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    file: Option<String>,
    keys: Option<Map<String, Value>>,
}

impl Origin {
    /// Says nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the instance's file.
    #[must_use]
    pub fn file(self, name: impl Into<String>) -> Self {
        Self { file: Some(name.into()), ..self }
    }

    /// Adds a key that was set, as in a row of a table.
    #[must_use]
    pub fn key(mut self, key: &str, value: &str) -> Self {
        let value = value.parse::<i64>().map_or_else(|_| value.into(), Value::from);
        self.keys.get_or_insert_default().insert(key.into(), value);
        self
    }
}

impl Answer {
    pub(crate) fn new(instance: &Instance, solved: Solved) -> Self {
        Self { instance: instance.clone(), solved }
    }

    fn outline(&self) -> &trefoil_answer::Answer<()> {
        &self.solved.outline.answer
    }

    /// What it answers.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// How much is known.
    pub fn status(&self) -> Status {
        self.outline().status
    }

    /// The value of the solution, if there is one and the task has values.
    pub fn value(&self) -> Option<i64> {
        self.outline().value
    }

    /// No solution is better than this.
    pub fn bound(&self) -> Option<i64> {
        self.outline().bound
    }

    /// The best solution found, made anew at each call.
    pub fn solution(&self) -> Option<Solution> {
        self.solved.whole.solution()
    }

    /// The count, for a task that has one in place of a value.
    pub fn count(&self) -> Option<BigUint> {
        self.solved.whole.count()?.parse().ok()
    }

    /// The optimal solutions that [`Options::all`](crate::Options::all) has listed.
    pub fn solutions(&self) -> impl Iterator<Item = Solution> {
        self.solved.whole.listed()
    }

    /// How many optimal solutions [`Options::count_only`](crate::Options::count_only) has counted. There may be more,
    /// unless the count [is complete](Self::is_complete).
    pub fn optima(&self) -> Option<BigUint> {
        self.outline().all.as_ref()?.count.as_ref()?.parse().ok()
    }

    /// If optimal solutions were listed or counted: whether those are all.
    pub fn is_complete(&self) -> Option<bool> {
        Some(self.outline().all.as_ref()?.complete)
    }

    /// If they are not: the cap or the limit that came first, in words.
    pub fn ended_by(&self) -> Option<&str> {
        self.outline().all.as_ref()?.ended_by.as_deref()
    }

    /// The backend that was asked for, or else the one that proved the bound, or `direct`.
    pub fn backend(&self) -> &str {
        &self.outline().backend
    }

    /// The backend that found the solution, or `direct`.
    pub fn found_by(&self) -> Option<&str> {
        self.outline().found_by.as_deref()
    }

    /// The backend that proved the bound, the count or that there is no solution, or `direct`.
    pub fn proved_by(&self) -> Option<&str> {
        self.outline().proved_by.as_deref()
    }

    /// How the bound was proven, as a phrase that can follow "proven by".
    pub fn method(&self) -> Option<&str> {
        self.outline().method.as_deref()
    }

    /// What stands behind the bound.
    pub fn evidence(&self) -> Option<Evidence> {
        self.outline().evidence
    }

    /// Why there is no solution, or what was out of reach.
    pub fn reason(&self) -> Option<&str> {
        self.outline().reason.as_deref()
    }

    /// The checks that the answer passed beyond its replay by the rules, in words.
    pub fn checks(&self) -> impl Iterator<Item = &str> {
        self.outline().checks.iter().map(String::as_str)
    }

    /// What was assumed or dropped in reading its instance.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.instance.notes()
    }

    /// The wall-clock time to solve and check.
    pub fn seconds(&self) -> f64 {
        self.outline().seconds
    }

    /// What the search cost, if [`Options::stats`](crate::Options::stats) asked for that.
    pub fn stats(&self) -> Option<Stats> {
        self.outline().stats.as_ref().map(Stats::of)
    }

    /// For an answer that has been through [`check`](crate::check), whether its status, value and bound were
    /// established. If not, they are only what the answer said.
    pub fn claim(&self) -> Option<Claim> {
        self.outline().claim
    }

    /// The folder of the certificate, if one was asked for and could be had.
    pub fn certificate(&self) -> Option<&Path> {
        self.solved.outline.folder()
    }

    /// Why there is no certificate, if one was asked for.
    pub fn no_certificate(&self) -> Option<&str> {
        self.solved.outline.no_certificate()
    }

    /// What went wrong after the answer was found, in listing the solutions or in writing the certificate.
    pub fn shortfall(&self) -> Option<&Error> {
        self.solved.outline.shortfall.as_ref()
    }

    /// The whole answer, its solution included, as the line that `trefoil solve --json` prints.
    pub fn to_json(&self) -> String {
        into_string(|out| self.write_json(out, &Origin::new()))
    }

    /// Writes that line and its end, without building it in memory.
    pub fn write_json(&self, out: &mut dyn Write, origin: &Origin) -> io::Result<()> {
        let folder = || self.certificate().map(|folder| folder.to_string_lossy().into());
        let about = About {
            notes: self.instance.notes.to_vec(),
            file: origin.file.clone(),
            keys: origin.keys.clone(),
            index: self.instance.index,
            part: self.instance.inner.part().map(Part::name),
            certificate: self.solved.outline.certificate.as_ref().map(|_| folder()),
            no_certificate: self.no_certificate().map(String::from),
            claim: self.claim().map(|claim| claim.name().into()),
        };
        self.solved.whole.write_json(out, about)
    }

    /// Writes it for people.
    pub fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        write_title(out, self.instance.title(), style)?;
        if self.instance.is_part() {
            let caveat = "One part of a job. What follows holds for this part alone, with the solution that it was told.";
            write_title(out, Some(caveat), style)?;
        }
        self.solved.whole.write_text(out, style)?;
        if self.claim() == Some(Claim::Unconfirmed) {
            writeln!(
                out,
                "Unconfirmed: this is what the answer claims; a check could neither establish nor refute it."
            )?;
        }
        self.certificate()
            .map_or(Ok(()), |folder| writeln!(out, "Certificate: {}", printable(&folder.to_string_lossy())))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&into_string(|out| self.write_text(out, &Style::default())))
    }
}
