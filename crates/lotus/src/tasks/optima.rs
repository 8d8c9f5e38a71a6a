//! All the optimal layouts of an extremal task, or one of each symmetry class.

use std::ops::ControlFlow;

use trefoil_answer::Status;
use trefoil_engine::{Listeners, Portfolio, SolveError};

use super::classes::classes;
use super::extreme::Extreme;
use crate::methods::layouts::listing::VisitLayout;
use crate::methods::layouts::members::layout_of;
use crate::rules::{Answer, Lotus, Solution};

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
    let answer = portfolio.solve_checked(&problem, None, Listeners::default())?;
    let (Status::Optimal, Some(value), Some(best @ Solution::Layout(first))) =
        (answer.status, answer.value, &answer.solution)
    else {
        let complete = answer.status == Status::Infeasible;
        return Ok((answer, complete));
    };
    if visit(first).is_break() {
        return Ok((answer, false));
    }
    let mut classes = distinct.then(|| classes(lotus.board()));
    let mut is_new = |solution: &Solution| {
        classes
            .as_mut()
            .map_or(Ok(true), |classes| classes.insert(solution))
            .map(|new| new && solution != best)
    };
    is_new(best)?;
    let mut failure = Ok(());
    let complete = portfolio.each_replayed(&problem, (best, Some(value)), false, &mut |solution| {
        let Some(layout) = layout_of(&solution) else { return ControlFlow::Continue(()) };
        match is_new(&solution) {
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
