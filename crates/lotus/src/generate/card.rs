//! Puzzles for cards: from a given start, with so many detours, or with only one solution.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use trefoil_answer::Status;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};

use super::random_layout;
use crate::methods::moves::most_work::climb::nudge;
use crate::methods::moves::most_work::descent::widest_gap;
use crate::methods::moves::pair::{Pair, played};
use crate::methods::moves::plan::Planner;
use crate::methods::moves::sweep::MAX_PEGS;
use crate::rules::{Board, Dir, Layout, Lotus, Require, Solution, Task, Turn, detours};
use crate::tasks::problem;
use crate::tasks::rival::is_unique;

/// The pairs that are tried for one card, times the pegs, of which a board counts as having at least so many.
const MAX_WORK: usize = 150_000;
const LEAST_PEGS: usize = 25;
/// Pairs with one solution are rare, but quick to try since they have few detours.
const UNIQUE_WORK: usize = 2_500_000;
/// The positions that A* may store to prove one of them.
const POSITIONS: usize = 50_000;
/// One step in so many is taken although it leads away from what is wanted.
const SETBACK_ONE_IN: u32 = 40;
/// The largest board.
const MAX_CARD_PEGS: usize = 1_000;

/// What is wanted of a puzzle. Its shortest plan is proven.
#[derive(Clone, Copy)]
pub struct Card<'a> {
    /// The board.
    pub board: &'a Board,
    /// The start, or else a random one.
    pub start: Option<&'a [Dir]>,
    /// The fewest moves.
    pub moves: Option<u32>,
    /// The turns of a shortest plan beyond one for each piece that must move.
    pub detours: Option<u32>,
    /// Whether there is only one shortest plan, apart from the order of moves that do not affect each other.
    pub is_unique: bool,
}

impl Card<'_> {
    /// A start and a goal, by a random walk among pairs that climbs towards what is wanted.
    pub fn draw(&self, rng: &mut ChaCha8Rng, control: &Control) -> Result<[Layout; 2], SolveError> {
        let work = if self.is_unique { UNIQUE_WORK } else { MAX_WORK };
        self.draw_within(work / self.board.len().max(LEAST_PEGS), rng, control)
    }

    /// The same, giving up after so many pairs.
    pub fn draw_within(
        &self,
        tries: usize,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<[Layout; 2], SolveError> {
        let board = self.board;
        self.refuse_impossible()?;
        let start =
            self.start.map_or_else(|| random_layout(board, rng, control), |start| Ok(start.to_vec()))?;
        let (mut ends, mut miss) = ([start.clone(), start], usize::MAX);
        // Unless the length is given, the walk begins from a goal that is some way off.
        (0..if self.moves.is_none() { 4 * board.len() } else { 0 })
            .for_each(|_| _ = nudge(board, &mut ends[1], rng));
        for tried in 0..tries {
            control.check()?;
            control.report_stage("trying pairs", tried as u64, tries as u64);
            let mut next = ends.clone();
            let end =
                if self.start.is_none() && board.is_reconfigurable() { rng.random_range(0..2) } else { 1 };
            if !(0..board.len()).any(|_| nudge(board, &mut next[end], rng)) {
                continue;
            }
            let pair = Pair { board, start: &next[0], goal: &next[1] };
            let Some(plan) = shortest(pair, control)? else { continue };
            let mut missed = self.miss(&plan);
            if missed == 0 {
                if !self.is_unique || is_unique(pair, &plan, control)? {
                    return Ok(next);
                }
                missed = 1;
            }
            if missed <= miss || rng.random_range(0..SETBACK_ONE_IN) == 0 {
                (ends, miss) = (next, missed);
            }
        }
        self.towards_the_farthest(control)?.ok_or_else(|| {
            let hint = match self.detours {
                Some(1..) if self.is_unique => ". Most detours can be made in two ways, and from some starts all can",
                _ => "",
            };
            SolveError::Refused(format!(
                "no such puzzle was found among {tries} pairs; there may be none, or another seed may find one{hint}"
            ))
        })
    }

    fn refuse_impossible(&self) -> Result<(), SolveError> {
        let loose = (0..self.board.len()).filter(|&peg| self.board.held(peg).is_none()).count() as u64;
        let cause = match (self.moves.map(u64::from), self.detours.map(u64::from)) {
            _ if self.board.len() > MAX_CARD_PEGS => {
                format!("such puzzles are made on up to {MAX_CARD_PEGS} pegs")
            }
            (Some(moves), _) if let Some(gap) = widest_gap(self.board).filter(|&gap| moves > gap) => {
                format!("no two layouts of this board are {moves} moves apart, or even more than {gap}")
            }
            (Some(moves), Some(detours)) if detours > 0 && moves < detours + 2 || moves > detours + loose => {
                format!(
                    "{moves} moves cannot have {detours} detours: the other moves are one for each of up to {loose} pieces, and \
                 a detour takes two pieces"
                )
            }
            _ => return Ok(()),
        };
        Err(SolveError::Refused(cause))
    }

    /// How far a shortest plan is from what is wanted.
    fn miss(&self, plan: &[Turn]) -> usize {
        let off =
            |wanted: Option<u32>, found: usize| wanted.map_or(0, |wanted| found.abs_diff(wanted as usize));
        off(self.moves, plan.len())
            + off(self.detours, detours(plan))
            + usize::from(plan.is_empty() && self.moves.is_none())
            // Such a detour weighs more than a missing one, so that the walk gives it up.
            + if self.is_unique { 2 * detours_with_a_choice(self.board, plan) } else { 0 }
    }

    /// Where only a start and a length are wanted: part of the way to the farthest layout, or the refusal.
    fn towards_the_farthest(&self, control: &Control) -> Result<Option<[Layout; 2]>, SolveError> {
        let Self { start: Some(start), moves: Some(wanted), detours: None, is_unique: false, .. } = *self
        else {
            return Ok(None);
        };
        if self.board.len() > MAX_PEGS {
            return Ok(None);
        }
        let lotus =
            Lotus::new(self.board.clone(), Some(start.to_vec()), None, Require::default(), Task::Farthest)?;
        let answer = Portfolio::direct(control).solve(&*problem(&lotus))?;
        control.check()?;
        let (Status::Optimal, Some(Solution::Farthest { moves, .. })) = (answer.status, answer.solution)
        else {
            return Ok(None);
        };
        let Some(plan) = moves.get(..wanted as usize) else {
            return Err(SolveError::Refused(format!(
                "no layout is {wanted} moves from this start; the possible range is 0 to {}",
                moves.len()
            )));
        };
        Ok(Some([start.to_vec(), played(start, plan)]))
    }
}

/// The turns after which a piece could as well wait in another position, which gives a second plan.
fn detours_with_a_choice(board: &Board, plan: &[Turn]) -> usize {
    let has_choice = |&(at, turn): &(usize, &Turn)| {
        let later = &plan[at + 1..];
        later.iter().position(|next| next.peg == turn.peg).is_some_and(|wait| {
            let keeps_still = |peg| later[..wait].iter().all(|other| other.peg != peg);
            board.positions().any(|to| to != turn.to && board.targets(turn.peg, to).all(keeps_still))
        })
    };
    plan.iter().enumerate().filter(has_choice).count()
}

/// A plan that a short search proves shortest.
fn shortest(pair: Pair<'_>, control: &Control) -> Result<Option<Vec<Turn>>, SolveError> {
    match Planner::searched(pair, POSITIONS, control) {
        Err(SolveError::Refused(_)) => Ok(None),
        planner => planner.map(|planner| planner.is_proven().then(|| planner.plan())),
    }
}
