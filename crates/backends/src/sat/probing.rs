//! Lower-bounding search: ask for a solution that costs no more than the bound, and raise the bound if there is none.
//!
//! A linear relaxation leaves many softs of small and unlike weights, whose cores each raise the bound by very little.
//! This counts them all at once, in coarse units.

use trefoil_model::Lit;
use trefoil_model::cnf::{Cnf, Totalizer};

use super::oracle::Oracle;
use super::residual::Residual;
use super::solver::Verdict;
use crate::Halt;
use crate::tracker::Tracker;

/// How many units the slack is cut into. Weights are rounded down to whole units, so no solution is lost. Where that
/// lets a costlier one through, the next number is taken.
const RESOLUTIONS: [i64; 4] = [3, 6, 12, 24];

#[derive(Default)]
pub(super) struct Probing {
    probe: Option<Probe>,
    /// How many resolutions have proven too coarse.
    failures: usize,
}

/// Assumptions that every solution of cost `target` meets.
struct Probe {
    target: i64,
    assumptions: Vec<Lit>,
}

impl Probing {
    /// Runs until the part is done or the turn or the step is over.
    pub fn run(
        &mut self,
        oracle: &mut Oracle,
        residual: &mut Residual,
        tracker: &mut dyn Tracker,
    ) -> Result<(), Halt> {
        while !tracker.done()
            && let Some(&units) = RESOLUTIONS.get(self.failures)
        {
            let target = tracker.lower();
            self.probe.take_if(|probe| probe.target != target);
            let probe =
                self.probe.get_or_insert_with(|| Probe::new(target, units, residual, &mut oracle.cnf));
            match oracle.solve_in_turn(&probe.assumptions, tracker)? {
                Verdict::Satisfiable(_) => (self.probe, self.failures) = (None, self.failures + 1),
                Verdict::Unsatisfiable(_) => tracker.raise(target + 1),
                Verdict::Unknown => break,
            }
        }
        Ok(())
    }
}

impl Probe {
    fn new(target: i64, units: i64, residual: &mut Residual, cnf: &mut Cnf) -> Self {
        let slack = residual.slack(target + 1).max(0);
        let unit = slack / units + 1;
        let (heavy, light): (Vec<_>, Vec<_>) =
            residual.terms_up_to(slack, cnf).into_iter().partition(|&(weight, _)| weight > slack);
        let copies =
            light.iter().flat_map(|&(weight, lit)| std::iter::repeat_n(lit, (weight / unit) as usize));
        let exceeded = Totalizer::new(copies).more_than((slack / unit) as usize, cnf);
        Self {
            target,
            assumptions: heavy.iter().map(|term| term.1).chain(exceeded).map(|lit| !lit).collect(),
        }
    }
}
