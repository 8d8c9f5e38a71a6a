//! The constraints in normal form, and their meaning.

use crate::{Assignment, Lit};

/// A list of clauses in one array.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clauses {
    lits: Vec<Lit>,
    ends: Vec<usize>,
}

impl Clauses {
    /// Appends a clause.
    pub fn push(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.lits.extend(lits);
        self.ends.push(self.lits.len());
    }

    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The clauses in order.
    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.lits[start..end])
    }
}

/// A constant plus positive weights on literals of distinct variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    /// The weights and literals, by variable.
    pub terms: Vec<(i64, Lit)>,
    /// The value when every literal is false, which is the least.
    pub constant: i64,
}

impl Sum {
    /// Brings any weighted literals into normal form.
    pub fn new(terms: impl IntoIterator<Item = (i64, Lit)>, mut constant: i64) -> Self {
        let mut given: Vec<(i64, Lit)> = terms.into_iter().collect();
        given.sort_by_key(|&(_, lit)| lit.index());
        let mut terms = Vec::with_capacity(given.len());
        for same in given.chunk_by(|a, b| a.1.index() == b.1.index()) {
            let total = |value| {
                same.iter().filter(|(_, lit)| lit.is_positive() == value).map(|term| term.0).sum::<i64>()
            };
            let (if_true, if_false) = (total(true), total(false));
            constant = constant.saturating_add(if_true.min(if_false));
            if if_true != if_false {
                terms.push(((if_true - if_false).abs(), Lit::new(same[0].1.index(), if_true > if_false)));
            }
        }
        Self { terms, constant }
    }

    /// The sum of all the weights.
    pub fn total_weight(&self) -> i64 {
        self.terms.iter().map(|term| term.0).sum()
    }

    /// The value under an assignment.
    pub fn value(&self, assignment: &Assignment) -> i64 {
        self.constant
            .saturating_add(self.terms.iter().filter(|term| assignment[term.1]).map(|term| term.0).sum())
    }
}

/// `low <= sum <= high`, where the sum has no constant and the limits are at most one beyond its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    /// The weighted literals.
    pub sum: Sum,
    /// The least allowed value; 0 if there is no limit.
    pub low: i64,
    /// The greatest allowed value; the total weight if there is no limit.
    pub high: i64,
}

impl Linear {
    /// `low <= sum <= high`.
    pub fn new(mut sum: Sum, low: i64, high: i64) -> Self {
        let (constant, total) = (std::mem::take(&mut sum.constant), sum.total_weight());
        Self {
            sum,
            low: low.saturating_sub(constant).clamp(0, total + 1),
            high: high.saturating_sub(constant).clamp(-1, total),
        }
    }

    /// At least `count` of the literals are true.
    pub fn at_least(lits: impl IntoIterator<Item = Lit>, count: i64) -> Self {
        Self::new(Sum::new(lits.into_iter().map(|lit| (1, lit)), 0), count, i64::MAX)
    }

    /// Whether an assignment meets it.
    pub fn holds(&self, assignment: &Assignment) -> bool {
        (self.low..=self.high).contains(&self.sum.value(assignment))
    }
}

/// An odd or even number of distinct variables is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Xor {
    /// Positive literals, in order.
    pub vars: Vec<Lit>,
    pub odd: bool,
}

impl Xor {
    pub fn new(lits: impl IntoIterator<Item = Lit>, mut odd: bool) -> Self {
        let mut vars: Vec<Lit> = lits
            .into_iter()
            .inspect(|lit| odd ^= !lit.is_positive())
            .map(|lit| Lit::new(lit.index(), true))
            .collect();
        vars.sort_unstable();
        Self {
            vars: vars.chunk_by(Lit::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect(),
            odd,
        }
    }

    pub fn holds(&self, assignment: &Assignment) -> bool {
        self.vars.iter().fold(false, |odd, &lit| odd ^ assignment[lit]) == self.odd
    }
}

/// What to optimise, held as a cost to minimise. Without an objective the cost is 0.
#[derive(Clone, Debug, Default)]
pub struct Objective {
    /// The cost: the value, negated if the value is maximised.
    pub cost: Sum,
    /// Whether the value is maximised.
    pub maximize: bool,
}

impl Objective {
    pub(crate) fn new(terms: impl Iterator<Item = (i64, Lit)>, constant: i64, maximize: bool) -> Self {
        let sign = if maximize { -1 } else { 1 };
        Self {
            cost: Sum::new(terms.map(|(weight, lit)| (sign * weight, lit)), constant.saturating_mul(sign)),
            maximize,
        }
    }

    /// The value that a cost stands for.
    pub fn value_of(&self, cost: i64) -> i64 {
        if self.maximize { cost.saturating_neg() } else { cost }
    }

    /// The cost that a value stands for.
    pub fn cost_of(&self, value: i64) -> i64 {
        self.value_of(value)
    }
}

/// An arc or an edge that is present when its literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// One end; the tail of an arc.
    pub from: u32,
    /// The other end; the head of an arc.
    pub to: u32,
    /// Whether it is present.
    pub lit: Lit,
}

/// What a graph's true edges must form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphKind {
    /// No directed cycle.
    Acyclic,
    /// One piece, in which at least `crossings` edges leave every proper set of nodes.
    Connected {
        /// 1, or 2 where all degrees are even.
        crossings: u8,
    },
    /// One piece, of arcs of which one leaves and one enters each node. Some arc then leaves every proper set of nodes,
    /// and some arc enters it.
    Circuit,
}

/// A constraint on a graph of optional edges. It stands for exponentially many cuts.
#[derive(Clone, Debug)]
pub struct GraphConstraint {
    /// What the true edges must form.
    pub kind: GraphKind,
    /// The nodes are numbered below this, and each has an edge.
    pub nodes: usize,
    /// The edges in the order stated.
    pub edges: Vec<Edge>,
}

impl GraphConstraint {
    /// Numbers the nodes densely, keeping their order.
    pub(crate) fn new(kind: GraphKind, mut edges: Vec<Edge>) -> Self {
        let mut nodes: Vec<u32> = edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        for end in edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]) {
            *end = nodes.partition_point(|node| node < end) as u32;
        }
        Self { kind, nodes: nodes.len(), edges }
    }
}
