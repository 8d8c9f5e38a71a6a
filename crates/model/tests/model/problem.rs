//! Problems as stated, with a meaning that shares no code with the model.

use std::ops::RangeInclusive;

use trefoil_model::{Assignment, Lit, Model};

pub type Terms = Vec<(i32, Lit)>;
pub type Edges = Vec<(u32, u32, Lit)>;

#[derive(Clone, Debug)]
pub enum Constraint {
    Clause(Vec<Lit>),
    Count(Vec<Lit>, RangeInclusive<i64>),
    Linear(Terms, RangeInclusive<i64>),
    Xor(Vec<Lit>, bool),
    Acyclic(Edges),
    Connected(Edges),
    /// Stated with the even degrees that it relies on.
    ClosedWalk(Edges),
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub variables: usize,
    pub constraints: Vec<Constraint>,
    pub objective: Terms,
    pub constant: i64,
    pub maximize: bool,
}

impl Problem {
    /// With no objective.
    pub fn new(variables: usize, constraints: Vec<Constraint>) -> Self {
        Self { variables, constraints, ..Self::default() }
    }

    pub fn model(&self) -> Model {
        let mut model = Model::new();
        (0..self.variables).for_each(|index| _ = model.named_var(format_args!("bit {index}")));
        self.constraints.iter().for_each(|constraint| constraint.clone().state(&mut model));
        if self.maximize {
            model.maximize(self.objective.clone(), self.constant);
        } else {
            model.minimize(self.objective.clone(), self.constant);
        }
        model
    }

    pub fn holds(&self, assignment: &Assignment) -> bool {
        self.constraints.iter().all(|constraint| constraint.holds(assignment))
    }

    pub fn value(&self, assignment: &Assignment) -> i64 {
        self.constant + weigh(&self.objective, assignment)
    }

    pub fn solutions(&self) -> Vec<Assignment> {
        assignments(self.variables).filter(|assignment| self.holds(assignment)).collect()
    }
}

impl Constraint {
    fn state(self, model: &mut Model) {
        match self {
            Self::Clause(lits) => model.clause(lits),
            Self::Count(lits, range) => model.count(lits, range),
            Self::Linear(terms, range) => model.linear(terms, range),
            Self::Xor(lits, odd) => model.xor(lits, odd),
            Self::Acyclic(arcs) => model.acyclic(arcs),
            Self::Connected(edges) => model.connected(edges),
            Self::ClosedWalk(edges) => {
                nodes(&edges).for_each(|node| model.xor(incident(&edges, node), false));
                model.closed_walk(edges);
            }
        }
    }

    fn holds(&self, assignment: &Assignment) -> bool {
        let count = |lits: &[Lit]| lits.iter().filter(|&&lit| assignment[lit]).count() as i64;
        match self {
            Self::Clause(lits) => count(lits) > 0,
            Self::Count(lits, range) => range.contains(&count(lits)),
            Self::Linear(terms, range) => range.contains(&weigh(terms, assignment)),
            Self::Xor(lits, odd) => count(lits) % 2 == i64::from(*odd),
            Self::Acyclic(arcs) => {
                let reach = closure(arcs, assignment, false);
                nodes(arcs).all(|node| reach[node as usize] >> node & 1 == 0)
            }
            Self::Connected(edges) => {
                let reach = closure(edges, assignment, true);
                nodes(edges).all(|node| node == edges[0].0 || reach[node as usize] >> edges[0].0 & 1 == 1)
            }
            Self::ClosedWalk(edges) => {
                nodes(edges).all(|node| count(&incident(edges, node)) % 2 == 0)
                    && Self::Connected(edges.clone()).holds(assignment)
            }
        }
    }
}

/// Every assignment of the first `variables` variables.
pub fn assignments(variables: usize) -> impl Iterator<Item = Assignment> {
    (0..1_u32 << variables)
        .map(move |row| (0..variables).map(|at| Lit::new(at, row >> at & 1 == 1)).collect())
}

/// The true literals of the first `variables` variables.
pub fn literals(assignment: &Assignment, variables: usize) -> Vec<Lit> {
    (0..variables).map(|index| Lit::new(index, assignment[Lit::new(index, true)])).collect()
}

pub fn weigh(terms: &[(i32, Lit)], assignment: &Assignment) -> i64 {
    terms.iter().filter(|term| assignment[term.1]).map(|term| i64::from(term.0)).sum()
}

fn nodes(edges: &Edges) -> impl Iterator<Item = u32> {
    edges.iter().flat_map(|edge| [edge.0, edge.1])
}

/// The literals of a node's edges, a loop's twice.
fn incident(edges: &Edges, node: u32) -> Vec<Lit> {
    let ends = edges.iter().flat_map(|&(from, to, lit)| [(from, lit), (to, lit)]);
    ends.filter(|end| end.0 == node).map(|end| end.1).collect()
}

/// The nodes that each node reaches by one true edge or more, as masks, by Warshall's algorithm.
fn closure(edges: &Edges, assignment: &Assignment, undirected: bool) -> Vec<u64> {
    let mut reach = vec![0; nodes(edges).max().map_or(0, |last| last as usize + 1)];
    for &(from, to, _) in edges.iter().filter(|edge| assignment[edge.2]) {
        reach[from as usize] |= 1 << to;
        reach[to as usize] |= u64::from(undirected) << from;
    }
    for via in 0..reach.len() {
        let onward = reach[via];
        reach.iter_mut().filter(|mask| **mask >> via & 1 == 1).for_each(|mask| *mask |= onward);
    }
    reach
}
