//! The Lotus inventor's ten questions.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;
use trefoil_answer::Status;
use trefoil_control::Control;
use trefoil_draw::text::Style;
use trefoil_lotus::rules::{Board, question};
use trefoil_lotus::{files, views};

use super::position::Lotus;
use crate::error::Error;
use crate::pipeline::on_large_stack;

/// Answers the inventor's ten questions for a board, and gives each to `visit` as it arrives. The layout is the example
/// for the last one.
///
/// One that is too large for the board or for the time is answered with bounds or with the reason.
pub fn questions(
    lotus: &Lotus,
    control: &Control,
    mut visit: impl FnMut(Question) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    let mut visit = |inner| visit(Question { board: Arc::clone(&lotus.board), inner });
    on_large_stack(|| Ok(trefoil_lotus::questions(&lotus.plain()?, control, &mut visit)?))
}

/// An illustrated page of HTML with the answers to some [`questions`] about this board.
pub fn report(lotus: &Lotus, questions: &[Question]) -> Result<String, Error> {
    if questions.iter().any(|question| question.board != lotus.board) {
        return Err(Error::input("a question is about another board"));
    }
    Ok(views::report(&lotus.board, &Vec::from_iter(questions.iter().map(|question| question.inner.clone())))?)
}

/// One of the ten [`questions`], answered.
#[derive(Clone, Debug)]
pub struct Question {
    board: Arc<Board>,
    inner: question::Question,
}

impl Question {
    /// Its number, from 1 to 10.
    pub fn number(&self) -> u8 {
        self.inner.number
    }

    /// What is asked.
    pub fn question(&self) -> &str {
        &self.inner.question
    }

    /// The answer in a sentence or two.
    pub fn answer(&self) -> &str {
        &self.inner.answer
    }

    /// `Optimal` if it is settled, `Feasible` if there are only bounds, and `Unknown` if there is nothing.
    pub fn status(&self) -> Status {
        self.inner.status
    }

    /// The numbers in the answer, each with its name.
    pub fn figures(&self) -> impl Iterator<Item = (&str, &BigUint)> {
        self.inner.figures.iter().map(|figure| (figure.name, &figure.value))
    }

    /// For questions 6 and 7, among the layouts that they ask about: each largest number of dependents, and how many have it.
    pub fn table(&self) -> impl Iterator<Item = (u32, u64)> {
        self.inner.table.iter().flat_map(|table| table.rows.iter().copied())
    }

    /// Writes it as a line of JSON, with the layouts and moves that show its answer.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        files::write_question(out, &self.board, &self.inner)
    }

    /// Writes it for people.
    pub fn write_text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        views::write_question(out, &self.board, &self.inner, style)
    }
}
