//! The layouts of a board of rotating pieces that meet its side conditions, in order and without storing them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use trefoil_control::Control;
use trefoil_lotus::rules;

use crate::answer::Answer;
use crate::error::Error;
use crate::lotus::Lotus;
use crate::options::Options;
use crate::pipeline::on_large_stack;
use crate::solved::Solved;
use crate::task::Task;

/// Visits each valid layout that meets the board's conditions. Returns whether it visited them all.
pub fn each_layout(
    board: &Lotus,
    control: &Control,
    mut visit: impl FnMut(Lotus) -> ControlFlow<()> + Send,
) -> Result<bool, Error> {
    on_large_stack(|| {
        Ok(trefoil_lotus::layouts(&board.board, &board.require, control, &mut |layout| {
            visit(board.at(layout))
        })?)
    })
}

/// Solves one of the four extremal tasks, and then visits each optimal layout, the answer's first. It heeds
/// [`Options::distinct`], and writes no certificate. If the limit comes before the optimum is proven, none is visited.
///
/// Returns the answer, and whether it visited them all.
pub fn each_extremal_layout(
    board: &Lotus,
    task: Task,
    options: &Options,
    mut visit: impl FnMut(Lotus) -> ControlFlow<()> + Send,
) -> Result<(Answer, bool), Error> {
    let Some(&extremal) = rules::Task::EXTREMAL.iter().find(|extremal| extremal.name() == task.name()) else {
        let names = Vec::from_iter(rules::Task::EXTREMAL.iter().map(|extremal| extremal.name())).join(", ");
        return Err(Error::input(format!("`{task}` is none of the extremal tasks: {names}")));
    };
    let (started, portfolio) = (Instant::now(), options.started().portfolio()?);
    let lotus = Arc::new(board.asking(board.require.clone(), extremal)?);
    let (mut answer, complete) = on_large_stack(|| {
        Ok(trefoil_lotus::optima(&lotus, &portfolio, options.is_distinct, &mut |layout| {
            visit(board.at(layout))
        })?)
    })?;
    answer.seconds = started.elapsed().as_secs_f64();
    Ok((Answer::new(&board.instance(task)?, Solved::new(&lotus, answer.into())), complete))
}

/// Which numbers of independent pieces and largest numbers of dependents occur together. A pair has them in that order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TradeOff {
    /// The pairs that occur, each with a layout.
    pub witnesses: BTreeMap<(u32, u32), Lotus>,
    /// The pairs that were not settled before the limit, in order. All others are proven impossible.
    pub open: Vec<(u32, u32)>,
}

/// Settles every such pair among the layouts that meet the board's conditions, the easy ones first.
pub fn trade_off(board: &Lotus, options: &Options) -> Result<TradeOff, Error> {
    let portfolio = options.started().portfolio()?;
    let found = on_large_stack(|| Ok(trefoil_lotus::trade_off(&board.board, &board.require, &portfolio)?))?;
    let witnesses = found.witnesses.into_iter().map(|(pair, layout)| (pair, board.at(&layout)));
    Ok(TradeOff { witnesses: witnesses.collect(), open: found.open })
}
