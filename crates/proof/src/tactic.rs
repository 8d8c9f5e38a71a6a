//! What a puzzle gives for a proof, and the refutation of one case.

use std::io::Write;

use trefoil_control::Control;

use crate::fact::Id;
use crate::{Choice, Cuts, Fact, Inequality, ProveError, Prover, Statement};

/// A statement, and a way to refute that anything is better than an answer.
///
/// The checker of certificates builds the statement, its cuts and its choices again, so those must be the same in every
/// later release. [`refute`](Self::refute) can change freely.
pub trait Tactic: Cuts {
    /// The rules.
    fn statement(&self) -> &Statement;

    /// What a yes to a numbered [`Choice`] means, if the statement can say it.
    fn choice(&self, number: u32) -> Option<Inequality>;

    /// Derives a contradiction from the statement, the prover's choices and `better`, which says that the objective is
    /// better than the answer's value. There is no `better` if the answer is that there is no solution.
    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError>;
}

impl dyn Tactic + '_ {
    /// The inequalities that some choices stand for.
    pub fn premises(&self, cube: &[Choice]) -> Result<Vec<Inequality>, ProveError> {
        let premise = |choice: &Choice| {
            self.choice(choice.number).map(|yes| if choice.value { yes } else { yes.negated() })
        };
        let refusal = || {
            ProveError::Refused(
                "the plain model cannot state this part's choices; `merge` proves the whole".into(),
            )
        };
        cube.iter().map(premise).collect::<Option<_>>().ok_or_else(refusal)
    }
}

/// Writes the steps which show that nothing in a cube is better than `bound`, or with `None` that it has no solution.
/// It gives up after work that is worth `effort` conflicts. Returns the names of the cuts that the steps rest on.
pub fn prove(
    tactic: &dyn Tactic,
    (cube, bound): (&[Choice], Option<i64>),
    out: impl Write + 'static,
    effort: Option<u64>,
    control: &Control,
) -> Result<Vec<Vec<u32>>, ProveError> {
    let statement = tactic.statement();
    let mut prover = Prover::new(statement, Box::new(out), effort, control)?;
    prover.choices =
        (1..).zip(tactic.premises(cube)?).map(|(number, own)| Fact::new(Id::Given(number), own)).collect();
    let better =
        statement.objective.as_ref().zip(bound).map(|(objective, bound)| objective.better_than(bound));
    tactic.refute(&mut prover, better.map(|better| Fact::new(Id::Given(0), better)))?;
    prover.finish()
}
