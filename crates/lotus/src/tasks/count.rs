//! `count`: the number of valid layouts.

use trefoil_answer::{Rules, Status, Violation, require};
use trefoil_engine::{
    CrossCheck, Encoding, Member, Problem, Provenance, Request, Role, SolveError, Verifiable,
};

use crate::cross_check::layout::determinant;
use crate::cross_check::state_graph::{SOURCE, StateGraph};
use crate::methods::layouts::count::{count, loose_part, method};
use crate::methods::layouts::determinant::agrees_modulo_a_prime;
use crate::rules::{Answer, Lotus, Solution};

/// Up to this many pegs, a count is compared with a determinant in whole numbers.
const MAX_PEGS_TO_ELIMINATE: usize = 64;
/// Up to this many, a count from elsewhere is repeated in full.
const MAX_PEGS_TO_RECOUNT: usize = 7_000;

pub(super) struct Count<'a>(pub &'a Lotus);

impl Problem<Solution> for Count<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.0
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        vec![Member::once("counting", Role::Prover, |incumbent| {
            let count = count(self.0.board(), incumbent.control())?;
            incumbent.complete(Solution::Count(count), Provenance::argument(method(self.0.board())));
            Ok(())
        })]
    }

    fn encode(&self, _: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Err(SolveError::no_encoding(self.0.task()))
    }
}

impl Verifiable<Solution> for Count<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let (whole, control) = (self.0.board(), check.control);
        require!(check.answer.status != Status::Infeasible, "`count` always has an answer");
        let reference = |count| Answer {
            status: Status::Optimal,
            solution: Some(Solution::Count(count)),
            ..Answer::default()
        };
        if !whole.is_lotus() {
            let graph = whole
                .is_reconfigurable()
                .then(|| StateGraph::new(whole, self.0.start(), control))
                .transpose()?;
            return Ok(graph
                .flatten()
                .map_or(Ok(()), |graph| check.compare(SOURCE, &reference(graph.len().into())))?);
        }
        let Some(board) = &loose_part(whole) else { return Ok(()) };
        if board.len() <= MAX_PEGS_TO_ELIMINATE {
            return Ok(check
                .compare("elimination in whole numbers", &reference(determinant(board).into_parts().1))?);
        }
        if board.len() > MAX_PEGS_TO_RECOUNT {
            check.skip_search();
        }
        if let Some(Solution::Count(claimed)) = &check.answer.solution
            && let Some(agrees) = agrees_modulo_a_prime(board, claimed, check.control)
        {
            require!(agrees, "the count is not the determinant of 3I less the adjacency matrix");
            check.passed("the determinant agrees modulo a further prime");
        }
        Ok(())
    }

    fn compare_results(&self, claimed: &Solution, proven: &Solution, _: &str) -> Result<bool, Violation> {
        let (Solution::Count(claimed), Solution::Count(actual)) = (claimed, proven) else { return Ok(false) };
        require!(claimed == actual, "the board has {actual} valid layouts, not {claimed}");
        Ok(true)
    }
}
