//! A plan and a bound for one pair, as a step in another search, which may need thousands.

use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::improve::Neighbourhoods;
use super::piece::Pieces;
use crate::methods::moves::packed::MAX_PEGS;
use crate::methods::moves::pair::Pair;
use crate::methods::moves::search::{Cutoffs, MAX_POSITIONS};
use crate::rules::Turn;

/// Passes of the neighbourhood search that cost less than starting A*.
pub const FIRST_PASSES: usize = 8;

/// A plan for a pair, and a lower bound. Both stay valid when a method is stopped.
pub struct Planner {
    reduced: Pieces,
    /// Each piece's plan and bound.
    plans: Vec<(Vec<Turn>, u32)>,
    neighbourhoods: Neighbourhoods,
}

impl Planner {
    /// Reduces the pair and constructs a first plan, which does not depend on the seed.
    pub fn new(pair: Pair<'_>, control: &Control) -> Result<Self, SolveError> {
        let reduced = Pieces::new(pair)?;
        let plans = reduced.pieces.iter().map(|piece| Ok((piece.construct(control)?, piece.least_moves())));
        let plans = plans.collect::<Result<_, SolveError>>()?;
        Ok(Self { reduced, plans, neighbourhoods: Neighbourhoods::new(control) })
    }

    /// A planner that has searched each piece, storing at most `positions` at a time.
    pub fn searched(pair: Pair<'_>, positions: usize, control: &Control) -> Result<Self, SolveError> {
        let mut planner = Self::new(pair, control)?;
        planner.refine(0, positions, control)?;
        Ok(planner)
    }

    /// Shortens the plan a little and then searches, unless the plan has fewer than `wanted` moves by then.
    pub fn refine(&mut self, wanted: u32, positions: usize, control: &Control) -> Result<(), SolveError> {
        self.polish(FIRST_PASSES, wanted.saturating_sub(1), control)?;
        if self.moves() < wanted { Ok(()) } else { self.search(positions, control) }
    }

    /// A shortest plan, or a refusal if A* cannot prove one.
    pub fn shortest(pair: Pair<'_>, control: &Control) -> Result<Vec<Turn>, SolveError> {
        let planner = Self::searched(pair, MAX_POSITIONS, control)?;
        if planner.is_proven() { Ok(planner.plan()) } else { Err(Self::out_of_memory()) }
    }

    /// The refusal of work that needs a plan which A* cannot prove shortest.
    pub fn out_of_memory() -> SolveError {
        SolveError::Refused("the search for a shortest plan has run out of room".into())
    }

    pub fn plan(&self) -> Vec<Turn> {
        self.reduced.lift(self.plans.iter().map(|(plan, _)| plan.as_slice()))
    }

    /// The length of the plan.
    pub fn moves(&self) -> u32 {
        (self.reduced.offset() + self.plans.iter().map(|(plan, _)| plan.len()).sum::<usize>()) as u32
    }

    /// No plan is shorter than this.
    pub fn bound(&self) -> u32 {
        self.reduced.offset() as u32 + self.plans.iter().map(|(_, bound)| bound).sum::<u32>()
    }

    pub fn is_proven(&self) -> bool {
        self.bound() >= self.moves()
    }

    /// The pegs in the largest piece whose plan is not proven shortest.
    pub fn largest_open(&self) -> usize {
        let open = self.reduced.pieces.iter().zip(&self.plans).filter(|(_, state)| is_open(state));
        open.map(|(piece, _)| piece.pegs()).max().unwrap_or(0)
    }

    /// Runs A* on the open pieces that it can hold.
    fn search(&mut self, positions: usize, control: &Control) -> Result<(), SolveError> {
        let open = self.reduced.pieces.iter().zip(&mut self.plans).filter(|(_, state)| is_open(state));
        for (piece, (plan, bound)) in open.filter(|(piece, _)| piece.pegs() <= MAX_PEGS) {
            let limits = Cutoffs { cutoff: plan.len() as u32, positions };
            if let Some(shortest) = piece.search(limits, control, &mut |moves| *bound = moves.max(*bound))? {
                (*bound, *plan) = (shortest.len() as u32, shortest);
            }
        }
        Ok(())
    }

    /// Makes up to `passes` passes of the neighbourhood search, until the plan has at most `enough` moves or is
    /// proven.
    pub fn polish(&mut self, passes: usize, enough: u32, control: &Control) -> Result<(), SolveError> {
        for _ in 0..passes {
            if self.moves() <= enough || self.is_proven() {
                break;
            }
            let open = self.reduced.pieces.iter().zip(&mut self.plans).filter(|(_, state)| is_open(state));
            self.neighbourhoods.pass(open.map(|(piece, (plan, _))| (piece.pair(), plan)), control)?;
        }
        Ok(())
    }
}

/// Whether a plan is not proven shortest.
fn is_open((plan, bound): &(Vec<Turn>, u32)) -> bool {
    plan.len() > *bound as usize
}
