//! Seeded problems. Literals repeat and clash, lists may be empty, and graphs have loops and parallel edges.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_model::Lit;

use crate::problem::{Constraint, Edges, Problem, Terms};

pub struct Random {
    pub rng: ChaCha8Rng,
    variables: usize,
}

impl Random {
    pub fn new(seed: u64, variables: usize) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), variables }
    }

    pub fn lit(&mut self) -> Lit {
        Lit::new(self.rng.random_range(0..self.variables), self.rng.random())
    }

    pub fn lits(&mut self, lengths: RangeInclusive<usize>) -> Vec<Lit> {
        (0..self.rng.random_range(lengths)).map(|_| self.lit()).collect()
    }

    /// Every variable once, with either sign and a weight in `weights`.
    pub fn distinct_terms(&mut self, weights: RangeInclusive<i32>) -> Terms {
        let term = |index| (self.rng.random_range(weights.clone()), Lit::new(index, self.rng.random()));
        (0..self.variables).map(term).collect()
    }

    /// Up to `most` edges among `nodes` nodes, whose numbers have gaps.
    pub fn edges(&mut self, nodes: u32, most: usize) -> Edges {
        let lits = self.lits(most / 2..=most);
        let mut node = || 2 * self.rng.random_range(0..nodes) + 1;
        lits.into_iter().map(|lit| (node(), node(), lit)).collect()
    }

    /// Any constraint but one on a graph.
    pub fn constraint(&mut self) -> Constraint {
        let low = self.rng.random_range(-2..=2);
        match self.rng.random_range(0..5) {
            0 => Constraint::Clause(self.lits(0..=4)),
            1 => Constraint::Count(self.lits(0..=6), low..=low + self.rng.random_range(0..=4)),
            2 => {
                let lits = self.lits(0..=6);
                let terms = lits.into_iter().map(|lit| (self.rng.random_range(-5..=5), lit)).collect();
                Constraint::Linear(terms, low - 2..=low + self.rng.random_range(-3..=8))
            }
            3 => Constraint::Xor(self.lits(1..=3), self.rng.random()),
            _ => Constraint::Xor(self.lits(0..=9), self.rng.random()),
        }
    }

    /// Up to `most` such constraints, and an objective.
    pub fn problem(&mut self, most: usize) -> Problem {
        Problem {
            variables: self.variables,
            constraints: (0..self.rng.random_range(0..=most)).map(|_| self.constraint()).collect(),
            objective: self.distinct_terms(-4..=4),
            constant: self.rng.random_range(-5..=5),
            maximize: self.rng.random(),
        }
    }

    /// The same, and half the time a graph constraint too.
    pub fn problem_with_graph(&mut self, most: usize) -> Problem {
        let mut problem = self.problem(most);
        let kinds = [Constraint::Acyclic, Constraint::Connected, Constraint::ClosedWalk];
        problem.constraints.extend(kinds.get(self.rng.random_range(0..6)).map(|kind| kind(self.edges(4, 7))));
        problem
    }
}
