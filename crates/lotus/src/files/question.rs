//! The answers to the Lotus inventor's questions as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use trefoil_formats::answers::microseconds;

use super::grid::layout_rows;
use super::json::{peg_json, turns};
use crate::rules::Board;
use crate::rules::question::{Exhibit, Question, Witness};

/// Writes one question and its answer on one line. Its `figures` are decimal strings, and each of its
/// `witnesses` has a `caption` and a `layout`, a `loop` of `[row, col]`, or `start`, `moves` and `layout`.
pub fn write_question(out: &mut dyn Write, board: &Board, question: &Question) -> io::Result<()> {
    let figures =
        question.figures.iter().map(|figure| (figure.name.to_owned(), json!(figure.value.to_string())));
    let row = |(dependents, layouts): &(u32, u64)| json!({"dependents": dependents, "layouts": layouts.to_string()});
    let line = json!({
        "number": question.number,
        "question": question.question,
        "answer": question.answer,
        "status": question.status.name(),
        "figures": figures.collect::<Map<_, _>>(),
        "table": question.table.as_ref().map(|table| table.rows.iter().map(row).collect::<Value>()),
        "witnesses": question.witnesses.iter().map(|witness| witness_json(board, witness)).collect::<Value>(),
        "method": Some(&question.method).filter(|method| !method.is_empty()),
        "seconds": microseconds(question.seconds),
        "earlier_seconds": microseconds(question.earlier_seconds),
    });
    out.write_all(format!("{line}\n").as_bytes())?;
    out.flush()
}

fn witness_json(board: &Board, Witness { caption, exhibit }: &Witness) -> Value {
    match exhibit {
        Exhibit::Layout(layout) => json!({"caption": caption, "layout": layout_rows(board, layout)}),
        Exhibit::Loop(pegs) => {
            json!({"caption": caption, "loop": pegs.iter().map(|&peg| peg_json(board, peg)).collect::<Value>()})
        }
        Exhibit::Moves { start, moves, layout } => json!({
            "caption": caption,
            "start": layout_rows(board, start),
            "moves": turns(board, moves),
            "layout": layout_rows(board, layout),
        }),
    }
}
