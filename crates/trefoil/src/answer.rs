//! An answer as the library's users hold it.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use trefoil_answer::{Claim, Evidence, Status};
use trefoil_draw::text::Style;
use trefoil_formats::answers::About;
use trefoil_formats::printable;
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::text::write_title;

use crate::error::Error;
use crate::solved::{AnyAnswer, Solved};

/// A checked answer. It displays as the command line prints it for people.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) solved: Arc<dyn AnyAnswer>,
    /// All of the answer but its solutions.
    pub(crate) inner: trefoil_answer::Answer<()>,
    /// If a certificate was asked for: its folder, or why there is none.
    pub(crate) certificate: Option<Result<PathBuf, String>>,
    pub(crate) shortfall: Option<Error>,
    pub(crate) notes: Vec<String>,
    /// That of its instance.
    pub(crate) title: Option<Arc<str>>,
}

impl Answer {
    pub(crate) fn new<P: Puzzle>(
        instance: &Arc<P>,
        answer: trefoil_answer::Answer<P::Solution>,
        certificate: Option<Result<PathBuf, String>>,
        shortfall: Option<Error>,
    ) -> Self {
        let inner = answer.outline();
        Self {
            solved: Arc::new(Solved { instance: Arc::clone(instance), answer }),
            inner,
            certificate,
            shortfall,
            notes: Vec::new(),
            title: None,
        }
    }

    /// The answer with its solutions, for a caller that knows its puzzle.
    pub(crate) fn downcast<P: Puzzle>(&self) -> Result<trefoil_answer::Answer<P::Solution>, Error> {
        self.solved
            .as_any()
            .downcast_ref()
            .cloned()
            .ok_or_else(|| Error::mismatch("the answer is to another puzzle"))
    }

    /// How much is known.
    pub fn status(&self) -> Status {
        self.inner.status
    }

    /// The value of the solution, if there is one and the task has values.
    pub fn value(&self) -> Option<i64> {
        self.inner.value
    }

    /// No solution is better than this.
    pub fn bound(&self) -> Option<i64> {
        self.inner.bound
    }

    /// The number of optimal solutions in decimal, if they were all counted.
    pub(crate) fn optima(&self) -> Option<&str> {
        self.inner.all.as_ref().filter(|all| all.complete)?.count.as_deref()
    }

    /// The backend that was asked for, or else the one that proved the bound, or `direct`.
    pub fn backend(&self) -> &str {
        &self.inner.backend
    }

    /// The backend that found the solution, or `direct`.
    pub fn found_by(&self) -> Option<&str> {
        self.inner.found_by.as_deref()
    }

    /// The backend that proved the bound, the count or that there is no solution, or `direct`.
    pub fn proved_by(&self) -> Option<&str> {
        self.inner.proved_by.as_deref()
    }

    /// What stands behind the bound.
    pub fn evidence(&self) -> Option<Evidence> {
        self.inner.evidence
    }

    /// Why there is no solution, or what was out of reach.
    pub fn reason(&self) -> Option<&str> {
        self.inner.reason.as_deref()
    }

    /// The checks that the answer passed beyond its replay by the rules, in words.
    pub fn checks(&self) -> impl Iterator<Item = &str> {
        self.inner.checks.iter().map(String::as_str)
    }

    /// What was assumed or dropped in reading its instance.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// For an answer that has been through [`check`](crate::check), whether its status, value and bound were
    /// established. If not, they are only what the answer said.
    pub fn claim(&self) -> Option<Claim> {
        self.inner.claim
    }

    /// The folder of the certificate, if one was asked for and could be had.
    pub fn certificate(&self) -> Option<&Path> {
        self.certificate.as_ref()?.as_deref().ok()
    }

    /// Why there is no certificate, if one was asked for.
    pub fn no_certificate(&self) -> Option<&str> {
        self.certificate.as_ref()?.as_ref().err().map(String::as_str)
    }

    /// What went wrong after the answer was found, in listing the solutions or in writing the certificate.
    pub fn shortfall(&self) -> Option<&Error> {
        self.shortfall.as_ref()
    }

    /// The whole answer, its solution included, as the line that `trefoil solve --json` prints.
    pub fn to_json(&self) -> String {
        into_string(|out| self.write_json(out, About { notes: self.notes.clone(), ..About::default() }))
    }

    /// `origin` says where its instance came from, and how that was read.
    pub(crate) fn write_json(&self, out: &mut dyn Write, origin: About) -> io::Result<()> {
        let about = About {
            certificate: self
                .certificate
                .as_ref()
                .map(|_| self.certificate().map(|folder| folder.to_string_lossy().into())),
            no_certificate: self.no_certificate().map(String::from),
            claim: self.claim().map(|claim| claim.name().into()),
            ..origin
        };
        self.solved.write_json(out, about)
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        write_title(out, self.title.as_deref(), style)?;
        self.solved.write_text(out, style)?;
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

fn into_string(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write(&mut bytes);
    String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned()
}
