//! Lowering any fact to clauses, which are derived from it.

use trefoil_model::Lit;

use crate::{Counter, Fact, Inequality, Pol, ProveError, Prover};

/// A fact with at most so many terms, beside its guards, is lowered by listing its least violations.
const MAX_LISTED: usize = 6;

impl Prover<'_> {
    /// Tells the solver a fact.
    pub fn tell(&mut self, fact: &Fact) -> Result<(), ProveError> {
        if fact.degree <= 0 || self.is_refuted() {
            return Ok(());
        } else if fact.is_clause() {
            return self.tell_clause(fact);
        }
        // A guard is a literal that meets the fact by itself. Without one, the others have to.
        let (guards, terms): (Vec<_>, Vec<_>) =
            fact.terms.iter().copied().partition(|term| term.0 >= fact.degree);
        let guards = Vec::from_iter(guards.into_iter().map(|term| term.1));
        let slack = terms.iter().map(|term| term.0).sum::<i64>() - fact.degree;
        if slack < 0 {
            return self.tell_consequence(&guards, [], fact);
        }
        let (needed, mut terms): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.0 > slack);
        needed.iter().try_for_each(|term| self.tell_consequence(&guards, [term.1], fact))?;
        if terms.len() <= MAX_LISTED {
            return least_violations(&terms, slack)
                .try_for_each(|set| self.tell_consequence(&guards, set, fact));
        }
        let rest = self.derive(Pol::of(fact).plus_axioms(needed.iter().map(|&(weight, lit)| (weight, !lit))));
        let weight = terms[0].0;
        if rest.degree <= 0 {
            Ok(())
        } else if terms.iter().all(|term| term.0 == weight) && rest.degree < slack {
            // It is less work to count the true literals than the false ones.
            let rest = self.derive(Pol::of(&rest).divided_by(weight));
            let counter =
                self.count(&Vec::from_iter(terms.iter().map(|term| term.1)), rest.degree as usize, true)?;
            let reached = counter.definitions().last().map(|level| Pol::of(&rest).plus(1, &level.backward));
            reached.into_iter().try_for_each(|pol| self.tell_sum(pol).map(drop))
        } else {
            terms.sort_by_key(|term| term.0);
            self.limit(
                terms.into_iter().map(|(weight, lit)| Counter::leaf((weight, !lit))).collect(),
                slack,
                &rest,
            )
        }
    }

    /// Tells the solver each of some facts.
    pub fn tell_all<'f>(&mut self, facts: impl IntoIterator<Item = &'f Fact>) -> Result<(), ProveError> {
        facts.into_iter().try_for_each(|fact| self.tell(fact))
    }

    /// Tells the solver what sets the case apart.
    pub fn tell_choices(&mut self) -> Result<(), ProveError> {
        self.choices.clone().iter().try_for_each(|choice| self.tell(choice))
    }

    /// Has the solver derive a small inequality, which follows at once from what it has been told.
    pub fn lemma(&mut self, inequality: Inequality) -> Result<Fact, ProveError> {
        let definition = self.define(inequality);
        self.tell(&definition.backward)?;
        let holds = self.confirm(&[definition.lit], u64::MAX)?.ok_or(ProveError::Satisfiable)?;
        Ok(self.derive(Pol::of(&definition.forward).plus(definition.forward.degree.max(1), &holds)))
    }

    fn tell_consequence(
        &mut self,
        guards: &[Lit],
        lits: impl IntoIterator<Item = Lit>,
        fact: &Fact,
    ) -> Result<(), ProveError> {
        let clause = self.propagate(&Vec::from_iter(guards.iter().copied().chain(lits)), [fact]);
        self.tell_clause(&clause)
    }
}

/// The least sets of terms that weigh more than the slack, so that they cannot all be false.
fn least_violations(terms: &[(i64, Lit)], slack: i64) -> impl Iterator<Item = Vec<Lit>> {
    (0u32..1 << terms.len()).filter_map(move |set| {
        let members = (0..terms.len()).filter(|at| set >> at & 1 == 1).map(|at| terms[at]);
        let sum: i64 = members.clone().map(|term| term.0).sum();
        let is_least = sum > slack && members.clone().all(|term| sum - term.0 <= slack);
        is_least.then(|| members.map(|term| term.1).collect())
    })
}
