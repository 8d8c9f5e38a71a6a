//! One sweep from the start, and a way to the layouts that it reaches last.

use num_bigint::BigUint;
use trefoil_answer::require;
use trefoil_control::Control;
use trefoil_engine::{Incumbent, Provenance, SolveError, Visit};

use super::most_work::descent::post_widest_gap;
use super::packed::{Wide, Wiring};
use super::pair::{Pair, played};
use super::plan::Planner;
use super::sweep::Sweep;
use crate::rules::{Board, Dir, Solution, Turn};

/// The layouts of a level are all listed once no more than this many are unreached.
pub const LISTED: u64 = 100_000;
/// The positions that A* may store to find the way to a layout that is not one of the farthest.
const PASSING_POSITIONS: usize = 2_000;

/// What a whole sweep has found.
pub struct Distances {
    /// The layouts by distance.
    pub histogram: Vec<u64>,
    /// The farthest layouts; only some of them if there are very many.
    farthest: Vec<Wide>,
}

impl Distances {
    /// Sweeps from `start`. On the way, `incumbent` is offered a layout at each distance that one is found for.
    pub fn new(
        board: &Board,
        start: &[Dir],
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<Self, SolveError> {
        let control = incumbent.control();
        let mut sweep = Sweep::new(board, start, control)?;
        let mut found = Self { histogram: vec![1], farthest: vec![Wide::new(start)] };
        let (wiring, mut way) = (Wiring::new(board), Vec::new());
        incumbent.offer(0, found.solution(start, Vec::new()));
        post_widest_gap(board, incumbent);

        loop {
            // A neighbour that is not reached yet, of a layout at the full distance, is one move farther.
            let tip = Wide::new(&played(start, &way));
            let onward = wiring.moves(tip).find(|&(_, next)| !sweep.has_reached(sweep.locate(next)));
            way.extend(onward.map(|(peg, next)| Turn { peg, to: next.dir(peg) }));
            // Where some layouts are never reached, any level may be the last.
            let keep =
                if sweep.unreached() <= LISTED || !board.is_reconfigurable() { LISTED as usize } else { 1 };
            let Some(level) = sweep.advance(keep, control)? else { return Ok(found) };
            found.histogram.push(level.count);
            found.farthest = level.layouts;
            if way.len() < found.distance() {
                let goal = found.farthest[0].layout(board.len());
                let planner =
                    Planner::searched(Pair { board, start, goal: &goal }, PASSING_POSITIONS, control)?;
                if planner.moves() as usize == found.distance() {
                    way = planner.plan();
                }
            }
            // The last level is left to the caller, whose offer has to be the one that stays.
            if way.len() == found.distance() && sweep.unreached() > 0 {
                incumbent.offer(way.len() as i64, found.solution(start, way.clone()));
            }
        }
    }

    pub fn distance(&self) -> usize {
        self.histogram.len() - 1
    }

    /// The answer that goes to one of the farthest layouts.
    fn reach(
        &self,
        board: &Board,
        start: &[Dir],
        end: Wide,
        control: &Control,
    ) -> Result<Solution, SolveError> {
        let moves = Planner::shortest(Pair { board, start, goal: &end.layout(board.len()) }, control)?;
        require!(
            moves.len() == self.distance(),
            "two methods disagree: the sweep puts a layout {} moves away, and A* search {}",
            self.distance(),
            moves.len()
        );
        Ok(self.solution(start, moves))
    }

    /// Posts the answer.
    pub fn post(
        &self,
        board: &Board,
        start: &[Dir],
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<(), SolveError> {
        let distance = self.distance() as i64;
        let provenance = Provenance::search("a breadth-first sweep over every layout");
        // The bound stands even if there is no time to find the way. It must not settle a start's partial histogram.
        if incumbent.is_improved_by(distance) {
            incumbent.prove_bound(distance, provenance.clone());
        }
        incumbent.prove_optimal(
            distance,
            self.reach(board, start, self.farthest[0], incumbent.control())?,
            provenance,
        );
        Ok(())
    }

    /// Visits an answer for each of the farthest layouts. Returns whether it visited them all.
    pub fn list(
        &self,
        board: &Board,
        start: &[Dir],
        control: &Control,
        visit: Visit<'_, Solution>,
    ) -> Result<bool, SolveError> {
        for &end in &self.farthest {
            if visit(self.reach(board, start, end, control)?).is_break() {
                return Ok(false);
            }
        }
        Ok(self.histogram.last() == Some(&(self.farthest.len() as u64)))
    }

    fn solution(&self, start: &[Dir], moves: Vec<Turn>) -> Solution {
        let histogram = self.histogram.iter().copied().map(BigUint::from).collect();
        Solution::Farthest { layout: played(start, &moves), moves, histogram }
    }
}
