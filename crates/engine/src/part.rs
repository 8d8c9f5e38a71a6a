//! One part of a job: a problem under some choices.

use trefoil_answer::{Answer, InvalidInstance, Rules};
use trefoil_control::Control;
use trefoil_model::Lit;
use trefoil_proof::{Choice, Tactic};

use crate::{
    Budget, CrossCheck, Encoding, Member, Problem, Purpose, Request, Schedule, SolveError, Verifiable,
    Witness,
};

/// The first step of the SAT solver. Nothing shares its time.
const FIRST_STEP: Budget = Budget::millis(64);

/// The best of a problem's solutions that agree with a cube, and of any others that the search starts from or meets.
///
/// The problem's own methods and reductions know nothing of the cube, so only backends take part.
pub struct Confined<'a, S> {
    /// The whole problem.
    pub whole: &'a dyn Verifiable<S>,
    /// The choices.
    pub cube: &'a [Choice],
}

/// The literal of a choice.
pub(crate) fn literal(choices: &[Lit], Choice { number, value }: Choice) -> Result<Lit, SolveError> {
    let unknown =
        || format!("the part makes choice {}, but this instance has only {}", number + 1, choices.len());
    choices
        .get(number as usize)
        .map(|lit| lit.is(value))
        .ok_or_else(|| InvalidInstance::new(unknown()).into())
}

impl<S: Witness> Problem<S> for Confined<'_, S> {
    fn rules(&self) -> &dyn Rules<Solution = S> {
        self.whole.rules()
    }

    fn is_confined(&self) -> bool {
        true
    }

    fn schedule(&self) -> Schedule {
        Schedule {
            first: FIRST_STEP,
            head_start: Budget::ZERO,
            sat: Some(Budget::ZERO),
            ..Schedule::ONE_STEP
        }
    }

    fn methods(&self) -> Vec<Member<'_, S>> {
        Vec::new()
    }

    fn encode(&self, request: &Request<'_, S>) -> Result<Encoding<'_, S>, SolveError> {
        if matches!(request.purpose, Purpose::Export | Purpose::Listing) {
            return Err(SolveError::Refused(
                "a part of a job can be solved, but not exported or listed".into(),
            ));
        }
        let mut encoding = self.whole.encode_for_parts(request)?;
        for &choice in self.cube {
            encoding.model.clause([literal(&encoding.choices, choice)?]);
        }
        Ok(encoding)
    }

    fn explain_infeasible(&self, _: &Control) -> Option<String> {
        Some("this part of the job has none".into())
    }
}

impl<S: Witness> Verifiable<S> for Confined<'_, S> {
    /// Other methods know only the whole, so the merged answer is what they check.
    fn cross_check(&self, _: &mut CrossCheck<'_, S>) -> Result<(), SolveError> {
        Ok(())
    }

    fn tactic(&self, answer: &Answer<S>, control: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        self.whole.tactic(answer, control).map_err(|error| match error {
            SolveError::Refused(_) if answer.solution.is_none() => {
                SolveError::Refused("the plain model needs a solution, and this part knows none".into())
            }
            other => other,
        })
    }
}
