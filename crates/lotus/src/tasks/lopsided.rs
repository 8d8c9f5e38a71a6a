//! `transform` to the mirror image, on a board that has none.

use trefoil_answer::{Argument, Rules};
use trefoil_control::Control;
use trefoil_engine::{
    CrossCheck, Encoding, Member, Problem, Provenance, Request, Role, SolveError, Verifiable,
};

use crate::rules::{Answer, LOPSIDED_BOARD, Lotus, Solution};

const LOPSIDED: &str = "the board is lopsided: its mirror image has other pegs or other pieces, so no layout of it \
                        is the mirror image of the start";

pub(super) struct Lopsided<'a>(pub &'a Lotus);

impl Problem<Solution> for Lopsided<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.0
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        vec![Member::once("the shape of the board", Role::Prover, |incumbent| {
            incumbent.prove_infeasible(LOPSIDED, Provenance::argument("the shape of the board"));
            Ok(())
        })]
    }

    fn encode(&self, _: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Err(SolveError::Refused(format!("there is nothing to encode: {LOPSIDED}")))
    }
}

impl Verifiable<Solution> for Lopsided<'_> {
    /// There is only the one way to see it.
    fn cross_check(&self, _: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        Ok(())
    }

    fn argument(&self, _: &Answer, _: &Control) -> Option<Argument> {
        Some(Argument { kind: LOPSIDED_BOARD, witness: Vec::new() })
    }
}
