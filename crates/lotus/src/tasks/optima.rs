//! All the optimal layouts of an extremal task, or one of each symmetry class.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use trefoil_answer::Status;
use trefoil_control::{TooLarge, ensure_memory};
use trefoil_engine::{Portfolio, SolveError};

use super::extreme::Extreme;
use crate::methods::layouts::listing::VisitLayout;
use crate::methods::layouts::members::layout_of;
use crate::rules::{Answer, Board, Dir, Lotus, Solution, Symmetry};

/// Solves an extremal task, and then visits each optimal layout once, or with `distinct` one of
/// each symmetry class. The answer's own layout comes first. If the limit comes before the optimum is
/// proven, nothing is visited, and the answer holds the best layout so far.
///
/// Returns the answer, and whether the visitor saw all that there are.
pub fn optima(
    lotus: &Lotus,
    portfolio: &Portfolio,
    distinct: bool,
    visit: VisitLayout<'_>,
) -> Result<(Answer, bool), SolveError> {
    let problem = Extreme::of(lotus)?;
    let answer = portfolio.solve(&problem)?;
    let (Status::Optimal, Some(value), Some(best @ Solution::Layout(first))) =
        (answer.status, answer.value, &answer.solution)
    else {
        let complete = answer.status == Status::Infeasible;
        return Ok((answer, complete));
    };
    if visit(first).is_break() {
        return Ok((answer, false));
    }
    let mut classes = distinct.then(|| Classes::new(lotus.board()));
    let mut is_new = |layout: &[Dir]| {
        classes.as_mut().map_or(Ok(true), |classes| classes.insert(layout)).map(|new| new && layout != first)
    };
    is_new(first)?;
    let mut failure = Ok(());
    let complete = portfolio.each_optimum(&problem, best, value, &mut |solution| {
        let Some(layout) = layout_of(&solution) else { return ControlFlow::Continue(()) };
        match is_new(layout) {
            Ok(true) => visit(layout),
            Ok(false) => ControlFlow::Continue(()),
            Err(error) => {
                failure = Err(error);
                ControlFlow::Break(())
            }
        }
    })?;
    failure?;
    Ok((answer, complete))
}

/// The symmetry classes of the layouts seen so far, each kept as its least image with two bits to a flower.
struct Classes {
    symmetries: Vec<Symmetry>,
    seen: FxHashSet<Box<[u8]>>,
}

impl Classes {
    fn new(board: &Board) -> Self {
        Self { symmetries: board.symmetries(), seen: FxHashSet::default() }
    }

    /// Whether a layout is the first of its class.
    fn insert(&mut self, layout: &[Dir]) -> Result<bool, TooLarge> {
        if self.symmetries.len() == 1 {
            return Ok(true);
        }
        if self.seen.len() == self.seen.capacity() {
            let bytes = 2 * self.seen.len() as u128 * (layout.len() as u128 / 4 + 64);
            ensure_memory("remembering more symmetry classes", bytes)?;
        }
        let least = self.symmetries.iter().map(|symmetry| symmetry.apply(layout)).min().unwrap_or_default();
        let pack = |four: &[Dir]| four.iter().fold(0, |byte, &dir| byte << 2 | dir as u8);
        Ok(self.seen.insert(least.chunks(4).map(pack).collect()))
    }
}
