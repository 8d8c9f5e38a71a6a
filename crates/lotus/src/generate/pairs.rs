//! Puzzles to order.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};

use super::random_layout;
use crate::methods::moves::most_work::climb::Climb;
use crate::methods::moves::most_work::descent::widest_gap;
use crate::methods::moves::packed::others;
use crate::methods::moves::pair::played;
use crate::rules::{Board, Dir, Layout, Lotus, Require, Solution, Task, Turn};
use crate::tasks::most_work::MostWork;

/// Hill climbing gives up after this many steps in a row without a gain, for each peg.
const PATIENCE: usize = 16;
/// On a large board it gives up sooner: when those steps times the pegs come to this.
const MAX_IDLE_WORK: usize = 100_000;

/// Random starts and goals of Lotus, with no lock, that are exactly so many moves apart.
///
/// Each is a stretch of a plan that is proven shortest: between random layouts, or one that turns no flower
/// twice, or between layouts driven apart by hill climbing, or else between the farthest pair of the board.
pub struct Pairs<'a> {
    board: &'a Board,
    moves: usize,
    /// The farthest pair's first layout and its plan, once they have been needed.
    longest: Option<(Layout, Vec<Turn>)>,
}

impl<'a> Pairs<'a> {
    /// Pairs on `board` that are `moves` apart.
    pub fn new(board: &'a Board, moves: u32) -> Self {
        Self { board, moves: moves as usize, longest: None }
    }

    /// One more start and goal. A distance that is impossible, or out of reach, is refused with the range.
    pub fn next(&mut self, rng: &mut ChaCha8Rng, control: &Control) -> Result<(Layout, Layout), SolveError> {
        let board = self.board;
        let start = random_layout(board, rng, control)?;
        let mut climb = Climb::new(start.clone(), true);
        if widest_gap(board).is_some_and(|gap| self.moves as u64 <= gap) {
            climb.try_pair(board, [start.clone(), random_layout(board, rng, control)?], control)?;
            if climb.plan.len() < self.moves && self.moves <= board.len() {
                let (start, plan) = single_turns(board, start, self.moves, rng, control)?;
                return Ok(self.stretch(&start, &plan, rng));
            }
            let (mut idle, patience) = (0, (PATIENCE * board.len()).min(MAX_IDLE_WORK / board.len()));
            while climb.plan.len() < self.moves && idle < patience {
                control.report_stage("driving two layouts apart", climb.distance.into(), self.moves as u64);
                idle = if climb.step(board, rng, control)? { 0 } else { idle + 1 };
            }
        }
        if climb.plan.len() >= self.moves {
            return Ok(self.stretch(&climb.ends[0], &climb.plan, rng));
        }
        let (start, plan) = match self.longest.take() {
            Some(longest) => longest,
            None => self.farthest_pair(climb.distance, control)?,
        };
        let pair = self.stretch(&start, &plan, rng);
        self.longest = Some((start, plan));
        Ok(pair)
    }

    /// A random stretch of a shortest plan, in either direction, under a random symmetry.
    fn stretch(&self, start: &Layout, plan: &[Turn], rng: &mut ChaCha8Rng) -> (Layout, Layout) {
        let first = rng.random_range(0..=plan.len() - self.moves);
        let mut ends = [first, first + self.moves].map(|moves| played(start, &plan[..moves]));
        if let Some(symmetry) = self.board.symmetries().choose(rng) {
            ends = ends.map(|layout| symmetry.apply(&layout));
        }
        ends.rotate_left(rng.random_range(0..2));
        ends.into()
    }

    /// A shortest plan that is long enough, or the refusal. Pairs are known up to `reached` moves apart.
    fn farthest_pair(&self, reached: u32, control: &Control) -> Result<(Layout, Vec<Turn>), SolveError> {
        let lotus = Lotus::new(self.board.clone(), None, None, Require::default(), Task::MostWork)?;
        let (wanted, mut most) = (self.moves, widest_gap(self.board).map_or(i64::MAX, |gap| gap as i64));
        let mut reached = i64::from(reached).max(self.board.len() as i64);
        if self.board.len() <= crate::methods::moves::sweep::MAX_PEGS {
            let answer = Portfolio::direct(control).solve(&MostWork::new(&lotus, None))?;
            control.check()?;
            (reached, most) = (reached.max(answer.value.unwrap_or(0)), answer.bound.unwrap_or(most));
            if let Some(Solution::Pair { start, moves, .. }) = answer.solution
                && answer.value == Some(moves.len() as i64)
                && moves.len() >= wanted
            {
                return Ok((start, moves));
            }
        }
        Err(SolveError::Refused(if reached == most {
            format!(
                "no two layouts of this board are {wanted} moves apart; the possible range is 0 to {most}"
            )
        } else if wanted as i64 > most {
            format!(
                "no two layouts of this board are {wanted} moves apart; the possible range is from 0 to a limit \
                 between {reached} and {most}"
            )
        } else {
            format!(
                "no pair was found that is provably {wanted} moves apart; the possible range is from 0 to a limit \
                 between {reached} and {most}"
            )
        }))
    }
}

/// A start, and a random plan of at least `moves` moves, which is no more than the pegs. It turns no flower
/// twice, so it is a shortest one.
fn single_turns(
    board: &Board,
    start: Layout,
    moves: usize,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<(Layout, Vec<Turn>), SolveError> {
    let (mut start, mut plan) = (start, Vec::new());
    // From a random layout the turns may stall. From the diagonal lines every flower gets its turn.
    for next_start in [random_layout(board, rng, control)?, board.diagonal(), board.diagonal()] {
        let (mut layout, mut turned) = (start.clone(), vec![false; board.len()]);
        let mut waiting: Vec<usize> = (0..board.len()).collect();
        plan.clear();
        while !waiting.is_empty() {
            let peg = waiting.swap_remove(rng.random_range(0..waiting.len()));
            let mut dirs = Vec::from_iter(others(Dir::ALL.len(), layout[peg]));
            dirs.rotate_left(rng.random_range(0..2));
            let harmless =
                dirs.into_iter().find(|&dir| board.neighbour(peg, dir).is_none_or(|other| turned[other]));
            if let Some(to) =
                harmless.filter(|_| !turned[peg] && board.blockers(&layout, peg).next().is_none())
            {
                (layout[peg], turned[peg]) = (to, true);
                plan.push(Turn { peg, to });
                waiting.extend(board.neighbours(peg).map(|(_, other)| other));
            }
        }
        control.check()?;
        if plan.len() >= moves {
            break;
        }
        start = next_start;
    }
    Ok((start, plan))
}
