//! The search for a contradiction: core-guided, with each core and its counter added to the inequality that is to fail
//! (Berg, Bogaerts, Nordström, Oertel and Vandesande, CADE 2023).

use std::collections::BTreeMap;

use trefoil_model::{Assignment, Lit};

use crate::prover::Verdict;
use crate::{Fact, Pol, ProveError, Prover};

/// The conflicts of each attempt to drop a literal from a core.
const MINIMISE_BUDGET: u64 = 100;
/// Minimising stops once this many literals of a core have proven necessary.
const MINIMISE_FAILURES: usize = 24;

/// Gives the solver facts that an assignment breaks, and says whether there were any.
type Separate<'s> = dyn FnMut(&mut Prover<'_>, &Assignment) -> Result<bool, ProveError> + 's;

/// A search for a contradiction among the facts that the solver has been told, and some that it is told on demand.
pub struct Search<'s> {
    /// Facts that are told once an assignment breaks them.
    pub lazy: Vec<Fact>,
    /// For the rules that have too many constraints to list.
    pub separate: Box<Separate<'s>>,
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self { lazy: Vec::new(), separate: Box::new(|_, _| Ok(false)) }
    }
}

impl Search<'_> {
    /// Has the solver find the contradiction.
    pub fn refute(&mut self, prover: &mut Prover<'_>) -> Result<(), ProveError> {
        loop {
            match self.solve(prover, &[], u64::MAX)? {
                Verdict::Refuted => return Ok(()),
                Verdict::Satisfiable(_) => return Err(ProveError::Satisfiable),
                Verdict::Core(_) | Verdict::Unknown => {}
            }
        }
    }

    /// Shows that a *budget* cannot be kept: a fact that lets few of its literals be false. Each core is a reason why
    /// some are. If one takes more than `patience` conflicts, the solver is told what is left of the budget.
    pub fn exceed(
        &mut self,
        prover: &mut Prover<'_>,
        mut budget: Fact,
        patience: u64,
    ) -> Result<(), ProveError> {
        prover.say("Each core is added to the budget, with a counter of its true literals.");
        while budget.slack() >= 0 && !prover.is_refuted() {
            let cores = self.disjoint_cores(prover, &budget, patience)?;
            if cores.is_empty() {
                break;
            }
            let slack = budget.slack() - cores.iter().map(|core| core.0).sum::<i64>();
            let mut counted = Vec::new();
            for (weight, core) in cores {
                counted.push((
                    weight,
                    if slack < 0 { core } else { count(prover, core, (slack / weight) as usize)? },
                ));
            }
            budget = prover
                .derive(Pol::of(&budget).plus_all(counted.iter().map(|(weight, fact)| (*weight, fact))));
        }
        prover.tell(&budget)?;
        self.refute(prover)
    }

    /// Cores with their weights, which together take no literal for more than it weighs in the budget.
    fn disjoint_cores(
        &mut self,
        prover: &mut Prover<'_>,
        budget: &Fact,
        patience: u64,
    ) -> Result<Vec<(i64, Fact)>, ProveError> {
        let mut weights = BTreeMap::from_iter(budget.terms.iter().map(|&(weight, lit)| (lit, weight)));
        let (mut cores, mut slack) = (Vec::new(), budget.slack());
        for (&lit, _) in weights.iter().filter(|&(_, &weight)| weight > slack) {
            let hardened = prover.propagate(&[lit], [budget]);
            prover.tell(&hardened)?;
        }
        while slack >= 0 {
            let assumptions = Vec::from_iter(weights.iter().filter(|own| *own.1 > 0).map(|own| *own.0));
            // Until the cores are counted, a solution would cost too much to be worth its rounds of cuts.
            let verdict = match cores.is_empty() {
                true => self.solve(prover, &assumptions, patience)?,
                false => prover.solve(&assumptions, patience.min(20 * MINIMISE_BUDGET))?,
            };
            let Verdict::Core(core) = verdict else { break };
            let core = minimise(prover, core)?;
            let weight = core.lits().filter_map(|lit| weights.get(&!lit).copied()).min().unwrap_or(1);
            core.lits().for_each(|lit| _ = weights.entry(!lit).and_modify(|own| *own -= weight));
            prover.tell(&core)?;
            cores.push((weight, core));
            slack -= weight;
        }
        Ok(cores)
    }

    fn solve(
        &mut self,
        prover: &mut Prover<'_>,
        assumptions: &[Lit],
        conflicts: u64,
    ) -> Result<Verdict, ProveError> {
        loop {
            let verdict = prover.solve(assumptions, conflicts)?;
            let Verdict::Satisfiable(assignment) = &verdict else { return Ok(verdict) };
            if !(self.separate)(prover, assignment)? {
                let broken = Vec::from_iter(self.lazy.extract_if(.., |fact| !fact.holds(assignment)));
                if broken.is_empty() {
                    return Ok(verdict);
                }
                prover.tell_all(&broken)?;
            }
        }
    }
}

/// Drops the literals that a short search shows the core can do without.
fn minimise(prover: &mut Prover<'_>, mut core: Fact) -> Result<Fact, ProveError> {
    let mut kept = 0;
    while core.terms.len() > 2 && kept < core.terms.len().min(MINIMISE_FAILURES) {
        let others = core.lits().enumerate().filter(|&(at, _)| at != kept).map(|(_, lit)| !lit);
        match prover.solve(&Vec::from_iter(others), MINIMISE_BUDGET)? {
            Verdict::Core(smaller) => core = smaller,
            _ => kept += 1,
        }
    }
    Ok(core)
}

/// The fact that a core has one true literal, and one more for each true level of a new counter, which has `more` levels at
/// most. Any further level would exceed the budget.
fn count(prover: &mut Prover<'_>, core: Fact, more: usize) -> Result<Fact, ProveError> {
    if core.terms.len() == 1 {
        return Ok(core);
    }
    let counter = prover.count(&Vec::from_iter(core.lits()), more + 2, false)?;
    Ok(prover.unary(&core, counter.definitions().skip(1)))
}
