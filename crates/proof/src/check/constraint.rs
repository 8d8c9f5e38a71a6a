//! The checker's arithmetic, in which no overflow goes unnoticed.

use trefoil_model::Lit;

use super::fault::Checked;

/// The weights of the true literals add up to at least the degree. Weights are positive, but until it is
/// [normalised](Self::normalise) a variable can have several terms.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Row {
    pub terms: Vec<(i64, Lit)>,
    pub degree: i64,
}

fn exact(result: Option<i64>) -> Checked<i64> {
    result.ok_or_else(|| "a number is too large; the limit is 2^63".into())
}

impl Row {
    /// Adds a term of either sign.
    pub fn push(&mut self, weight: i64, lit: Lit) -> Checked<()> {
        if weight < 0 {
            self.degree = exact(self.degree.checked_sub(weight))?;
        }
        self.terms.push((exact(weight.checked_abs())?, lit.is(weight >= 0)));
        Ok(())
    }

    pub fn raise(&mut self, by: i64) -> Checked<()> {
        self.degree = exact(self.degree.checked_add(by))?;
        Ok(())
    }

    pub fn add(&mut self, mut other: Self) -> Checked<()> {
        if other.terms.len() > self.terms.len() {
            std::mem::swap(&mut self.terms, &mut other.terms);
        }
        self.terms.append(&mut other.terms);
        self.raise(other.degree)
    }

    pub fn multiply(&mut self, factor: i64) -> Checked<()> {
        self.numbers()
            .try_for_each(|number| exact(number.checked_mul(factor)).map(|product| *number = product))
    }

    /// It must be normalised, and the divisor positive.
    pub fn divide(&mut self, divisor: i64) {
        self.numbers()
            .for_each(|number| *number = number.div_euclid(divisor) + i64::from(*number % divisor != 0));
    }

    /// It must be normalised.
    pub fn saturate(&mut self) {
        let degree = self.degree.max(0);
        self.terms.iter_mut().for_each(|term| term.0 = term.0.min(degree));
        self.terms.retain(|term| term.0 > 0);
    }

    /// Leaves one term for each variable. `weights` has a zero for each literal, and is left so if this succeeds.
    pub fn normalise(&mut self, weights: &mut [i64]) -> Checked<()> {
        for &(weight, lit) in &self.terms {
            weights[lit.code()] = exact(weights[lit.code()].checked_add(weight))?;
        }
        let mut kept = 0;
        for at in 0..self.terms.len() {
            let lit = self.terms[at].1;
            let [own, opposite] = [lit, !lit].map(|lit| std::mem::take(&mut weights[lit.code()]));
            self.degree = exact(self.degree.checked_sub(own.min(opposite)))?;
            if own != opposite {
                self.terms[kept] = ((own - opposite).abs(), lit.is(own > opposite));
                kept += 1;
            }
        }
        self.terms.truncate(kept);
        Ok(())
    }

    pub fn negated(&self) -> Checked<Self> {
        let terms = self.terms.iter().map(|&(weight, lit)| (weight, !lit)).collect();
        Ok(Self { terms, degree: exact((self.slack(|_| false) + 1).try_into().ok())? })
    }

    /// How much more than the degree the literals can add up to, without those that are false.
    pub fn slack(&self, is_false: impl Fn(Lit) -> bool) -> i128 {
        let open = self.terms.iter().filter(|term| !is_false(term.1));
        open.map(|term| i128::from(term.0)).sum::<i128>() - i128::from(self.degree)
    }

    /// Whether two normalised rows are the same, in whatever order.
    pub fn equals(mut self, mut other: Self) -> bool {
        [&mut self, &mut other].into_iter().for_each(|row| row.terms.sort_unstable_by_key(|term| term.1));
        self == other
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut i64> {
        self.terms.iter_mut().map(|term| &mut term.0).chain([&mut self.degree])
    }
}
