//! What a certificate is about.

use std::io::{self, Write};

use trefoil_answer::{Argument, Violation};
use trefoil_proof::Choice;
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::json::{witness_from_json, witness_to_json};

use super::manifest::StoredArgument;

/// What certificates and exported files need of a problem beside its models: its names, its file, and any short arguments.
pub(crate) trait Subject {
    /// The names of the puzzle and of the task.
    fn names(&self) -> [&str; 2];

    /// If it is one part of a job, the choices that set it apart.
    fn cube(&self) -> Option<&[Choice]> {
        None
    }

    /// Whether it has a file.
    fn has_file(&self) -> bool {
        false
    }

    /// Writes that, below a comment.
    fn write_file(&self, _out: &mut dyn Write, _comment: &str) -> io::Result<()> {
        Ok(())
    }

    /// An argument as it is stored, if it shows this bound.
    fn store(&self, _argument: &Argument, _bound: Option<i64>) -> Option<StoredArgument> {
        None
    }

    /// The bound that a stored argument shows; `None` if it shows that there is no solution.
    fn shown_by(&self, kind: &str, _listed: &serde_json::Value) -> Result<Option<i64>, Violation> {
        Err(unknown(kind))
    }
}

/// [`Subject::store`] for a puzzle.
pub(crate) fn store_argument(
    puzzle: &impl Puzzle,
    argument: &Argument,
    bound: Option<i64>,
) -> Option<StoredArgument> {
    let conclusion = puzzle.verify(argument).ok().filter(|conclusion| conclusion.bound == bound)?;
    let listed = witness_to_json(puzzle, &argument.witness);
    Some(StoredArgument { kind: argument.kind.0.into(), explanation: conclusion.text, listed })
}

/// [`Subject::shown_by`] for a puzzle.
pub(crate) fn argument_shows<P: Puzzle>(
    puzzle: &P,
    kind: &str,
    listed: &serde_json::Value,
) -> Result<Option<i64>, Violation> {
    let kind = *P::ARGUMENTS.iter().find(|own| own.0 == kind).ok_or_else(|| unknown(kind))?;
    Ok(puzzle.verify(&Argument { kind, witness: witness_from_json(puzzle, listed)? })?.bound)
}

fn unknown(kind: &str) -> Violation {
    Violation::new(format!("there is no argument of the kind `{kind}`"))
}
