//! An answer to one question, as it is put together.

use std::fmt::Display;
use std::time::Duration;

use num_bigint::BigUint;
use trefoil_answer::Status;
use trefoil_engine::SolveError;

use crate::rules::Answer;
use crate::rules::question::{Exhibit, Figure, Question, Table, Witness};

/// The inventor's questions, in his order, with `{}` for what a piece is called.
const QUESTIONS: [&str; 10] = [
    "How many valid layouts are there?",
    "Into how many sets do the layouts fall that cannot reach each other?",
    "How many types of loop are there?",
    "What is the fewest independent {}s that a layout can have?",
    "What is the most independent {}s that a layout can have?",
    "Do the fewest independent {}s give the most dependents?",
    "Do the most independent {}s give the fewest dependents?",
    "Which two layouts are farthest apart?",
    "How many moves apart are they?",
    "Can every layout be turned into its mirror image?",
];

pub struct Reply {
    answer: String,
    status: Status,
    method: String,
    figures: Vec<Figure>,
    table: Option<Table>,
    witnesses: Vec<Witness>,
    earlier: Duration,
}

impl Reply {
    /// An answer that is settled if `proven`, and otherwise gives bounds.
    pub fn new(proven: bool, answer: impl Into<String>, method: impl Into<String>) -> Self {
        let status = if proven { Status::Optimal } else { Status::Feasible };
        Self {
            answer: answer.into(),
            status,
            method: method.into(),
            figures: Vec::new(),
            table: None,
            witnesses: Vec::new(),
            earlier: Duration::ZERO,
        }
    }

    /// No answer, and why.
    pub fn unknown(reason: impl Display) -> Self {
        Self { status: Status::Unknown, ..Self::new(false, format!("Not settled: {reason}."), "") }
    }

    /// Turns a stop or a refusal into an answer that says so. Only a disagreement stays an error.
    pub fn or_unknown(result: Result<Self, SolveError>) -> Result<Self, SolveError> {
        match result {
            Err(error) if !matches!(error, SolveError::Mismatch(_)) => Ok(Self::unknown(error)),
            result => result,
        }
    }

    /// Adds a sentence.
    pub fn adding(self, sentence: &str) -> Self {
        Self { answer: format!("{} {sentence}", self.answer), ..self }
    }

    pub fn figure(mut self, name: &'static str, value: impl Into<BigUint>) -> Self {
        self.figures.push(Figure { name, value: value.into() });
        self
    }

    /// Adds the value and the bound of a solver's answer.
    pub fn figures_of(mut self, answer: &Answer) -> Self {
        for (name, value) in [("value", answer.value), ("bound", answer.bound)] {
            if let Some(value) = value {
                self = self.figure(name, value.unsigned_abs());
            }
        }
        self
    }

    pub fn witness(mut self, caption: impl Into<String>, exhibit: Exhibit) -> Self {
        self.witnesses.push(Witness { caption: caption.into(), exhibit });
        self
    }

    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Adds the time of work that was done for an earlier answer.
    pub fn resting_on(self, earlier: Duration) -> Self {
        Self { earlier: self.earlier + earlier, ..self }
    }

    pub fn to(self, number: u8, noun: &str, seconds: f64) -> Question {
        let Self { answer, status, method, figures, table, witnesses, earlier } = self;
        let question = QUESTIONS[usize::from(number) - 1].replace("{}", noun);
        let earlier_seconds = earlier.as_secs_f64();
        Question {
            number,
            question,
            answer,
            status,
            figures,
            table,
            witnesses,
            method,
            seconds,
            earlier_seconds,
        }
    }
}

/// A number with commas between its thousands, or its size alone if it would not fit on a line.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() > 45 {
        return format!("about {}.{} × 10^{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A number and its noun, which takes an `s` unless there is one.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
