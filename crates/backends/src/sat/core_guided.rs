//! Core-guided search: assume that nothing costs anything, and relax each reason why not.

use rustc_hash::FxHashSet;
use trefoil_model::Lit;

use super::oracle::Oracle;
use super::residual::Residual;
use super::solver::Verdict;
use crate::Halt;
use crate::tracker::Tracker;

/// Conflicts allowed for each attempt to drop a literal from a core.
const MINIMISE_BUDGET: u64 = 100;
/// And decisions. An attempt that fails would otherwise go on to set every variable of a large model.
const MINIMISE_DECISIONS: u16 = 50;
/// Minimising stops once this many literals of a core have proven necessary.
const MINIMISE_FAILURES: usize = 24;
/// Conflicts allowed for each attempt to show that more of a core must be true.
const EXHAUST_BUDGET: u64 = 500;

/// Stratified by weight. Cores are collected while they are disjoint, and only then counted.
#[derive(Default)]
pub(super) struct CoreGuided {
    /// Only softs of this weight or more are assumed.
    stratum: Option<i64>,
    /// The cores that have no totalizer yet. A turn does not end until there are none.
    uncounted: Vec<usize>,
}

impl CoreGuided {
    /// Runs until the part is done or the turn or the step is over.
    pub fn run(
        &mut self,
        oracle: &mut Oracle,
        residual: &mut Residual,
        tracker: &mut dyn Tracker,
    ) -> Result<(), Halt> {
        let heaviest = |residual: &Residual, below: i64| {
            residual.softs.iter().map(|soft| soft.weight).filter(|&weight| weight < below).max().unwrap_or(0)
        };
        let uncounted = &mut self.uncounted;
        while !tracker.done() && !oracle.step_is_over() {
            if let Some(upper) = tracker.upper() {
                residual.harden(upper, &mut oracle.cnf);
            }
            let stratum = *self.stratum.get_or_insert_with(|| heaviest(residual, i64::MAX) / 2 + 1);
            let assumed = residual.softs.iter().filter(|soft| soft.weight >= stratum);
            let assumptions: Vec<Lit> = assumed.map(|soft| !soft.lit).collect();
            // Until the cores are counted, a solution would cost too much to be worth its rounds of cuts.
            let verdict = match uncounted.is_empty() {
                true => oracle.solve_in_turn(&assumptions, tracker)?,
                false => oracle.solve_relaxed(&assumptions, Some(EXHAUST_BUDGET * 4))?,
            };
            match verdict {
                Verdict::Unsatisfiable(core) => {
                    let core: FxHashSet<Lit> = minimise(oracle, core)?.into_iter().collect();
                    let in_core = |&soft: &usize| {
                        residual.softs[soft].weight > 0 && core.contains(&!residual.softs[soft].lit)
                    };
                    let members: Vec<usize> = (0..residual.softs.len()).filter(in_core).collect();
                    if members.is_empty() {
                        residual.exhausted(tracker);
                    } else {
                        uncounted.push(residual.relax(&members, &mut oracle.cnf, tracker));
                    }
                }
                _ if !uncounted.is_empty() => {
                    uncounted.drain(..).try_for_each(|core| exhaust(oracle, residual, tracker, core))?
                }
                Verdict::Satisfiable(_) => self.stratum = Some(heaviest(residual, stratum) / 2 + 1),
                Verdict::Unknown => break,
            }
        }
        Ok(())
    }
}

/// Drops the literals that a short search shows the core can do without.
fn minimise(oracle: &mut Oracle, mut core: Vec<Lit>) -> Result<Vec<Lit>, Halt> {
    let mut kept = 0;
    while oracle.resumes() && core.len() > 2 && kept < core.len().min(MINIMISE_FAILURES) {
        let dropped = core.remove(kept);
        if let Some(smaller) = oracle.refute_quickly(&core, MINIMISE_BUDGET, MINIMISE_DECISIONS)? {
            core = smaller;
            kept = kept.min(core.len());
        } else {
            core.insert(kept, dropped);
            kept += 1;
        }
    }
    Ok(core)
}

/// Starts counting a core, and relaxes each step of the count that a short search shows unavoidable.
fn exhaust(
    oracle: &mut Oracle,
    residual: &mut Residual,
    tracker: &mut dyn Tracker,
    core: usize,
) -> Result<(), Halt> {
    let mut step = residual.next_step(core, &mut oracle.cnf);
    while let Some(soft) = step.filter(|_| oracle.resumes() && !tracker.done()) {
        if !matches!(
            oracle.solve_relaxed(&[!residual.softs[soft].lit], Some(EXHAUST_BUDGET))?,
            Verdict::Unsatisfiable(_)
        ) {
            break;
        }
        residual.relax(&[soft], &mut oracle.cnf, tracker);
        step = Some(soft + 1).filter(|&next| next < residual.softs.len());
    }
    Ok(())
}
