//! Core-guided, lower-bounding and improving search in turns, on one incremental solver.

use std::rc::Rc;

use trefoil_answer::{Effort, ModelSize};
use trefoil_model::Model;

use super::core_guided::CoreGuided;
use super::improving::Improving;
use super::oracle::Oracle;
use super::probing::Probing;
use super::residual::Residual;
use super::solver::{CutLog, Start, Started, Verdict};
use crate::driver::{Block, Optimiser};
use crate::settings::Settings;
use crate::tracker::Tracker;
use crate::{Halt, Strategy};

/// Conflicts allowed for completing a warm start.
const HINT_BUDGET: u64 = 2_000;
/// Conflicts in the first turn of each strategy; every later turn is twice the one before.
const FIRST_TURN: u64 = 4_000;

/// Loads a part into the solver that `start` gives.
pub(crate) fn load(
    part: Rc<Model>,
    settings: &Settings,
    start: impl FnOnce(Start<'_>) -> Started,
) -> Result<Box<dyn Optimiser>, Halt> {
    let mut oracle = Oracle::new(Rc::clone(&part), settings, CutLog::default(), start)?;
    Ok(Box::new(SatOptimiser {
        residual: match part.relaxation() {
            Some(relaxation) => Residual::relaxed(relaxation, &mut oracle.cnf),
            None => Residual::new(&part),
        },
        oracle,
        strategy: settings.strategy,
        cores: CoreGuided::default(),
        improving: Improving::default(),
        probing: Probing::default(),
        turn: Turn::Hint,
        turn_length: FIRST_TURN,
    }))
}

#[derive(Clone, Copy)]
enum Turn {
    Hint,
    Cores,
    Probing,
    Improving,
}

struct SatOptimiser {
    oracle: Oracle,
    residual: Residual,
    strategy: Strategy,
    cores: CoreGuided,
    improving: Improving,
    probing: Probing,
    turn: Turn,
    turn_length: u64,
}

impl SatOptimiser {
    /// Offers the tracker, if there is one, the completion of the warm start.
    fn complete_hint(&mut self, tracker: Option<&mut dyn Tracker>) -> Result<Verdict, Halt> {
        let model = Rc::clone(&self.oracle.model);
        if model.hinted().is_empty() {
            return Ok(Verdict::Unknown);
        }
        self.oracle.solve(model.hinted(), Some(HINT_BUDGET), tracker)
    }
}

impl Optimiser for SatOptimiser {
    fn optimise(&mut self, effort: Option<u64>, tracker: &mut dyn Tracker) -> Result<(), Halt> {
        let only_cores = self.strategy == Strategy::CoreGuided;
        self.oracle.start_step(effort);
        while !tracker.done() && !self.oracle.step_is_over() {
            let (oracle, residual) = (&mut self.oracle, &mut self.residual);
            match self.turn {
                Turn::Hint => _ = self.complete_hint(Some(tracker))?,
                Turn::Cores | Turn::Probing if self.strategy == Strategy::Improving => {}
                Turn::Probing if oracle.model.relaxation().is_none() => {}
                Turn::Probing => self.probing.run(oracle, residual, tracker)?,
                Turn::Cores => self.cores.run(oracle, residual, tracker)?,
                // Cores alone may give no solution until the very end, and a limit should not find us with none.
                Turn::Improving if only_cores && tracker.upper().is_some() => {}
                Turn::Improving => self.improving.run(oracle, residual, tracker, only_cores)?,
            }
            (self.turn, self.turn_length) = match self.turn {
                Turn::Hint => (Turn::Cores, self.turn_length),
                _ if self.oracle.step_is_over() => break,
                Turn::Cores => (Turn::Probing, self.turn_length),
                Turn::Probing => (Turn::Improving, self.turn_length),
                Turn::Improving => (Turn::Cores, self.turn_length.saturating_mul(2)),
            };
            self.oracle.start_turn(self.turn_length);
        }
        Ok(())
    }

    fn enumerate(&mut self, effort: Option<u64>, block: Block<'_>) -> Result<(), Halt> {
        if let Verdict::Satisfiable(assignment) = self.complete_hint(None)? {
            self.oracle.cnf.clauses.push(block(&assignment)?);
            self.oracle.prefer(Some(&assignment));
        }
        loop {
            match self.oracle.solve(&[], effort, None)? {
                Verdict::Satisfiable(assignment) => self.oracle.cnf.clauses.push(block(&assignment)?),
                Verdict::Unsatisfiable(_) => return Ok(()),
                Verdict::Unknown => return Err(Halt::Stopped),
            }
        }
    }

    fn lowered(&self) -> ModelSize {
        self.oracle.lowered
    }

    fn effort(&self) -> Effort {
        Effort {
            conflicts: self.oracle.conflicts(),
            nodes: None,
            cuts: (!self.oracle.model.graphs().is_empty()).then(|| self.oracle.cuts.count.get()),
            cores: (self.strategy != Strategy::Improving).then(|| self.residual.cores() as u64),
        }
    }
}
