//! A checker for the part of VeriPB's format that trefoil writes. It shares no arithmetic with the prover.

mod constraint;
mod database;
mod fault;
mod rules;
mod words;

use std::io::BufRead;

use trefoil_backends::Halt;
use trefoil_control::Control;

use crate::proof::HEADER;
use crate::{MODEL_FILE, Model, PROOF_FILE};
use database::Database;
use fault::{Checked, Fault, Meter};
use rules::Checker;

/// Why a proof is not accepted.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// It is wrong, incomplete, or about something else.
    #[error("{file}:{line}: {cause}")]
    Invalid {
        /// The file at fault.
        file: &'static str,
        /// The line, from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// The check could not be finished.
    #[error(transparent)]
    Unfinished(#[from] Halt),
}

/// Verifies that `stored` is the model, apart from its comments, and that `proof` shows that no solution of it is better
/// than `bound`, or with `None` that it has none.
pub fn check(
    model: &Model<'_>,
    bound: Option<i64>,
    [stored, proof]: [&mut dyn BufRead; 2],
    control: &Control,
) -> Result<(), CheckError> {
    compare(model, stored, control)?;
    let (mut checker, mut has_begun) =
        (Checker::new(model, bound, Database::new(Meter::new(control))), false);
    let lines = for_each_line(PROOF_FILE, proof, '%', control, |line| {
        match std::mem::replace(&mut has_begun, true) {
            true => checker.follow(line),
            false if line == HEADER => Ok(()),
            false => Err(format!("expected `{HEADER}`").into()),
        }
    })?;
    let cause = "the proof has no end; it may be truncated".into();
    if checker.has_ended() {
        Ok(())
    } else {
        Err(CheckError::Invalid { file: PROOF_FILE, line: lines, cause })
    }
}

fn compare(model: &Model<'_>, stored: &mut dyn BufRead, control: &Control) -> Result<(), CheckError> {
    let mut own = Vec::new();
    // Writing to memory cannot fail.
    _ = model.write(&mut own, "");
    let own = String::from_utf8_lossy(&own);
    let mut expected = own.lines().filter(|line| !line.starts_with('*'));
    let lines = for_each_line(MODEL_FILE, stored, '*', control, |line| match expected.next() {
        Some(own) if own.split_ascii_whitespace().eq(line.split_ascii_whitespace()) => Ok(()),
        _ => Err("the instance gives something else here, so this is the model of another instance or value"
            .into()),
    })?;
    let cause = "it has too few constraints; it may be truncated".into();
    expected.next().map_or(Ok(()), |_| Err(CheckError::Invalid { file: MODEL_FILE, line: lines, cause }))
}

/// Calls `each` with every line that is not blank or a comment, and returns the number of the last line.
fn for_each_line(
    file: &'static str,
    input: &mut dyn BufRead,
    comment: char,
    control: &Control,
    mut each: impl FnMut(&str) -> Checked<()>,
) -> Result<usize, CheckError> {
    let (mut text, mut meter) = (String::new(), Meter::new(control));
    let mut follow_next = || -> Checked<bool> {
        text.clear();
        let length = input.read_line(&mut text).map_err(|error| error.to_string())?;
        meter.count(length)?;
        let text = text.trim();
        // VeriPB ends a comment at a lone carriage return, and would read what follows it.
        if text.contains('\r') {
            return Err("a carriage return stands within the line".into());
        } else if !text.is_empty() && !text.starts_with(comment) {
            each(text)?;
        }
        Ok(length > 0)
    };
    let mut line = 1;
    loop {
        match follow_next() {
            Ok(true) => line += 1,
            Ok(false) => return Ok((line - 1).max(1)),
            Err(Fault::Wrong(cause)) => return Err(CheckError::Invalid { file, line, cause }),
            Err(Fault::Halted(halt)) => return Err(halt.into()),
        }
    }
}
