//! The optima of an extremal task, as the goals of a plan.

use std::ops::ControlFlow;

use trefoil_answer::{InvalidInstance, Sense};
use trefoil_engine::{Incumbent, Provenance, SolveError};

use super::optima::optima;
use crate::encodings::events::{Journey, Target};
use crate::methods::moves::packed::{MAX_PEGS, Packed, is_narrow};
use crate::methods::moves::pair::{plan_solution, undone};
use crate::methods::moves::search::{Cutoffs, MAX_POSITIONS, Searched, shortest};
use crate::rules::{Dir, Layout, Lotus, Require, Solution, Task, exactly};

/// From only some of the goals A* proves nothing, so it stores one position for so many that it may list.
const GOALS_PER_POSITION: usize = 8;

/// The extremal task that a goal names, as an instance of its own.
pub(super) fn extremal_instance(lotus: &Lotus, task: Task) -> Result<Lotus, InvalidInstance> {
    Lotus::new(lotus.board().clone(), None, None, lotus.require().clone(), task)
}

/// The layouts that are at least as good as a known one.
pub(super) struct Goals {
    extremal: Lotus,
    pub known: Layout,
    value: u32,
    pub require: Require,
}

impl Goals {
    /// Fails unless `known` is valid and meets the instance's conditions.
    pub fn new(lotus: &Lotus, task: Task, known: Layout) -> Result<Self, SolveError> {
        let (extremal, mut require) = (extremal_instance(lotus, task)?, lotus.require().clone());
        let measures = extremal.board().measure(&known)?;
        require.check(extremal.board(), &known, &measures)?;
        let value = measures.of(task);
        let range = if counts_independent(task) { &mut require.independent } else { &mut require.dependents };
        let (low, high) = range.take().map_or((0, known.len() as u32), |range| range.into_inner());
        *range = Some(if task.sense() == Some(Sense::Minimize) { low..=value } else { value..=high });
        Ok(Self { extremal, known, value, require })
    }

    pub fn contain(&self, layout: &[Dir]) -> bool {
        let board = self.extremal.board();
        board.measure(layout).is_ok_and(|measures| self.require.check(board, layout, &measures).is_ok())
    }

    pub fn journey<'a>(&'a self, start: &'a [Dir]) -> Journey<'a> {
        Journey { board: self.extremal.board(), start, target: Target::Any(&self.require) }
    }

    /// Posts the bounds that the start's measures give.
    pub fn count_moves(&self, start: &[Dir], incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let independent = self.extremal.board().measure(start)?.independent;
        let board = self.extremal.board();
        if counts_independent(self.extremal.task())
            && self.value != independent
            && board.design().blocks_one()
        {
            let noun = board.noun();
            let provenance = Provenance::argument(format!(
                "the count of independent {noun}s, which a move changes by one at most"
            ));
            incumbent.prove_bound(self.value.abs_diff(independent).into(), provenance);
        }
        incumbent.prove_bound((!self.contain(start)).into(), Provenance::argument("measuring the start"));
        Ok(())
    }

    /// Searches back to the start from up to `most` goals at once. Returns whether more could add nothing: the
    /// result is a proof if those were all.
    pub fn search_back(
        &self,
        start: &[Dir],
        most: usize,
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<bool, SolveError> {
        let search = if is_narrow(self.extremal.board()) {
            Self::search_packed::<2>
        } else {
            Self::search_packed::<3>
        };
        search(self, start, most, incumbent)
    }

    fn search_packed<const N: usize>(
        &self,
        start: &[Dir],
        most: usize,
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<bool, SolveError> {
        let (board, control) = (self.extremal.board(), incumbent.control());
        if board.len() > MAX_PEGS {
            return Ok(true);
        }
        let cutoff = incumbent.value().map_or(u32::MAX, |value| value as u32);
        let (origin, mut ends, mut seen) = (Packed::<N>::new(start), Vec::new(), 0);
        let (_, complete) = optima(&self.extremal, incumbent.portfolio(), false, &mut |layout| {
            let end = Packed::new(layout);
            ends.extend((end.differences(origin).count_ones() < cutoff).then_some(end));
            seen += 1;
            if seen < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        let bound = &mut |moves: u32| {
            if complete {
                incumbent
                    .prove_bound(moves.into(), Provenance::search("A* search from every extremal layout"));
            }
        };
        let positions = if complete { MAX_POSITIONS - ends.len() } else { most / GOALS_PER_POSITION };
        match shortest(board, &ends, &exactly(start), Cutoffs { cutoff, positions }, control, bound)? {
            Searched::Shortest(end, back) => {
                let plan = undone(&ends[end].layout(board.len()), &back);
                incumbent.offer(back.len() as i64, plan_solution(start, plan));
                bound(back.len() as u32);
            }
            Searched::AtLeast(u32::MAX) if complete => {
                let provenance = Provenance::search("A* search from every extremal layout");
                incumbent.prove_infeasible("no moves lead from the start to such a layout", provenance);
            }
            Searched::AtLeast(moves) => bound(moves),
        }
        Ok(complete)
    }
}

fn counts_independent(task: Task) -> bool {
    matches!(task, Task::MinIndependent | Task::MaxIndependent)
}
