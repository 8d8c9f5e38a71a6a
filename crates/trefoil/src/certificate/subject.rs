//! What a certificate is about.

use trefoil_answer::{Argument, Violation};
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::json::{witness_from_json, witness_to_json};

use super::manifest::StoredArgument;

/// What certificates and exported files need of a problem beside its models: its names, and any short arguments.
pub(crate) trait Subject {
    /// The names of the puzzle and of the task.
    fn names(&self) -> [&str; 2];

    /// An argument as it is stored, if it shows this bound.
    fn store(&self, _argument: &Argument, _bound: Option<i64>) -> Option<StoredArgument> {
        None
    }

    /// The bound that a stored argument shows; `None` if it shows that there is no solution.
    fn shown_by(&self, stored: &StoredArgument) -> Result<Option<i64>, Violation> {
        Err(unknown(stored))
    }
}

impl<P: Puzzle> Subject for P {
    fn names(&self) -> [&str; 2] {
        [self.name(), self.task_name()]
    }

    fn store(&self, argument: &Argument, bound: Option<i64>) -> Option<StoredArgument> {
        let conclusion = self.verify(argument).ok().filter(|conclusion| conclusion.bound == bound)?;
        let listed = witness_to_json(self, &argument.witness);
        Some(StoredArgument { kind: argument.kind.0.into(), explanation: conclusion.text, listed })
    }

    fn shown_by(&self, stored: &StoredArgument) -> Result<Option<i64>, Violation> {
        let kind = *P::ARGUMENTS.iter().find(|kind| kind.0 == stored.kind).ok_or_else(|| unknown(stored))?;
        Ok(self.verify(&Argument { kind, witness: witness_from_json(self, &stored.listed)? })?.bound)
    }
}

fn unknown(stored: &StoredArgument) -> Violation {
    Violation::new(format!("there is no argument of the kind `{}`", stored.kind))
}
