//! `measure`: the measures of the start.

use trefoil_answer::{Rules, Status};
use trefoil_engine::{
    CrossCheck, Encoding, Member, Problem, Provenance, Request, Role, SolveError, Verifiable,
};

use crate::cross_check::layout;
use crate::rules::{Answer, Lotus, Solution};

pub(super) struct Measurement<'a>(pub &'a Lotus);

impl Problem<Solution> for Measurement<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.0
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        vec![Member::once("measuring", Role::Prover, |incumbent| {
            let measures = self.0.board().measure(self.0.start())?;
            incumbent.complete(
                Solution::Measures(measures),
                Provenance::argument(if self.0.board().is_lotus() {
                    "following the pointers"
                } else {
                    "following what blocks what"
                }),
            );
            Ok(())
        })]
    }

    fn encode(&self, _: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Err(SolveError::no_encoding(self.0.task()))
    }
}

impl Verifiable<Solution> for Measurement<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let solution = Some(Solution::Measures(layout::measure(self.0.board(), self.0.start())?));
        let reference = Answer { status: Status::Optimal, solution, ..Answer::default() };
        Ok(check.compare("petgraph's topological order", &reference)?)
    }
}
