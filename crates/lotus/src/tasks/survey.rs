//! What the optimal layouts of a board have in common: how many there are, and what else they measure.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use trefoil_answer::Status;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};

use super::existence::{Finding, find};
use super::optima::optima;
use crate::methods::layouts::members::first_round;
use crate::methods::layouts::space::{Aim, Measure, Space};
use crate::rules::{Answer, Board, Dir, Layout, Lotus, Require, Symmetry, Task};

/// A survey ends once it has seen so many flowers: ten million layouts of the classic board.
const MAX_FLOWERS: u64 = 250_000_000;

/// One extreme of a board, and the layouts that reach it.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The extremal task.
    pub task: Task,
    /// Its answer. Unless that is optimal, no layout is counted.
    pub answer: Answer,
    /// The optimal layouts.
    pub layouts: u64,
    /// Their classes under the board's symmetries.
    pub classes: u64,
    /// Whether all were seen. If not, every count is a lower bound.
    pub complete: bool,
    /// For each value that the other measure has among them: how many have it, and one that does.
    pub by_other_measure: BTreeMap<u32, (u64, Layout)>,
}

/// Solves an extremal task, and counts its optimal layouts until there are too many or the control stops.
pub fn survey(board: &Board, task: Task, control: &Control) -> Result<Survey, SolveError> {
    let lotus = Lotus::new(board.clone(), None, None, Require::default(), task)?;
    let of_independent = Aim::of(task).is_some_and(|aim| aim.measure == Measure::Independent);
    let symmetries = board.symmetries();
    let (mut layouts, mut kept, mut by_other_measure) = (0, 0u64, BTreeMap::new());
    let (answer, complete) = optima(&lotus, &Portfolio::auto(control), false, &mut |layout| {
        let Ok(measures) = board.measure(layout) else { return ControlFlow::Break(()) };
        let other = if of_independent { measures.dependents } else { measures.independent };
        by_other_measure.entry(other).or_insert_with(|| (0, layout.to_vec())).0 += 1;
        kept += 1 + symmetries[1..].iter().filter(|symmetry| keeps(symmetry, layout)).count() as u64;
        layouts += 1;
        if layouts * board.len() as u64 > MAX_FLOWERS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    // Burnside's lemma: the classes are the mean number of layouts that a symmetry keeps.
    let classes = kept.div_ceil(symmetries.len() as u64);
    Ok(Survey { task, answer, layouts, classes, complete, by_other_measure })
}

fn keeps(symmetry: &Symmetry, layout: &[Dir]) -> bool {
    layout.iter().enumerate().all(|(peg, &dir)| layout[symmetry.peg(peg)] == symmetry.dir(peg, dir))
}

/// Whether the layouts at an extreme of independent flowers are at an extreme of dependents too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// A layout at both extremes. If it is `Impossible`, the answer is "never".
    pub example: Finding,
    /// A layout at the first extreme only. If it is `Impossible`, the answer is "always".
    pub counter_example: Finding,
}

/// Compares the survey of an extreme of independent flowers with the answer to a task about dependents.
///
/// Where the survey is incomplete, this searches until it knows or the control stops. Both findings are
/// `Open` unless both extremes are proven.
pub fn compare(
    board: &Board,
    independent: &Survey,
    dependents: &Answer,
    control: &Control,
) -> Result<Comparison, SolveError> {
    let optimum = |answer: &Answer| {
        answer.value.filter(|_| answer.status == Status::Optimal).and_then(|value| u32::try_from(value).ok())
    };
    let (Some(flowers), Some(extreme)) = (optimum(&independent.answer), optimum(dependents)) else {
        return Ok(Comparison { example: Finding::Open, counter_example: Finding::Open });
    };
    let seen = &independent.by_other_measure;
    let look_up = |range: RangeInclusive<u32>| match seen.iter().find(|(value, _)| range.contains(value)) {
        Some((_, (_, layout))) => Finding::Found(layout.clone()),
        None if independent.complete || range.is_empty() => Finding::Impossible,
        None => Finding::Open,
    };
    let decide = |range: RangeInclusive<u32>| -> Result<Finding, SolveError> {
        let finding = look_up(range.clone());
        if finding != Finding::Open {
            return Ok(finding);
        }
        let require =
            Require { independent: Some(flowers..=flowers), dependents: Some(range), ..Require::default() };
        let start = seen.values().next().map(|(_, layout)| layout.as_slice());
        find(&Space::new(board, &require), start, first_round(board), &Portfolio::auto(control))
    };
    let example = decide(extreme..=extreme)?;
    // The extreme is the least or the greatest, so all the other values lie on one side of it.
    let (below, above) = (extreme.checked_sub(1).map(|most| 0..=most), extreme + 1..=board.len() as u32 - 1);
    let known = seen.iter().find(|&(&value, _)| value != extreme).map(|(_, (_, layout))| layout.clone());
    let mut counter_example = known.map_or(Finding::Impossible, Finding::Found);
    for range in below.into_iter().chain([above]) {
        if counter_example == Finding::Impossible {
            counter_example = decide(range)?;
        }
    }
    Ok(Comparison { example, counter_example })
}
