//! Improving search: ask for a better solution until there is none.

use trefoil_model::Cardinality;
use trefoil_model::cnf::Totalizer;

use super::oracle::Oracle;
use super::residual::Residual;
use super::solver::Verdict;
use crate::Halt;
use crate::tracker::Tracker;

/// Above this product of total weight and slack, a totalizer in unary is too large.
const MAX_TOTALIZER: i64 = 3_000_000;
/// A totalizer takes a copy of a literal for each unit of its weight, so heavier terms go to a weighted encoding.
const MAX_MEAN_WEIGHT: i64 = 32;

/// Bounds what the cores have left of the objective, which is much less than the objective itself.
#[derive(Default)]
pub(super) struct Improving {
    /// A totalizer of the cost above the bound that held when it was built.
    totalizer: Option<(Totalizer, i64)>,
    /// The best cost that has been excluded by a sum.
    stated: Option<i64>,
}

impl Improving {
    /// Runs until the part is done or the turn or the step is over, or with `only_first`, until there is a solution.
    pub fn run(
        &mut self,
        oracle: &mut Oracle,
        residual: &mut Residual,
        tracker: &mut dyn Tracker,
        only_first: bool,
    ) -> Result<(), Halt> {
        while !tracker.done() {
            match tracker.upper() {
                Some(_) if only_first => break,
                Some(upper) => self.exclude(upper, oracle, residual)?,
                None => {}
            }
            oracle.prefer(tracker.best());
            match oracle.solve_in_turn(&[], tracker)? {
                Verdict::Satisfiable(_) => {}
                Verdict::Unsatisfiable(_) => residual.exhausted(tracker),
                Verdict::Unknown => break,
            }
        }
        oracle.prefer(None);
        Ok(())
    }

    /// Excludes every solution that costs `upper` or more.
    fn exclude(&mut self, upper: i64, oracle: &mut Oracle, residual: &mut Residual) -> Result<(), Halt> {
        let (cnf, slack) = (&mut oracle.cnf, residual.slack(upper));
        let most = slack + residual.lower;
        // Once the cores have halved the slack, a totalizer of what is left is worth building.
        let outdated = self.totalizer.take_if(|(_, base)| 2 * slack < most - *base).is_some();
        if self.stated.replace(upper) == Some(upper) && !outdated {
            return Ok(());
        }
        residual.excluded_from = Some(upper);
        if self.totalizer.is_none() {
            let terms = residual.terms_up_to(slack.max(0), cnf);
            let total: i64 = terms.iter().map(|term| term.0.min(slack + 1)).sum();
            if slack < 1
                || cnf.cardinality != Cardinality::Auto
                || total.saturating_mul(slack) > MAX_TOTALIZER
                || total > MAX_MEAN_WEIGHT * terms.len() as i64
            {
                return Ok(cnf.at_most(&terms, slack)?);
            }
            let copies = terms
                .iter()
                .flat_map(|&(weight, lit)| std::iter::repeat_n(lit, weight.min(slack + 1) as usize));
            self.totalizer = Some((Totalizer::new(copies), residual.lower));
        }
        if let Some((totalizer, base)) = &mut self.totalizer
            && let Some(exceeded) = totalizer.more_than((most - *base).max(0) as usize, cnf)
        {
            cnf.clauses.push([!exceeded]);
        }
        Ok(())
    }
}
