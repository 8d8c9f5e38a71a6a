//! Lazy enforcement of `acyclic` and `connected`: the cuts that an assignment or a fractional point breaks.

use rustc_hash::FxHashSet;

use crate::{Assignment, Edge, GraphConstraint, GraphKind, Linear, Lit, Model, Sum, cycles};

/// A fractional point is rounded at each of these values in turn, in search of a cut that it breaks.
const THRESHOLDS: [f64; 5] = [0.01, 0.3, 0.45, 0.6, 0.95];
/// A cut must be broken by this much to be worth a row.
const VIOLATION: f64 = 0.01;

/// Clauses that forbid the short cycles.
pub fn initial_clauses(model: &Model) -> Vec<Vec<Lit>> {
    let acyclic = model.graphs.iter().filter(|graph| graph.kind == GraphKind::Acyclic);
    acyclic.flat_map(|graph| cycles::short(graph).into_iter().map(|cycle| graph.clause(&cycle))).collect()
}

/// Clauses that the model implies and the assignment breaks; none if it meets every graph constraint.
pub fn broken_clauses(model: &Model, assignment: &Assignment) -> Vec<Vec<Lit>> {
    let clauses = |graph: &GraphConstraint| -> Vec<_> {
        graph.broken(|edge| assignment[edge.lit]).iter().map(|edges| graph.clause(edges)).collect()
    };
    model.graphs.iter().flat_map(clauses).collect()
}

/// Whether one graph constraint alone implies the clause: making the clause false forces a cycle, or leaves too
/// few edges to join the nodes.
pub fn is_valid_clause(model: &Model, clause: &[Lit]) -> bool {
    let false_lits: FxHashSet<Lit> = clause.iter().copied().collect();
    model.graphs.iter().any(|graph| {
        let present = |edge: &Edge| match graph.kind {
            GraphKind::Acyclic => false_lits.contains(&!edge.lit),
            GraphKind::Connected { .. } | GraphKind::Circuit => !false_lits.contains(&edge.lit),
        };
        !graph.broken(present).is_empty()
    })
}

/// Finds cuts as linear inequalities, which can say more than clauses.
pub struct Separator {
    /// Each graph, with its arcs by tail if the model lets at most one leave each node.
    graphs: Vec<(GraphConstraint, Option<Vec<Vec<Edge>>>)>,
    given: FxHashSet<Vec<(i64, Lit)>>,
}

impl Separator {
    /// Prepares for a model.
    pub fn new(model: &Model) -> Self {
        // For each literal, the constraints that let at most one of their literals be true.
        let mut exclusive = vec![Vec::new(); if model.graphs.is_empty() { 0 } else { 2 * model.variables }];
        for (number, linear) in model.linears.iter().enumerate().filter(|_| !model.graphs.is_empty()) {
            let at_most_one =
                [(linear.high <= 1, true), (linear.sum.total_weight() - linear.low <= 1, false)];
            for (_, sign) in at_most_one.into_iter().filter(|(holds, _)| *holds) {
                linear.sum.terms.iter().for_each(|term| exclusive[term.1.is(sign).code()].push(number));
            }
        }
        let at_most_one = |arcs: &Vec<Edge>| {
            let distinct = arcs.iter().map(|arc| arc.lit).collect::<FxHashSet<_>>().len() == arcs.len();
            let shared = |number| arcs.iter().all(|arc| exclusive[arc.lit.code()].contains(number));
            arcs.len() < 2 || distinct && exclusive[arcs[0].lit.code()].iter().any(shared)
        };
        let by_tail = |graph: &GraphConstraint| {
            let mut by_tail = vec![Vec::new(); graph.nodes];
            graph.edges.iter().for_each(|arc| by_tail[arc.from as usize].push(*arc));
            (graph.kind == GraphKind::Acyclic && by_tail.iter().all(at_most_one)).then_some(by_tail)
        };
        Self {
            graphs: model.graphs.iter().map(|graph| (graph.clone(), by_tail(graph))).collect(),
            given: FxHashSet::default(),
        }
    }

    /// Rows that forbid the short cycles.
    pub fn initial_rows(&mut self) -> Vec<Linear> {
        self.collect(
            |graph| if graph.kind == GraphKind::Acyclic { cycles::short(graph) } else { Vec::new() },
            |_| true,
        )
    }

    /// New rows that the assignment breaks.
    pub fn rows_broken_by(&mut self, assignment: &Assignment) -> Vec<Linear> {
        self.collect(|graph| graph.broken(|edge| assignment[edge.lit]), |_| true)
    }

    /// New rows that a fractional point, given by variable, breaks. This is a heuristic and may miss some.
    pub fn rows_broken_at(&mut self, point: &[f64]) -> Vec<Linear> {
        let value = |lit: Lit| if lit.is_positive() { point[lit.index()] } else { 1.0 - point[lit.index()] };
        let violated = |row: &Linear| {
            let sum: f64 = row.sum.terms.iter().map(|&(weight, lit)| weight as f64 * value(lit)).sum();
            sum < row.low as f64 - VIOLATION || sum > row.high as f64 + VIOLATION
        };
        self.collect(
            |graph| {
                THRESHOLDS.iter().flat_map(|&least| graph.broken(|edge| value(edge.lit) >= least)).collect()
            },
            violated,
        )
    }

    fn collect(
        &mut self,
        find: impl Fn(&GraphConstraint) -> Vec<Vec<usize>>,
        keep: impl Fn(&Linear) -> bool,
    ) -> Vec<Linear> {
        let rows = self.graphs.iter().flat_map(|(graph, by_tail)| {
            find(graph).into_iter().map(move |edges| match (graph.kind, by_tail) {
                (GraphKind::Connected { crossings }, _) => {
                    Linear::at_least(graph.clause(&edges), crossings.into())
                }
                (GraphKind::Acyclic, None) | (GraphKind::Circuit, _) => {
                    Linear::at_least(graph.clause(&edges), 1)
                }
                (GraphKind::Acyclic, Some(by_tail)) => forest_row(graph, by_tail, &edges),
            })
        });
        rows.filter(|row| {
            keep(row)
                && self.given.insert(
                    [&row.sum.terms[..], &[(row.low, Lit::new(0, true)), (row.high, Lit::new(0, true))]]
                        .concat(),
                )
        })
        .collect()
    }
}

/// Where each node has one arc at most, the arcs among a cycle's nodes, in any direction, are fewer than the nodes.
fn forest_row(graph: &GraphConstraint, by_tail: &[Vec<Edge>], cycle: &[usize]) -> Linear {
    let nodes: FxHashSet<u32> = cycle.iter().map(|&arc| graph.edges[arc].from).collect();
    let inside = nodes.iter().flat_map(|&node| &by_tail[node as usize]).filter(|arc| nodes.contains(&arc.to));
    Linear::new(Sum::new(inside.map(|arc| (1, arc.lit)), 0), 0, nodes.len() as i64 - 1)
}
