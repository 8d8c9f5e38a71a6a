//! Which pairs of values the two measures can have together.

use std::collections::BTreeMap;

use trefoil_answer::Violation;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{Portfolio, SolveError};

use super::existence::{Finding, find};
use super::extreme::Extreme;
use crate::methods::layouts::members::{QUICK, first_round};
use crate::methods::layouts::space::{Aim, Measure, Ranges, Space, Span};
use crate::rules::{Board, Layout, Lotus, Require, Task};

/// Each pass over the open pairs gives each so many times the work of the pass before.
const GROWTH: u64 = 3;

/// The trade-off between independent flowers and dependents. A pair is `(independent, dependents)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TradeOff {
    /// The pairs that occur, each with a layout.
    pub witnesses: BTreeMap<(u32, u32), Layout>,
    /// The pairs that were not settled before the limit, in order. All others are proven impossible.
    pub open: Vec<(u32, u32)>,
}

/// Settles every pair of values among the layouts that meet `require`, the easy pairs first, until all are
/// settled or the control stops.
pub fn trade_off(board: &Board, require: &Require, portfolio: &Portfolio) -> Result<TradeOff, SolveError> {
    require.validate(board)?;
    let (space, control) = (Space::new(board, require), portfolio.control());
    let size = |span: Span| (span.high - span.low + 1).max(0) as u128;
    let pairs =
        size(space.limits.independent).min(board.len() as u128 * 3 / 4 + 1) * size(space.limits.dependents);
    ensure_memory(
        format!("a witness for each pair of values on {} pegs", board.len()),
        pairs * (board.len() as u128 + 64),
    )?;
    let limits = extremes(&space, require, control)?;
    // Each number of independent flowers, with a range of dependents in which no layout is known.
    let mut open: Vec<(i64, Span)> = (limits.independent.low..=limits.independent.high)
        .map(|flowers| (flowers, limits.dependents))
        .collect();
    let (mut witnesses, mut budget) = (BTreeMap::new(), first_round(board));
    while !open.is_empty() && !control.stopped() {
        let (mut waiting, attempt) = (std::mem::take(&mut open), portfolio.nested(control).within(budget));
        while let Some((flowers, span)) = waiting.pop() {
            let part = space
                .with_limits(Ranges { independent: Span { low: flowers, high: flowers }, dependents: span });
            let finding = if span.is_empty() {
                Ok(Finding::Impossible)
            } else if control.stopped() {
                Ok(Finding::Open)
            } else {
                find(&part, nearest(&witnesses, flowers, span).map(Vec::as_slice), budget, &attempt)
            };
            match finding? {
                Finding::Found(layout) => {
                    let value = part.value(&layout, Measure::Dependents);
                    let value =
                        value.ok_or_else(|| Violation::new("a witness of the trade-off breaks the rules"))?;
                    witnesses.insert((flowers as u32, value as u32), layout);
                    waiting.extend(
                        [Span { high: value - 1, ..span }, Span { low: value + 1, ..span }]
                            .map(|span| (flowers, span)),
                    );
                    control.report_stage("finding pairs of values", witnesses.len() as u64, 0);
                }
                Finding::Impossible => {}
                Finding::Open => open.push((flowers, span)),
            }
        }
        budget = budget.times(GROWTH);
    }
    let pairs = |(flowers, span): (i64, Span)| {
        (span.low..=span.high).map(move |value| (flowers as u32, value as u32))
    };
    let mut open: Vec<_> = open.into_iter().flat_map(pairs).collect();
    open.sort_unstable();
    Ok(TradeOff { witnesses, open })
}

/// The space's limits, tightened by what the direct methods quickly prove about the four extremes.
fn extremes(space: &Space<'_>, require: &Require, control: &Control) -> Result<Ranges, SolveError> {
    let mut limits = space.limits;
    for (task, aim) in Task::EXTREMAL.iter().filter_map(|&task| Some((task, Aim::of(task)?))) {
        let lotus = Lotus::new(space.board.clone(), None, None, require.clone(), task)?;
        let answer = Portfolio::direct(control).within(QUICK).solve(&Extreme::new(&lotus, aim))?;
        limits = limits.no_better_than(aim, answer.bound);
    }
    Ok(limits)
}

/// A witness that is close to a range of pairs.
fn nearest(witnesses: &BTreeMap<(u32, u32), Layout>, flowers: i64, span: Span) -> Option<&Layout> {
    let key = (flowers as u32, span.low as u32);
    let sides = [witnesses.range(..key).next_back(), witnesses.range(key..).next()];
    let distance = |pair: &(u32, u32)| (i64::from(pair.0).abs_diff(flowers), span.miss(pair.1.into()));
    sides.into_iter().flatten().min_by_key(|(pair, _)| distance(pair)).map(|(_, layout)| layout)
}
