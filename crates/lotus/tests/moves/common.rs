//! Random small boards, and brute force by the rules alone.

use std::collections::{HashMap, VecDeque};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};
use trefoil_lotus::rules::{Answer, Board, Dir, Goal, Layout, Lotus, PegKind, Require, Task, Turn};

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A layout from one letter for each peg: Left, Right or Vertical.
pub fn letters(text: &str) -> Layout {
    text.chars().map(|letter| Dir::ALL["LRV".find(letter).unwrap()]).collect()
}

/// A grid from which random pegs are taken until `pegs` are left. It may have holes, bridges and several pieces.
pub fn random_board(rows: usize, cols: usize, pegs: usize, rng: &mut ChaCha8Rng) -> Board {
    let shift = rng.random_range(0..2);
    let kind = |row: usize, col: usize| Some([PegKind::A, PegKind::B][(row + col + shift) % 2]);
    let mut grid: Vec<Vec<_>> = (0..rows).map(|row| (0..cols).map(|col| kind(row, col)).collect()).collect();
    while grid.iter().flatten().flatten().count() > pegs {
        grid[rng.random_range(0..rows)][rng.random_range(0..cols)] = None;
    }
    Board::from_grid(&grid).unwrap()
}

pub fn random_layout(board: &Board, rng: &mut ChaCha8Rng) -> Layout {
    trefoil_lotus::generate::random_layout(board, rng, &Control::new()).unwrap()
}

/// Each layout's distance from `start`.
pub fn distances(board: &Board, start: &[Dir]) -> HashMap<Layout, i64> {
    let mut found = HashMap::from([(start.to_vec(), 0)]);
    let mut queue = VecDeque::from([start.to_vec()]);
    while let Some(layout) = queue.pop_front() {
        let distance = found[&layout] + 1;
        for peg in (0..board.len()).filter(|&peg| board.blockers(&layout, peg).next().is_none()) {
            for to in Dir::ALL.into_iter().filter(|&to| to != layout[peg]) {
                let mut next = layout.clone();
                board.turn(&mut next, Turn { peg, to }).unwrap();
                found.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    distance
                });
            }
        }
    }
    found
}

pub fn transform(board: &Board, start: &[Dir], goal: Goal) -> Lotus {
    Lotus::new(board.clone(), Some(start.to_vec()), Some(goal), Require::default(), Task::Transform).unwrap()
}

pub fn task(board: &Board, start: &[Dir], task: Task) -> Lotus {
    Lotus::new(board.clone(), Some(start.to_vec()), None, Require::default(), task).unwrap()
}

/// The answer, replayed by the rules.
pub fn solve(lotus: &Lotus, portfolio: &Portfolio) -> Result<Answer, SolveError> {
    portfolio.solve(&*trefoil_lotus::problem(lotus))
}

/// The proven optimum.
pub fn optimum(lotus: &Lotus, portfolio: &Portfolio) -> i64 {
    let answer = solve(lotus, portfolio).unwrap();
    assert!(answer.status.is_proven(), "{portfolio:?} on {lotus:?} gives {answer:?}");
    answer.value.unwrap()
}
