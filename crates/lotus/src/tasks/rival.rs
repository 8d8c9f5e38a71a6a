//! Whether a pair has a second shortest plan, apart from the order of moves that do not affect each other.

use trefoil_answer::{Rules, Sense, Status, Violation, require};
use trefoil_control::Control;
use trefoil_engine::{Encoding, Member, Portfolio, Problem, Request, SolveError};

use crate::encodings::events::Journey;
use crate::methods::moves::pair::{Pair, moves_of};
use crate::rules::{Solution, Turn};

/// Whether it is proven that a shortest plan of a pair is the only one.
pub(crate) fn is_unique(pair: Pair<'_>, shortest: &[Turn], control: &Control) -> Result<bool, SolveError> {
    let answer = Portfolio::sat(control).solve(&Rival { pair, shortest })?;
    control.check()?;
    Ok(answer.status == Status::Infeasible)
}

struct Rival<'a> {
    pair: Pair<'a>,
    shortest: &'a [Turn],
}

impl Rules for Rival<'_> {
    type Solution = Solution;

    fn sense(&self) -> Option<Sense> {
        None
    }

    fn is_decision(&self) -> bool {
        true
    }

    fn replay(&self, solution: &Solution) -> Result<Option<i64>, Violation> {
        let (mut layout, moves) = (self.pair.start.to_vec(), moves_of(solution));
        moves.iter().try_for_each(|&turn| self.pair.board.turn(&mut layout, turn))?;
        require!(
            layout == self.pair.goal && moves.len() == self.shortest.len(),
            "a second plan is no shortest one"
        );
        Ok(None)
    }
}

impl Problem<Solution> for Rival<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        Vec::new()
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Journey::from(self.pair).other_than(self.shortest, request.control())
    }
}
