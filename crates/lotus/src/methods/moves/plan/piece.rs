//! What the reduction leaves of a pair: connected pieces that do not affect each other.

use trefoil_answer::InvalidInstance;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::construct::construct;
use super::ways::by_ways;
use crate::methods::moves::packed::MAX_PEGS;
use crate::methods::moves::pair::{ForcedMoves, Pair};
use crate::methods::moves::search::{Cutoffs, MAX_POSITIONS, Searched, shortest_from};
use crate::methods::moves::subboard::{Subboard, pieces, regions};
use crate::rules::{Layout, Turn, exactly};

/// The positions that A* may store for one region of a piece.
const REGION_POSITIONS: usize = 50_000;

/// The pieces of a pair, and the moves before and after theirs.
pub struct Pieces {
    head: Vec<Turn>,
    tail: Vec<Turn>,
    pub pieces: Vec<Piece>,
}

impl Pieces {
    pub fn new(pair: Pair<'_>) -> Result<Self, InvalidInstance> {
        let ForcedMoves { head, tail, left } = pair.reduce();
        let piece = |pegs| {
            Subboard::new(pair.board, pegs).map(|part| Piece {
                start: part.share(pair.start),
                goal: part.share(pair.goal),
                part,
            })
        };
        Ok(Self {
            head,
            tail,
            pieces: pieces(pair.board, left).into_iter().map(piece).collect::<Result<_, _>>()?,
        })
    }

    /// The moves outside the pieces.
    pub fn offset(&self) -> usize {
        self.head.len() + self.tail.len()
    }

    /// The plan of the pair, from one for each piece.
    pub fn lift<'a>(&self, plans: impl Iterator<Item = &'a [Turn]>) -> Vec<Turn> {
        let middle = self
            .pieces
            .iter()
            .zip(plans)
            .flat_map(|(piece, plan)| plan.iter().map(|&turn| piece.part.lift(turn)));
        self.head.iter().copied().chain(middle).chain(self.tail.iter().copied()).collect()
    }
}

pub struct Piece {
    part: Subboard,
    start: Layout,
    goal: Layout,
}

impl Piece {
    pub fn pair(&self) -> Pair<'_> {
        Pair { board: &self.part.board, start: &self.start, goal: &self.goal }
    }

    pub fn pegs(&self) -> usize {
        self.start.len()
    }

    /// The moves of a plan of the pair that fall in this piece, which are a plan for it.
    pub fn restrict(&self, plan: &[Turn]) -> Vec<Turn> {
        plan.iter()
            .filter_map(|&turn| Some(Turn { peg: self.part.pegs.binary_search(&turn.peg).ok()?, ..turn }))
            .collect()
    }

    /// A first plan, which does not depend on the seed. Where the piece allows no construction, it is searched for.
    pub fn construct(&self, control: &Control) -> Result<Vec<Turn>, SolveError> {
        let pair = self.pair();
        if pair.board.is_lotus() {
            return construct(pair, control);
        } else if let Some(ways) = pair.board.design().ways() {
            return by_ways(pair, ways, control);
        }
        let limits = Cutoffs { cutoff: u32::MAX, positions: MAX_POSITIONS };
        let plan = if self.pegs() <= MAX_PEGS { self.search(limits, control, &mut |_| {})? } else { None };
        plan.ok_or_else(|| SolveError::Refused("no way was found from one layout to the other".into()))
    }

    /// The bound that needs no search.
    pub fn least_moves(&self) -> u32 {
        (0..self.pegs()).map(|peg| self.least_turns(peg)).sum()
    }

    /// Every flower that the reduction leaves has to turn, and twice if it ends as it began.
    fn least_turns(&self, peg: usize) -> u32 {
        1 + u32::from(self.start[peg] == self.goal[peg])
    }

    /// A* for a plan within the limits. Each lower bound on the way is passed to `raise`.
    pub fn search(
        &self,
        limits: Cutoffs,
        control: &Control,
        raise: &mut dyn FnMut(u32),
    ) -> Result<Option<Vec<Turn>>, SolveError> {
        match shortest_from(&self.part.board, &self.start, &exactly(&self.goal), limits, control, raise)? {
            Searched::Shortest(_, plan) => return Ok(Some(plan)),
            Searched::AtLeast(moves) => raise(moves),
        }
        Ok(None)
    }

    /// The sum of the bounds of regions of at most `size` pegs, cut first across `bearing`. The moves of a plan
    /// that fall in a region are a plan for that region alone.
    pub fn bound_by_regions(
        &self,
        size: usize,
        bearing: usize,
        control: &Control,
    ) -> Result<u32, SolveError> {
        let mut sum = 0;
        for pegs in regions(&self.part.board, size, bearing) {
            let least: u32 = pegs.iter().map(|&peg| self.least_turns(peg)).sum();
            let part = Subboard::new(&self.part.board, pegs)?;
            let (start, goal) = (part.share(&self.start), exactly(&part.share(&self.goal)));
            let limits = Cutoffs { cutoff: u32::MAX, positions: REGION_POSITIONS };
            sum +=
                least.max(match shortest_from(&part.board, &start, &goal, limits, control, &mut |_| {})? {
                    Searched::Shortest(_, plan) => plan.len() as u32,
                    Searched::AtLeast(moves) => moves,
                });
        }
        Ok(sum)
    }
}
