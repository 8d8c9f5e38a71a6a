//! Inequalities in the normal form of cutting planes.

use trefoil_model::{Assignment, Lit, Sum};

/// Positive weights on literals of distinct variables, whose true ones add up to at least the degree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inequality {
    /// The weights and literals, by variable.
    pub terms: Vec<(i64, Lit)>,
    /// What they have to reach.
    pub degree: i64,
}

impl Inequality {
    /// Any weighted literals add up to `least` or more.
    pub fn at_least(terms: impl IntoIterator<Item = (i64, Lit)>, least: i64) -> Self {
        let Sum { terms, constant } = Sum::new(terms, 0);
        Self { terms, degree: least - constant }
    }

    /// They add up to `most` or less.
    pub fn at_most(terms: impl IntoIterator<Item = (i64, Lit)>, most: i64) -> Self {
        Self::at_least(terms.into_iter().map(|(weight, lit)| (-weight, lit)), -most)
    }

    /// One of the literals is true.
    pub fn clause(lits: impl IntoIterator<Item = Lit>) -> Self {
        Self::at_least(lits.into_iter().map(|lit| (1, lit)), 1)
    }

    /// It holds just where this one does not.
    #[must_use]
    pub fn negated(&self) -> Self {
        Self {
            terms: self.terms.iter().map(|&(weight, lit)| (weight, !lit)).collect(),
            degree: self.slack() + 1,
        }
    }

    /// The weight that may be false. If that is negative, this is a contradiction.
    pub fn slack(&self) -> i64 {
        self.terms.iter().map(|term| term.0).sum::<i64>() - self.degree
    }

    /// Whether it says no more than that one of its literals is true.
    pub fn is_clause(&self) -> bool {
        self.degree > 0 && self.terms.iter().all(|term| term.0 >= self.degree)
    }

    /// Whether an assignment meets it.
    pub fn holds(&self, assignment: &Assignment) -> bool {
        self.terms.iter().filter(|term| assignment[term.1]).map(|term| term.0).sum::<i64>() >= self.degree
    }

    /// Its literals.
    pub fn lits(&self) -> impl Iterator<Item = Lit> + Clone + '_ {
        self.terms.iter().map(|term| term.1)
    }
}
