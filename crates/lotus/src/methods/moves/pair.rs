//! A start and a goal, and the moves between them that need no search.

use crate::rules::{Board, Dir, Layout, Solution, Turn};

/// Two valid layouts of one board.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub board: &'a Board,
    pub start: &'a [Dir],
    pub goal: &'a [Dir],
}

/// The first and last moves of some shortest plan, and the pegs that are left for the moves between.
pub struct ForcedMoves {
    pub head: Vec<Turn>,
    pub tail: Vec<Turn>,
    pub left: Vec<bool>,
}

impl Pair<'_> {
    /// Sets aside each flower that can be dealt with once and for all.
    ///
    /// A flower that points off the board in the goal, and is free in the start, may as well turn first: it
    /// has to turn, and blocks nothing afterwards. Its peg then counts as off the board. The same holds
    /// backwards in time, and for a flower that points off the board in both layouts.
    pub fn reduce(self) -> ForcedMoves {
        let Self { board, start, goal } = self;
        let (mut head, mut tail, mut left) = (Vec::new(), Vec::new(), vec![true; board.len()]);
        let mut waiting: Vec<usize> = (0..board.len()).rev().collect();
        while let Some(peg) = waiting.pop() {
            let outwards = |layout: &[Dir]| !board.targets(peg, layout[peg]).any(|other| left[other]);
            let free = |layout| !board.blockers(layout, peg).any(|other| left[other]);
            let turn = Turn { peg, to: goal[peg] };
            if !left[peg] {
                continue;
            } else if start[peg] == goal[peg] && outwards(goal) {
            } else if outwards(goal) && free(start) {
                head.push(turn);
            } else if outwards(start) && free(goal) {
                tail.push(turn);
            } else {
                continue;
            }
            left[peg] = false;
            waiting.extend(board.neighbours(peg).map(|(_, other)| other));
        }
        tail.reverse();
        ForcedMoves { head, tail, left }
    }

    /// The same pair from the goal to the start.
    pub fn reversed(self) -> Self {
        Self { start: self.goal, goal: self.start, ..self }
    }
}

/// The layout after some moves.
pub fn played(start: &[Dir], plan: &[Turn]) -> Layout {
    let mut layout = start.to_vec();
    plan.iter().for_each(|turn| layout[turn.peg] = turn.to);
    layout
}

/// The answer to a `transform` that makes these moves.
pub fn plan_solution(start: &[Dir], moves: Vec<Turn>) -> Solution {
    Solution::Plan { layout: played(start, &moves), moves }
}

/// The moves of such an answer.
pub fn moves_of(solution: &Solution) -> &[Turn] {
    if let Solution::Plan { moves, .. } = solution { moves } else { &[] }
}

/// The moves that take back `plan`, which was played from `start`.
pub fn undone(start: &[Dir], plan: &[Turn]) -> Vec<Turn> {
    let mut layout = start.to_vec();
    let back = |&Turn { peg, to }| Turn { peg, to: std::mem::replace(&mut layout[peg], to) };
    let mut moves: Vec<Turn> = plan.iter().map(back).collect();
    moves.reverse();
    moves
}

/// The most turns that a shortest plan between any two layouts gives each flower.
///
/// While a neighbour keeps still, a flower needs two turns at most: one to point at it, out of everyone's
/// way, and one to where it must be next. So it turns at most 2(k + 1) times if a neighbour turns k times,
/// and at most twice on the rim. For other pieces only the last is known, and the others get `u32::MAX`.
pub fn most_turns(board: &Board) -> Vec<u32> {
    let most = |depth: u32| if board.is_lotus() || depth == 0 { (4 << depth.min(29)) - 2 } else { u32::MAX };
    board.depths().into_iter().map(most).collect()
}
