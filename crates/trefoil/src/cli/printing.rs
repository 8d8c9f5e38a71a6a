//! Which answers are printed, and in what form.

use std::fmt;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use trefoil::draw::Style;
use trefoil::system::printable;
use trefoil::{Answer, BigUint, Origin, Status};

use super::input::Loaded;

/// One line for an answer.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Line {
    /// Its value; a count, if that is the answer; or else its status
    Value,
    /// The line of the input on which its instance begins
    Input,
}

#[derive(Args, Clone, Default)]
pub(super) struct Printing {
    /// Print one JSON object for each instance, one on each line
    #[arg(long)]
    pub json: bool,
    /// Print just one line for each instance
    #[arg(long, value_enum, ignore_case = true, value_name = "WHAT", conflicts_with = "json")]
    pub print: Option<Line>,
    /// Print only the answers of this status: optimal, feasible, infeasible or unknown
    #[arg(long, value_name = "STATUS", value_parser = parse_status)]
    pub only: Option<Status>,
}

impl Printing {
    /// Whether the run is a filter, and so ends with a tally.
    pub fn is_filter(&self) -> bool {
        self.print.is_some() || self.only.is_some()
    }

    pub fn admits(&self, answer: &Answer) -> bool {
        self.only.is_none_or(|status| status == answer.status())
    }

    /// Whether answers are text for people, of which several need headings.
    pub fn is_prose(&self) -> bool {
        !self.json && self.print.is_none()
    }

    /// Writes an answer to an instance of `file`.
    pub fn write(
        &self,
        out: &mut dyn Write,
        answer: &Answer,
        file: &str,
        loaded: &Loaded,
        style: &Style,
    ) -> io::Result<()> {
        match self.print {
            Some(Line::Input) => writeln!(out, "{}", printable(loaded.line.as_deref().unwrap_or_default())),
            Some(Line::Value) if answer.optima().is_some() => {
                writeln!(out, "{}", all_optima(answer).as_deref().unwrap_or(Status::Unknown.name()))
            }
            Some(Line::Value) => {
                writeln!(out, "{}", figure(answer).as_deref().unwrap_or(answer.status().name()))
            }
            None if self.json => answer.write_json(out, &Origin::new().file(file)),
            None => answer.write_text(out, style),
        }
    }
}

fn parse_status(word: &str) -> Result<Status, String> {
    let status = Status::ALL.into_iter().find(|status| status.name().eq_ignore_ascii_case(word.trim()));
    status.ok_or_else(|| format!("the choices are {}", Status::ALL.map(Status::name).join(", ")))
}

/// An answer's value, or its count if that is the answer.
pub(super) fn figure(answer: &Answer) -> Option<String> {
    answer.value().map(|value| value.to_string()).or_else(|| answer.count().as_ref().map(BigUint::to_string))
}

/// The number of its optimal solutions, if they were all counted.
pub(super) fn all_optima(answer: &Answer) -> Option<String> {
    Some(answer.optima().filter(|_| answer.is_complete() == Some(true))?.to_string())
}

/// A number of things, such as `1 file` or `2 files`.
pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The line above the text of one answer among several.
pub(super) fn write_heading(out: &mut dyn Write, loaded: &Loaded) -> io::Result<()> {
    writeln!(out, "== {} ==", printable(&loaded.name))
}

/// What a run has printed and counted so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub tally: Tally,
    /// Whether a next heading needs a gap above it.
    pub any_text: bool,
}

/// How many instances came to each status, and how many to none.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    by_status: [u64; Status::ALL.len()],
    failed: u64,
}

impl Tally {
    pub fn count(&mut self, status: Option<Status>) {
        let place = Status::ALL.iter().position(|&other| Some(other) == status);
        *place.map_or(&mut self.failed, |place| &mut self.by_status[place]) += 1;
    }

    pub fn add(&mut self, other: Self) {
        self.by_status.iter_mut().zip(other.by_status).for_each(|(own, more)| *own += more);
        self.failed += other.failed;
    }

    pub fn total(&self) -> u64 {
        self.by_status.iter().sum::<u64>() + self.failed
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts =
            self.by_status.into_iter().zip(Status::ALL.map(Status::name)).chain([(self.failed, "failed")]);
        let counts: Vec<_> =
            counts.filter(|&(count, _)| count > 0).map(|(count, word)| format!("{count} {word}")).collect();
        let instances = counted(self.total(), "instance");
        write!(f, "{instances}{}{}", if counts.is_empty() { "" } else { ": " }, counts.join(", "))
    }
}
