//! Lowering to a 0-1 integer program.

use crate::parity::lower_xor;
use crate::{Assignment, Clauses, Linear, Model, Sum};

/// Weights on variables, which count from 0.
pub type Terms = Vec<(i64, usize)>;

/// How a row's sum compares with its right-hand side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `>=`.
    AtLeast,
    /// `=`.
    Equal,
}

/// One linear constraint. It has at least one term.
#[derive(Clone, Debug)]
pub struct Row {
    /// The left-hand side.
    pub terms: Terms,
    /// The comparison.
    pub relation: Relation,
    /// The right-hand side.
    pub right: i64,
}

/// A minimisation over binary variables: those of a model, and new ones that follow them.
#[derive(Clone, Debug)]
pub struct Program {
    /// The number of variables, at least 1.
    pub variables: usize,
    /// The constraints.
    pub rows: Vec<Row>,
    /// The cost, less its constant.
    pub cost: Terms,
    /// The cost's constant.
    pub constant: i64,
}

impl Program {
    /// Lowers everything but the graph constraints.
    pub fn new(model: &Model) -> Self {
        let (mut variables, mut parities) = (model.variables.max(1), Clauses::default());
        model.xors.iter().for_each(|xor| lower_xor(xor, &mut variables, &mut parities));
        let (cost, constant) = over_variables(&model.objective.cost);
        let mut program = Self { variables, rows: Vec::new(), cost, constant };
        model
            .clauses
            .iter()
            .chain(parities.iter())
            .for_each(|clause| program.add(&Linear::at_least(clause.iter().copied(), 1)));
        model.linears.iter().chain(&model.implied).for_each(|linear| program.add(linear));
        program
    }

    /// Appends the rows of a linear constraint.
    pub fn add(&mut self, linear: &Linear) {
        if linear.low > linear.high {
            return self.rows.push(Row { terms: vec![(1, 0)], relation: Relation::AtLeast, right: 2 });
        }
        let (terms, constant) = over_variables(&linear.sum);
        if linear.low == linear.high && !terms.is_empty() {
            return self.rows.push(Row { terms, relation: Relation::Equal, right: linear.low - constant });
        }
        if linear.high < linear.sum.total_weight() {
            let terms = terms.iter().map(|&(weight, var)| (-weight, var)).collect();
            self.rows.push(Row { terms, relation: Relation::AtLeast, right: constant - linear.high });
        }
        if linear.low > 0 {
            self.rows.push(Row { terms, relation: Relation::AtLeast, right: linear.low - constant });
        }
    }

    /// Whether an assignment meets every row, in exact arithmetic.
    pub fn is_satisfied_by(&self, assignment: &Assignment) -> bool {
        self.rows.iter().all(|row| {
            let sum: i64 = row
                .terms
                .iter()
                .filter(|term| assignment[crate::Lit::new(term.1, true)])
                .map(|term| term.0)
                .sum();
            sum == row.right || sum > row.right && row.relation == Relation::AtLeast
        })
    }
}

/// A sum over literals as one over variables, and its constant.
fn over_variables(sum: &Sum) -> (Terms, i64) {
    let negative: i64 = sum.terms.iter().filter(|term| !term.1.is_positive()).map(|term| term.0).sum();
    let terms = sum
        .terms
        .iter()
        .map(|&(weight, lit)| (if lit.is_positive() { weight } else { -weight }, lit.index()));
    (terms.collect(), sum.constant.saturating_add(negative))
}
