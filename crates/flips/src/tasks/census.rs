//! `census`: the solvable starts, counted by the moves they need.

use trefoil_answer::{Rules, Violation, require};
use trefoil_engine::{CrossCheck, Encoding, Member, Problem, Request, Role, SolveError, Verifiable};

use super::state_graph;
use crate::methods::census;
use crate::rules::{Flip, Solution};

pub(super) struct Census<'a>(pub &'a Flip);

impl Problem<Solution> for Census<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.0
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        vec![Member::once("the census", Role::Prover, |incumbent| census::take(self.0.shape(), incumbent))]
    }

    fn encode(&self, _: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Err(SolveError::no_encoding(self.0.task()))
    }
}

impl Verifiable<Solution> for Census<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        Ok(state_graph::compare(self.0, check)?)
    }

    /// Either may lack its histogram.
    fn compare_results(
        &self,
        claimed: &Solution,
        proven: &Solution,
        source: &str,
    ) -> Result<bool, Violation> {
        let (
            Solution::Census { count, histogram },
            Solution::Census { count: true_count, histogram: true_histogram },
        ) = (claimed, proven)
        else {
            return Ok(false);
        };
        require!(count == true_count, "{source} counts 2^{} solvable starts", true_count.bits() - 1);
        let holds = histogram.is_none() || histogram == true_histogram;
        require!(holds || true_histogram.is_none(), "{source} gives another histogram");
        Ok(holds)
    }
}
