//! The way from a start to any layout that agrees with a pattern.

use trefoil_engine::{Budget, Incumbent, Provenance, SolveError, Step};

use super::pair::{plan_solution, undone};
use super::search::{Cutoffs, MAX_POSITIONS, Searched, positions_for, shortest_from};
use crate::rules::{Board, Dir, Layout, Solution, Turn, label};

/// A valid layout, and what is wanted of each piece.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub board: &'a Board,
    pub start: &'a [Dir],
    pub pattern: &'a [Option<Dir>],
}

impl Wish<'_> {
    fn is_astray(&self, peg: usize) -> bool {
        self.pattern[peg].is_some_and(|wanted| wanted != self.start[peg])
    }

    /// A valid layout that meets it and keeps the held pieces, and much of the start, if there is any.
    pub fn example(&self) -> Option<Layout> {
        self.board.complete(|peg, dir| self.pattern[peg].is_none_or(|wanted| wanted == dir), Some(self.start))
    }

    /// Why it cannot be met, if it cannot.
    pub fn obstacle(&self) -> String {
        let board = self.board;
        match (0..board.len()).find(|&peg| self.is_astray(peg) && board.held(peg).is_some()) {
            Some(peg) => format!(
                "{} ({}) would have to turn, but it is locked, or a locked one keeps it blocked",
                label(peg),
                board.describe_piece(peg)
            ),
            None if self.example().is_none() => {
                "every layout that meets the goal has an overlap or a loop".into()
            }
            None => "no moves lead from the start to the goal".into(),
        }
    }

    /// A piece that is astray must turn, and so must its dependents: twice, if they are wanted as they are.
    pub fn least_moves(&self) -> u32 {
        let turning =
            self.board.with_dependents(self.start, (0..self.start.len()).filter(|&peg| self.is_astray(peg)));
        turning.into_iter().map(|peg| 1 + u32::from(self.pattern[peg] == Some(self.start[peg]))).sum()
    }

    /// A plan that meets it, without the last turns of open pieces that free no piece which still turns.
    pub fn trimmed(&self, plan: Vec<Turn>) -> Vec<Turn> {
        let mut turns_later = vec![false; self.start.len()];
        let mut kept = Vec::new();
        for (turn, Turn { peg, to: from }) in plan.iter().rev().zip(undone(self.start, &plan)) {
            let frees_one = self.board.targets(peg, from).any(|target| turns_later[target]);
            if self.pattern[peg].is_some() || turns_later[peg] || frees_one {
                turns_later[peg] = true;
                kept.push(*turn);
            }
        }
        kept.reverse();
        kept
    }
}

/// A* on a board that it can hold, with as many positions as a budget pays for.
pub fn search(
    wish: Wish<'_>,
    budget: Budget,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<Step, SolveError> {
    let Wish { board, start, pattern } = wish;
    let positions = positions_for(board.len(), budget);
    let limits = Cutoffs { cutoff: incumbent.value().map_or(u32::MAX, |moves| moves as u32), positions };
    let provenance = || Provenance::search("A* search with pattern databases");
    let mut raise = |moves: u32| incumbent.prove_bound(moves.into(), provenance());
    match shortest_from(board, start, pattern, limits, incumbent.control(), &mut raise)? {
        Searched::Shortest(_, plan) => {
            incumbent.prove_optimal(plan.len() as i64, plan_solution(start, plan), provenance())
        }
        Searched::AtLeast(u32::MAX) => incumbent.prove_infeasible(wish.obstacle(), provenance()),
        Searched::AtLeast(moves) => raise(moves),
    }
    Ok(if positions == MAX_POSITIONS { Step::Finished } else { Step::Paused })
}
