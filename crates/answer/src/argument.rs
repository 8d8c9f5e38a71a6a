//! Short proofs that a person can read. Each puzzle's rules verify their own kinds.

use std::fmt::Display;

use crate::error::Violation;
use crate::require;

/// A kind of short proof, by its name in certificates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArgumentKind(pub &'static str);

/// A short proof of a bound, or that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// Which reasoning applies.
    pub kind: ArgumentKind,
    /// The cells, pegs or vertices that it rests on, none twice.
    pub witness: Vec<u32>,
}

/// What a verified argument shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conclusion {
    /// No solution is better than this; `None` if there is no solution at all.
    pub bound: Option<i64>,
    /// The reasoning, which refers to the witness as "listed".
    pub text: String,
}

impl Argument {
    /// For each of `count` things, whether the witness names it.
    pub fn members(&self, count: usize) -> Result<Vec<bool>, Violation> {
        let mut members = vec![false; count];
        for &item in &self.witness {
            require!((item as usize) < count, "the witness names something that the instance lacks");
            require!(
                !std::mem::replace(&mut members[item as usize], true),
                "the witness names something twice"
            );
        }
        Ok(members)
    }

    /// Says that this kind of argument shows nothing about an instance with this task.
    pub fn inapplicable(&self, task: impl Display) -> Violation {
        Violation::new(format!("a {} argument does not apply to this `{task}`", self.kind.0))
    }
}
