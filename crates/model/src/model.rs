//! Stating a problem: variables, constraints and an objective.

use std::fmt::{Display, Write};
use std::ops::{Bound, RangeBounds};

use trefoil_control::{Control, Stopped};

use crate::constraint::{Clauses, Edge, GraphConstraint, GraphKind, Linear, Objective, Sum, Xor};
use crate::relaxation::Relaxation;
use crate::{Assignment, Lit};

/// A problem over Boolean variables, stated by what it means. Every backend solves every model.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) variables: usize,
    /// One line for each named variable.
    names: String,
    named: Vec<Lit>,
    truth: Option<Lit>,
    pub(crate) clauses: Clauses,
    pub(crate) linears: Vec<Linear>,
    pub(crate) implied: Vec<Linear>,
    pub(crate) xors: Vec<Xor>,
    /// Sums of those, which only the relaxation uses.
    pub(crate) implied_xors: Vec<Xor>,
    pub(crate) graphs: Vec<GraphConstraint>,
    pub(crate) objective: Objective,
    pub(crate) hint: Vec<Lit>,
    pub(crate) classes: Vec<(Lit, u8)>,
    pub(crate) known_bound: Option<i64>,
    relaxation: Option<Box<Relaxation>>,
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new variable.
    pub fn var(&mut self) -> Lit {
        self.variables += 1;
        Lit::new(self.variables - 1, true)
    }

    /// A new variable, with what it means for the header of an exported file.
    pub fn named_var(&mut self, meaning: impl Display) -> Lit {
        let (lit, start) = (self.var(), self.names.len());
        // Writing to a string cannot fail.
        let _ = write!(self.names, "{meaning}");
        if self.names[start..].contains(char::is_control) {
            let clean = self.names.split_off(start).replace(char::is_control, "?");
            self.names.push_str(&clean);
        }
        self.names.push('\n');
        self.named.push(lit);
        lit
    }

    /// A literal that is always true.
    pub fn truth(&mut self) -> Lit {
        self.truth.unwrap_or_else(|| {
            let lit = self.var();
            self.clause([lit]);
            *self.truth.insert(lit)
        })
    }

    /// At least one of the literals is true.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clauses.push(lits);
    }

    /// The number of true literals is in `range`, such as `..=1`, `2..` or `1..=1`.
    pub fn count(&mut self, lits: impl IntoIterator<Item = Lit>, range: impl RangeBounds<i64>) {
        self.linear(lits.into_iter().map(|lit| (1, lit)), range);
    }

    /// The weights of the true literals add up to a number in `range`.
    pub fn linear(&mut self, terms: impl IntoIterator<Item = (i32, Lit)>, range: impl RangeBounds<i64>) {
        self.linears.push(linear(terms, range));
    }

    /// A linear constraint that the others already imply. ILP backends use it to tighten their
    /// relaxation; SAT backends leave it out.
    pub fn implied_linear(
        &mut self,
        terms: impl IntoIterator<Item = (i32, Lit)>,
        range: impl RangeBounds<i64>,
    ) {
        self.implied.push(linear(terms, range));
    }

    /// The number of true literals is odd if `odd`, else even.
    pub fn xor(&mut self, lits: impl IntoIterator<Item = Lit>, odd: bool) {
        self.xors.push(Xor::new(lits, odd));
    }

    /// The arcs `(from, to, literal)` whose literals are true form no directed cycle. Nodes are any numbers.
    pub fn acyclic(&mut self, arcs: impl IntoIterator<Item = (u32, u32, Lit)>) {
        self.graphs.push(GraphConstraint::new(GraphKind::Acyclic, edges(arcs)));
    }

    /// The undirected edges whose literals are true join all the nodes that any edge names.
    pub fn connected(&mut self, edges: impl IntoIterator<Item = (u32, u32, Lit)>) {
        self.graphs.push(GraphConstraint::new(GraphKind::Connected { crossings: 1 }, self::edges(edges)));
    }

    /// The true edges join all the nodes and meet each an even number of times, so that one closed walk
    /// takes them all. The other constraints must imply the even degrees; in return, ILP backends know that
    /// at least two edges leave every set of nodes.
    #[doc(hidden)]
    pub fn closed_walk(&mut self, edges: impl IntoIterator<Item = (u32, u32, Lit)>) {
        self.graphs.push(GraphConstraint::new(GraphKind::Connected { crossings: 2 }, self::edges(edges)));
    }

    /// The true arcs form one directed cycle through all the nodes. The other constraints must imply that one leaves
    /// and one enters each node.
    #[doc(hidden)]
    pub fn circuit(&mut self, arcs: impl IntoIterator<Item = (u32, u32, Lit)>) {
        self.graphs.push(GraphConstraint::new(GraphKind::Circuit, edges(arcs)));
    }

    /// Seeks the least `constant` plus weights of true literals. Replaces any earlier objective.
    pub fn minimize(&mut self, terms: impl IntoIterator<Item = (i32, Lit)>, constant: i64) {
        self.objective = Objective::new(widen(terms), constant, false);
    }

    /// Seeks the greatest `constant` plus weights of true literals. Replaces any earlier objective.
    pub fn maximize(&mut self, terms: impl IntoIterator<Item = (i32, Lit)>, constant: i64) {
        self.objective = Objective::new(widen(terms), constant, true);
    }

    /// A warm start: literals that are true in a good solution. It may be partial, or even wrong.
    pub fn hint(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.hint.extend(lits);
    }

    /// Puts a term of the objective in a class. If the XORs leave each class few dimensions, presolve states its cost
    /// as a [table](crate::tables). Any classes are sound.
    #[doc(hidden)]
    pub fn classify(&mut self, lit: Lit, class: u8) {
        self.classes.push((lit, class));
    }

    /// Tells the backend that the caller has proven no solution better than `bound`, so that the search
    /// ends when it gets there. Exports and certificates ignore it.
    #[doc(hidden)]
    pub fn known_bound(&mut self, bound: i64) {
        self.known_bound = Some(bound);
    }

    /// Keeps only the solutions whose objective is `value` or better.
    pub fn require_value(&mut self, value: i64) {
        self.linears.push(Linear::new(self.objective.cost.clone(), i64::MIN, self.objective.cost_of(value)));
    }

    /// Keeps only the solutions whose objective is strictly better than `value`.
    pub fn require_better_than(&mut self, value: i64) {
        self.require_value(value.saturating_add(if self.objective.maximize { 1 } else { -1 }));
    }

    /// The objective's value under an assignment; 0 if there is no objective.
    pub fn value(&self, assignment: &Assignment) -> i64 {
        self.objective.value_of(self.objective.cost.value(assignment))
    }

    /// Whether an assignment meets every constraint, in exact arithmetic.
    pub fn is_satisfied_by(&self, assignment: &Assignment) -> bool {
        self.holds_but_for_graphs(assignment) && self.graphs.iter().all(|graph| graph.holds(assignment))
    }

    /// Whether an assignment meets every constraint that is not enforced lazily.
    #[doc(hidden)]
    pub fn holds_but_for_graphs(&self, assignment: &Assignment) -> bool {
        self.clauses.iter().all(|clause| clause.iter().any(|&lit| assignment[lit]))
            && self.linears.iter().all(|linear| linear.holds(assignment))
            && self.xors.iter().all(|xor| xor.holds(assignment))
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of constraints, as stated.
    pub fn constraint_count(&self) -> usize {
        self.clauses.len() + self.linears.len() + self.implied.len() + self.xors.len() + self.graphs.len()
    }

    /// The objective.
    #[doc(hidden)]
    pub fn objective(&self) -> &Objective {
        &self.objective
    }

    /// Adds the cuts of its XORs' linear relaxation as clauses, where that is worthwhile, in about `effort` word
    /// operations. Its cost has no constant.
    #[doc(hidden)]
    pub fn relax(&mut self, effort: u64, control: &Control) -> Result<(), Stopped> {
        let xors = [&self.xors[..], &self.implied_xors];
        let relaxation = Relaxation::of(self.variables, xors, &self.objective.cost, effort, control)?;
        relaxation.iter().flat_map(|own| &own.cuts).for_each(|(_, lits)| self.clause(lits.iter().copied()));
        self.relaxation = relaxation.map(Box::new);
        Ok(())
    }

    /// What [`relax`](Self::relax) has found.
    #[doc(hidden)]
    pub fn relaxation(&self) -> Option<&Relaxation> {
        self.relaxation.as_deref()
    }

    /// The `acyclic` and `connected` constraints.
    #[doc(hidden)]
    pub fn graphs(&self) -> &[GraphConstraint] {
        &self.graphs
    }

    /// Whether some clause has no literal.
    #[doc(hidden)]
    pub fn has_empty_clause(&self) -> bool {
        self.clauses.iter().any(<[Lit]>::is_empty)
    }

    /// The warm start.
    #[doc(hidden)]
    pub fn hinted(&self) -> &[Lit] {
        &self.hint
    }

    /// The cost that [`known_bound`](Self::known_bound) says nothing is below.
    #[doc(hidden)]
    pub fn known_least_cost(&self) -> Option<i64> {
        self.known_bound.map(|bound| self.objective.cost_of(bound))
    }

    /// Whether every literal is of a variable that this model has.
    #[doc(hidden)]
    pub fn owns_its_literals(&self) -> bool {
        (self.clauses.iter().flatten().chain(&self.hint).chain(self.xors.iter().flat_map(|xor| &xor.vars)))
            .chain(self.sums().flat_map(|sum| &sum.terms).map(|(_, lit)| lit))
            .chain(self.classes.iter().map(|(lit, _)| lit))
            .chain(self.graphs.iter().flat_map(|graph| &graph.edges).map(|edge| &edge.lit))
            .all(|lit| lit.index() < self.variables)
    }

    /// The largest weight of any term, in the objective or in a constraint.
    #[doc(hidden)]
    pub fn largest_weight(&self) -> i64 {
        self.sums().flat_map(|sum| &sum.terms).map(|term| term.0).max().unwrap_or(0)
    }

    fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.linears.iter().chain(&self.implied).map(|linear| &linear.sum).chain([&self.objective.cost])
    }

    /// The named variables and their meanings.
    #[doc(hidden)]
    pub fn meanings(&self) -> impl Iterator<Item = (Lit, &str)> {
        self.named.iter().copied().zip(self.names.lines())
    }
}

fn widen(terms: impl IntoIterator<Item = (i32, Lit)>) -> impl Iterator<Item = (i64, Lit)> {
    terms.into_iter().map(|(weight, lit)| (weight.into(), lit))
}

fn edges(edges: impl IntoIterator<Item = (u32, u32, Lit)>) -> Vec<Edge> {
    edges.into_iter().map(|(from, to, lit)| Edge { from, to, lit }).collect()
}

fn linear(terms: impl IntoIterator<Item = (i32, Lit)>, range: impl RangeBounds<i64>) -> Linear {
    let end = |bound: Bound<&i64>, inward: i64, open: i64| match bound {
        Bound::Included(&end) => end,
        Bound::Excluded(&end) => end.saturating_add(inward),
        Bound::Unbounded => open,
    };
    Linear::new(
        Sum::new(widen(terms), 0),
        end(range.start_bound(), 1, i64::MIN),
        end(range.end_bound(), -1, i64::MAX),
    )
}
