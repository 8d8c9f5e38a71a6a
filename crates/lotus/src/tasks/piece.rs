//! A shortest plan for one piece of a reduced pair.

use std::sync::Arc;

use trefoil_answer::{InvalidInstance, Rules};
use trefoil_engine::{
    Budget, Encoding, Incumbent, Member, Patience, Problem, Provenance, Request, Schedule, SolveError,
};

use crate::encodings::events::{Caps, Journey};
use crate::methods::moves::members::{self, FIRST_ROUND, offer};
use crate::methods::moves::plan::{Piece, Pieces};
use crate::rules::{Goal, Lotus, Require, Solution, Task};

/// A larger piece's model would not raise the bound in any useful time.
const MAX_MODEL_PEGS: usize = 20_000;
/// Two rounds, as a multiple of the first: an easy piece is settled before any model is built.
const HEAD_START: u64 = 4;
/// Six rounds, likewise: the neighbourhood search has no end of its own.
const PATIENCE: u64 = 1_024;

pub(super) struct PiecePlan {
    reduced: Arc<Pieces>,
    number: usize,
    /// The piece as an instance of its own.
    rules: Lotus,
    caps: Caps,
}

impl PiecePlan {
    pub fn new(reduced: Arc<Pieces>, number: usize) -> Result<Self, InvalidInstance> {
        let pair = reduced.pieces[number].pair();
        let (start, goal) = (Some(pair.start.to_vec()), Some(Goal::Layout(pair.goal.to_vec())));
        let rules = Lotus::new(pair.board.clone(), start, goal, Require::default(), Task::Transform)?;
        Ok(Self { caps: Caps::new(pair.board), rules, reduced, number })
    }

    fn piece(&self) -> &Piece {
        &self.reduced.pieces[self.number]
    }
}

impl Problem<Solution> for PiecePlan {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        &self.rules
    }

    fn schedule(&self) -> Schedule {
        Schedule {
            first: FIRST_ROUND,
            head_start: FIRST_ROUND.times(HEAD_START),
            patience: Patience::UpTo(FIRST_ROUND.times(PATIENCE)),
            sat: (self.piece().pegs() <= MAX_MODEL_PEGS).then_some(Budget::ZERO),
            ..Schedule::ONE_STEP
        }
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let counting = Provenance::argument(format!(
            "counting the {}s that have to turn once or twice",
            self.rules.board().noun()
        ));
        incumbent.prove_bound(self.piece().least_moves().into(), counting);
        offer(self.piece().pair(), &self.piece().construct(incumbent.control())?, incumbent);
        Ok(())
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        members::all(self.piece())
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Journey::from(self.piece().pair()).under(&self.caps, request.control())
    }
}
