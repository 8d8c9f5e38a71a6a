//! The inventor's questions as text.

use std::io::{self, Write};

use trefoil_draw::capitalised;
use trefoil_draw::numbers::{counted, grouped};
use trefoil_draw::text::{Ink, Page, SCREENFUL, Style};

use super::{marks, text, words};
use crate::rules::question::{Exhibit, Question, Witness};
use crate::rules::{Board, label};

/// Writes one of the ten questions with its answer, its witnesses and how it was proven.
pub fn write_question(
    out: &mut dyn Write,
    board: &Board,
    question: &Question,
    style: &Style,
) -> io::Result<()> {
    let mut page = Page::new(out, style);
    page.sentence(Ink::Bold, &format!("{}. {}", question.number, question.question))?;
    page.sentence(Ink::Plain, &question.answer)?;
    for (dependents, layouts) in question.table.iter().flat_map(|table| &table.rows) {
        page.line(
            Ink::Plain,
            &format!("{:>9} with up to {}", grouped(layouts), counted(*dependents, "dependent")),
        )?;
    }
    page.sentence(Ink::Faint, &words::proof(question))?;
    page.abridged(SCREENFUL / 3, "witness", question.witnesses.iter(), |page, witness| {
        write_witness(page, board, witness)
    })?;
    page.gap()?;
    page.finish()
}

fn write_witness(page: &mut Page, board: &Board, witness: &Witness) -> io::Result<()> {
    marks::require_exhibit(board, &witness.exhibit).map_err(io::Error::other)?;
    page.gap()?;
    page.line(Ink::Cool, &capitalised(&witness.caption))?;
    match &witness.exhibit {
        Exhibit::Layout(layout) => text::degrees(page, board, layout),
        Exhibit::Loop(pegs) => page.run("", " →", "peg", pegs, |&peg| label(peg)),
        Exhibit::Moves { start, moves, layout } => {
            text::degrees(page, board, start)?;
            page.line(Ink::Faint, "by turning each to an angle, with the pegs labelled in reading order:")?;
            page.run("", ",", "move", moves, |turn| {
                format!("{} {}°", label(turn.peg), board.degrees(turn.peg, turn.to))
            })?;
            page.line(Ink::Faint, "becomes")?;
            text::degrees(page, board, layout)
        }
    }
}
