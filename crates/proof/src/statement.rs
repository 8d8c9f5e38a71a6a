//! A puzzle's rules as pseudo-Boolean constraints, with words for whoever compares the two.

use std::fmt::Display;

use trefoil_model::{Assignment, Lit};

use crate::fact::Id;
use crate::{Fact, Inequality, ProveError};

/// The most terms of a statement, which then takes some hundred megabytes as a file.
const MAX_TERMS: u128 = 10_000_000;

/// Each literal with the weight 1.
pub fn unit(lits: impl IntoIterator<Item = Lit>) -> impl Iterator<Item = (i64, Lit)> {
    lits.into_iter().map(|lit| (1, lit))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    AtLeast,
    AtMost,
    Exactly,
}

/// A constraint as a reader sees it.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub(crate) terms: Vec<(i64, Lit)>,
    pub(crate) relation: Relation,
    pub(crate) limit: i64,
}

impl Constraint {
    /// The weights of the true literals add up to `limit` or more.
    pub fn at_least(terms: impl IntoIterator<Item = (i64, Lit)>, limit: i64) -> Self {
        Self { terms: terms.into_iter().collect(), relation: Relation::AtLeast, limit }
    }

    /// They add up to `limit` or less.
    pub fn at_most(terms: impl IntoIterator<Item = (i64, Lit)>, limit: i64) -> Self {
        Self { relation: Relation::AtMost, ..Self::at_least(terms, limit) }
    }

    /// Its normal form. That of an equation is its first half.
    pub(crate) fn inequality(&self) -> Inequality {
        let terms = self.terms.iter().copied();
        match self.relation {
            Relation::AtMost => Inequality::at_most(terms, self.limit),
            Relation::AtLeast | Relation::Exactly => Inequality::at_least(terms, self.limit),
        }
    }
}

/// One of the many constraints of a rule, which is stated only if a proof needs it.
#[derive(Clone, Debug)]
pub struct Cut {
    /// What a reader needs to see that the rule gives it.
    pub words: String,
    /// The constraint.
    pub constraint: Constraint,
}

/// The rule of a statement that has too many constraints to list, if it has one.
pub trait Cuts {
    /// The cut that has this name, if the rule gives one.
    fn cut(&self, _name: &[u32]) -> Option<Cut> {
        None
    }

    /// The same, or a refusal.
    fn require_cut(&self, name: &[u32]) -> Result<Cut, ProveError> {
        self.cut(name)
            .ok_or_else(|| ProveError::Refused("one of the cuts does not follow from the rules".into()))
    }
}

/// What is to be as small or as large as it can: a constant, and the weights of the true literals.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    /// The terms and the constant of the cost, which is the value or its negation.
    pub terms: Vec<(i64, Lit)>,
    pub constant: i64,
    pub is_negated: bool,
}

impl Objective {
    pub fn cost_of(&self, value: i64) -> i64 {
        if self.is_negated { -value } else { value }
    }

    /// The value is better than this one.
    pub fn better_than(&self, value: i64) -> Inequality {
        Inequality::at_most(self.terms.iter().copied(), self.cost_of(value) - self.constant - 1)
    }
}

/// A puzzle stated as plainly as it can be. Every solution of the puzzle must give one of these constraints that is as good.
#[derive(Debug, Default)]
pub struct Statement {
    pub(crate) legend: Vec<String>,
    pub(crate) names: Vec<Box<str>>,
    /// Each variable's value in the answer's solution.
    pub(crate) values: Assignment,
    pub(crate) constraints: Vec<Constraint>,
    /// The words that stand before the constraint at a place.
    pub(crate) rules: Vec<(usize, String)>,
    /// The constraints in normal form, with two for an equation, as proofs count them.
    pub(crate) facts: Vec<Fact>,
    pub(crate) objective: Option<Objective>,
    /// The words that stand before the cuts.
    pub(crate) lazy_rule: String,
}

impl Statement {
    /// An empty statement, below the question that it asks. `terms` is about how many it will have.
    pub fn new(question: impl Display, terms: u128) -> Result<Self, ProveError> {
        if terms > MAX_TERMS {
            return Err(ProveError::Refused(format!(
                "its plain model would have about {terms} terms; the limit is {MAX_TERMS}"
            )));
        }
        trefoil_control::ensure_memory("the plain model", 128 * terms)?;
        Ok(Self { legend: vec![question.to_string(), String::new()], ..Self::default() })
    }

    /// Adds a line to the legend: what the variables whose names have this pattern mean.
    pub fn explain(&mut self, pattern: impl Display, meaning: impl Display) {
        self.legend.push(format!("{pattern}: {meaning}"));
    }

    /// A new variable, with its value in the answer's solution. A name is letters, digits and at least one underscore.
    pub fn var(&mut self, name: impl Display, value: bool) -> Lit {
        let lit = Lit::new(self.names.len(), true);
        self.names.push(name.to_string().into());
        self.values.set(lit.is(value));
        lit
    }

    /// A number from 0 to at least `most`, in binary. Each digit's name ends with what it is worth.
    pub fn number(&mut self, name: impl Display, most: u64, value: u64) -> Vec<(i64, Lit)> {
        let digits = (0..u64::BITS - most.leading_zeros()).map(|place| 1i64 << place);
        digits
            .map(|worth| (worth, self.var(format_args!("{name}_{worth}"), value & worth as u64 != 0)))
            .collect()
    }

    /// A literal's value in the answer's solution.
    pub fn value(&self, lit: Lit) -> bool {
        self.values[lit]
    }

    /// The objective's value in the answer's solution, if there is an objective and that solution meets every constraint.
    pub fn value_of_solution(&self) -> Option<i64> {
        let objective =
            self.objective.as_ref().filter(|_| self.facts.iter().all(|fact| fact.holds(&self.values)))?;
        let cost: i64 = objective.terms.iter().filter(|term| self.values[term.1]).map(|term| term.0).sum();
        Some(objective.cost_of(cost + objective.constant))
    }

    /// Says which rule the next constraints state.
    pub fn rule(&mut self, words: impl Display) {
        self.rules.push((self.constraints.len(), words.to_string()));
    }

    /// Says which rule the [cuts](Cut) state.
    pub fn lazy_rule(&mut self, words: impl Display) {
        self.lazy_rule = words.to_string();
    }

    /// At least one of the literals is true.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Fact {
        self.at_least(unit(lits), 1)
    }

    /// The weights of the true literals add up to `limit` or more.
    pub fn at_least(&mut self, terms: impl IntoIterator<Item = (i64, Lit)>, limit: i64) -> Fact {
        self.add(Constraint::at_least(terms, limit))
    }

    /// They add up to `limit` or less.
    pub fn at_most(&mut self, terms: impl IntoIterator<Item = (i64, Lit)>, limit: i64) -> Fact {
        self.add(Constraint::at_most(terms, limit))
    }

    /// They add up to `limit`: to at least that, and to at most that.
    pub fn exactly(&mut self, terms: impl IntoIterator<Item = (i64, Lit)>, limit: i64) -> [Fact; 2] {
        let equation = Constraint { relation: Relation::Exactly, ..Constraint::at_least(terms, limit) };
        let at_most = Inequality::at_most(equation.terms.iter().copied(), limit);
        [self.add(equation), self.number_fact(at_most)]
    }

    /// Asks for the least value.
    pub fn minimize(&mut self, terms: impl IntoIterator<Item = (i64, Lit)>, constant: i64) {
        self.objective = Some(Objective { terms: terms.into_iter().collect(), constant, is_negated: false });
    }

    /// Asks for the greatest value.
    pub fn maximize(&mut self, terms: impl IntoIterator<Item = (i64, Lit)>) {
        let terms = terms.into_iter().map(|(weight, lit)| (-weight, lit)).collect();
        self.objective = Some(Objective { terms, constant: 0, is_negated: true });
    }

    fn add(&mut self, constraint: Constraint) -> Fact {
        let inequality = constraint.inequality();
        self.constraints.push(constraint);
        self.number_fact(inequality)
    }

    fn number_fact(&mut self, inequality: Inequality) -> Fact {
        let fact = Fact::new(Id::Stated(self.facts.len() as u32 + 1), inequality);
        self.facts.push(fact.clone());
        fact
    }
}
