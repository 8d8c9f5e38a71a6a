//! What a proof knows, and the rules of cutting planes that make more of it.

use std::ops::Deref;
use std::rc::Rc;

use trefoil_model::Lit;

use crate::Inequality;

/// How a step refers to a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Id {
    /// By its number in the model, from 1.
    Stated(u32),
    /// By its place among the derived ones. It is written as the distance back, so that steps can be moved.
    Derived(u64),
    /// By a label: one of the inequalities that a case assumes.
    Given(u32),
    /// By a label: one of the cuts that a case needs, whose numbers in the model are not known until the end.
    Cut(u32),
}

/// An inequality that is stated or derived. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Fact {
    pub(crate) id: Id,
    inequality: Rc<Inequality>,
}

impl Fact {
    pub(crate) fn new(id: Id, inequality: Inequality) -> Self {
        Self { id, inequality: Rc::new(inequality) }
    }
}

impl Deref for Fact {
    type Target = Inequality;

    fn deref(&self) -> &Inequality {
        &self.inequality
    }
}

/// A new variable that is true just where an inequality holds.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The variable.
    pub lit: Lit,
    /// If it is true, the inequality holds. Its negation has the degree as its weight here.
    pub forward: Fact,
    /// If it is false, the negation holds, likewise.
    pub backward: Fact,
}

impl Definition {
    /// The same, as the definition of the variable's negation.
    #[must_use]
    pub fn negated(&self) -> Self {
        Self { lit: !self.lit, forward: self.backward.clone(), backward: self.forward.clone() }
    }

    /// The half that speaks of this value.
    pub fn half(&self, value: bool) -> &Fact {
        if value { &self.forward } else { &self.backward }
    }
}

/// One word of a step in reverse Polish notation.
#[derive(Clone, Copy)]
pub(crate) enum Op {
    Constraint(Id),
    /// The literal is at least 0.
    Axiom(Lit),
    Add,
    Times(i64),
    Divide(i64),
    Saturate,
}

/// A step by cutting planes, and what it gives.
pub struct Pol {
    pub(crate) ops: Vec<Op>,
    pub(crate) result: Inequality,
}

impl Pol {
    /// A fact as it is.
    pub fn of(fact: &Fact) -> Self {
        Self { ops: vec![Op::Constraint(fact.id)], result: Inequality::clone(fact) }
    }

    /// What the step gives so far.
    pub fn result(&self) -> &Inequality {
        &self.result
    }

    /// Adds a fact so many times.
    #[must_use]
    pub fn plus(self, times: i64, fact: &Fact) -> Self {
        self.plus_all([(times, fact)])
    }

    /// Adds facts, each so many times. Factors of 0 are passed over.
    #[must_use]
    pub fn plus_all<'a>(mut self, parts: impl IntoIterator<Item = (i64, &'a Fact)>) -> Self {
        let (Inequality { mut terms, mut degree }, mut count) = (self.result, 0usize);
        for (times, fact) in parts.into_iter().filter(|part| part.0 > 0) {
            terms.extend(fact.terms.iter().map(|&(weight, lit)| (times * weight, lit)));
            degree += times * fact.degree;
            self.ops.push(Op::Constraint(fact.id));
            self.ops.extend((times > 1).then_some(Op::Times(times)));
            // They are added in a balanced tree, since a checker may copy both sides of each addition.
            count += 1;
            self.ops.extend((0..count.trailing_zeros()).map(|_| Op::Add));
        }
        self.ops.extend((0..count.count_ones()).map(|_| Op::Add));
        Self { result: Inequality::at_least(terms, degree), ..self }
    }

    /// Adds that each of these literals is at least 0, so many times. That weakens a term of the opposite literal.
    #[must_use]
    pub fn plus_axioms(mut self, axioms: impl IntoIterator<Item = (i64, Lit)>) -> Self {
        let Inequality { mut terms, degree } = self.result;
        for (times, lit) in axioms.into_iter().filter(|axiom| axiom.0 > 0) {
            terms.push((times, lit));
            self.ops.push(Op::Axiom(lit));
            self.ops.extend((times > 1).then_some(Op::Times(times)).into_iter().chain([Op::Add]));
        }
        Self { result: Inequality::at_least(terms, degree), ..self }
    }

    /// Multiplies it by a positive number.
    #[must_use]
    pub fn times(self, factor: i64) -> Self {
        self.map((factor > 1).then_some(Op::Times(factor)), |number| number * factor)
    }

    /// Divides it by a positive number, and rounds up.
    #[must_use]
    pub fn divided_by(self, divisor: i64) -> Self {
        self.map((divisor > 1).then_some(Op::Divide(divisor)), |number| -(-number).div_euclid(divisor))
    }

    /// Cuts each weight down to the degree.
    #[must_use]
    pub fn saturated(self) -> Self {
        let degree = self.result.degree;
        self.map((degree > 0).then_some(Op::Saturate), |number| number.min(degree))
    }

    fn map(mut self, op: Option<Op>, change: impl Fn(i64) -> i64) -> Self {
        if let Some(op) = op {
            self.ops.push(op);
            self.result.terms.iter_mut().for_each(|term| term.0 = change(term.0));
            self.result.degree = change(self.result.degree);
        }
        self
    }
}
