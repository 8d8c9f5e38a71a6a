//! Parity reasoning by cutting planes (Gocht and Nordström, AAAI 2021).

use trefoil_model::Lit;

use crate::{Fact, Inequality, Pol, ProveError, Prover, unit};

/// An XOR of more variables is cut into pieces before it becomes clauses.
const MAX_WIDTH: usize = 5;

/// An equation in whole numbers, as its two halves. Modulo 2 it is an XOR of the variables whose weights are odd.
#[derive(Clone)]
pub struct Parity(pub [Fact; 2]);

impl Parity {
    /// The XOR's variables.
    pub fn variables(&self) -> Vec<Lit> {
        self.odd().map(|lit| Lit::new(lit.index(), true)).collect()
    }

    /// Whether an odd number of those are true.
    pub fn is_odd(&self) -> bool {
        (self.0[0].degree + self.odd().filter(|lit| !lit.is_positive()).count() as i64) % 2 != 0
    }

    fn odd(&self) -> impl Iterator<Item = Lit> {
        self.0[0].terms.iter().filter(|term| term.0 % 2 == 1).map(|term| term.1)
    }

    /// The XOR's clauses, each as the variables that it rules out being true together, and as its literals.
    pub fn clauses(&self) -> impl Iterator<Item = (u32, Vec<Lit>)> + use<> {
        let (variables, is_odd) = (self.variables(), self.is_odd());
        let wrong = (0u32..1 << variables.len()).filter(move |set| (set.count_ones() % 2 == 1) != is_odd);
        wrong.map(move |set| {
            (set, (0..).zip(&variables).map(|(at, lit)| lit.is(set >> at & 1 == 0)).collect())
        })
    }
}

impl Prover<'_> {
    /// The sum of some equations.
    pub fn add_parities<'p>(
        &mut self,
        first: &Parity,
        others: impl Iterator<Item = &'p Parity> + Clone,
    ) -> Parity {
        Parity([0, 1].map(|half| {
            self.derive(Pol::of(&first.0[half]).plus_all(others.clone().map(|own| (1, &own.0[half]))))
        }))
    }

    /// One of an XOR's clauses. With its literals added, one half has only even weights and an odd degree, so rounding gains 1.
    pub fn parity_clause(&mut self, Parity([first, second]): &Parity, clause: &[Lit]) -> Fact {
        self.derive(
            Pol::of(first).plus_axioms(unit(clause.iter().copied())).divided_by(2).times(2).plus(1, second),
        )
    }

    /// Tells the solver an XOR.
    pub fn tell_parity(&mut self, parity: &Parity) -> Result<(), ProveError> {
        let (mut variables, mut adders, mut next) = (parity.variables(), Vec::new(), 0);
        while let Some(&inputs) =
            variables[next..].first_chunk().filter(|_| variables.len() - next > MAX_WIDTH)
        {
            let (sum, adder) = self.full_adder(inputs);
            self.tell_short_parity(&adder)?;
            variables.push(sum);
            adders.push(adder);
            next += inputs.len();
        }
        let rest = if adders.is_empty() { parity.clone() } else { self.add_parities(parity, adders.iter()) };
        self.tell_short_parity(&rest)
    }

    fn tell_short_parity(&mut self, parity: &Parity) -> Result<(), ProveError> {
        parity.clauses().try_for_each(|(_, lits)| {
            let clause = self.parity_clause(parity, &lits);
            self.tell_clause(&clause)
        })
    }

    /// The XOR of three literals, and the equation that they add up to it and twice a carry.
    fn full_adder(&mut self, inputs: [Lit; 3]) -> (Lit, Parity) {
        let carry = self.define(Inequality::at_least(unit(inputs), 2));
        let sum = self.define(Inequality::at_least(unit(inputs).chain([(-2, carry.lit)]), 1));
        let half = |value| self.derive(Pol::of(sum.half(value)).plus(2, carry.half(value)).divided_by(3));
        (sum.lit, Parity([true, false].map(half)))
    }
}
