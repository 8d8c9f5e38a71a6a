//! `acyclic` and `connected` stated in full as clauses, for solvers that take no lazy cuts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use trefoil_control::{Control, ensure_memory};

use crate::{Acyclicity, Edge, GraphConstraint, GraphKind, Lit, LowerError, Model};

/// A node with more pairs of an arc in and an arc out than this is not eliminated.
const MAX_PAIRS: usize = 400;
/// What an arc's clauses take at worst, with a level of 24 bits.
const BYTES_PER_ARC: u128 = 2000;

/// The same problem with no graph constraint. The variables keep their numbers, and new ones follow.
pub fn without_graphs(model: &Model, acyclicity: Acyclicity, control: &Control) -> Result<Model, LowerError> {
    let mut model = model.clone();
    for graph in std::mem::take(&mut model.graphs) {
        ensure_memory("the eager form of the model", 2 * graph.edges.len() as u128 * BYTES_PER_ARC)?;
        let arcs = match graph.kind {
            GraphKind::Acyclic => graph.edges,
            GraphKind::Connected { .. } => spanning_tree(&mut model, &graph),
            // Every cycle then passes through one node.
            GraphKind::Circuit => graph.edges.into_iter().filter(|arc| arc.to != 0).collect(),
        };
        let core = match acyclicity {
            Acyclicity::Elimination => eliminate(&mut model, graph.nodes, &arcs, control)?,
            Acyclicity::Levels => arcs,
        };
        order_by_levels(&mut model, &core, control)?;
    }
    Ok(model)
}

/// Has every node but one root choose a true edge to its parent. The nodes are joined if the choices are acyclic.
fn spanning_tree(model: &mut Model, graph: &GraphConstraint) -> Vec<Edge> {
    let mut degrees = vec![0; graph.nodes];
    graph.edges.iter().flat_map(|edge| [edge.from, edge.to]).for_each(|end| degrees[end as usize] += 1);
    let root = (0..graph.nodes).max_by_key(|&node| degrees[node]);
    let (mut arcs, mut choices) = (Vec::new(), vec![Vec::new(); graph.nodes]);
    for edge in graph.edges.iter().filter(|edge| edge.from != edge.to) {
        let ends = [(edge.from, edge.to), (edge.to, edge.from)]
            .into_iter()
            .filter(|&(from, _)| Some(from as usize) != root);
        let both: Vec<Edge> = ends.map(|(from, to)| Edge { from, to, lit: model.var() }).collect();
        model.linear(both.iter().map(|arc| (1, arc.lit)).chain([(-1, edge.lit)]), ..=0);
        both.iter().for_each(|arc| choices[arc.from as usize].push(arc.lit));
        arcs.extend(both);
    }
    for (_, choices) in choices.into_iter().enumerate().filter(|&(node, _)| Some(node) != root) {
        model.clause(choices);
    }
    arcs
}

/// Vertex elimination (Rankooh and Rintanen, AAAI 2022): a node is removed by joining each arc into it with
/// each arc out of it, cheapest node first. Returns the arcs among the nodes that were too costly.
fn eliminate(
    model: &mut Model,
    nodes: usize,
    arcs: &[Edge],
    control: &Control,
) -> Result<Vec<Edge>, LowerError> {
    let mut graph = Reach { outgoing: vec![BTreeMap::new(); nodes], incoming: vec![BTreeSet::new(); nodes] };
    for arc in arcs {
        graph.imply(model, arc.from, arc.to, &[arc.lit]);
    }
    let mut queue: BinaryHeap<_> = (0..nodes as u32).map(|node| Reverse((graph.pairs(node), node))).collect();
    while let Some(Reverse((pairs, node))) = queue.pop().filter(|Reverse((pairs, _))| *pairs <= MAX_PAIRS) {
        if pairs != graph.pairs(node) {
            continue;
        }
        control.check()?;
        let heads = std::mem::take(&mut graph.outgoing[node as usize]);
        let tails = std::mem::take(&mut graph.incoming[node as usize]);
        heads.keys().for_each(|&head| _ = graph.incoming[head as usize].remove(&node));
        for &tail in &tails {
            let Some(first) = graph.outgoing[tail as usize].remove(&node) else { continue };
            heads.iter().for_each(|(&head, &second)| graph.imply(model, tail, head, &[first, second]));
        }
        queue.extend(tails.iter().chain(heads.keys()).map(|&other| Reverse((graph.pairs(other), other))));
    }
    let left = (0..)
        .zip(&graph.outgoing)
        .flat_map(|(from, heads)| heads.iter().map(move |(&to, &lit)| Edge { from, to, lit }));
    Ok(left.collect())
}

/// For pairs of nodes, a literal that is true if a path leads from one to the other through removed nodes.
struct Reach {
    outgoing: Vec<BTreeMap<u32, Lit>>,
    incoming: Vec<BTreeSet<u32>>,
}

impl Reach {
    fn pairs(&self, node: u32) -> usize {
        self.outgoing[node as usize].len() * self.incoming[node as usize].len()
    }

    /// If all of `path` is true, `from` reaches `to`, which must not be itself.
    fn imply(&mut self, model: &mut Model, from: u32, to: u32, path: &[Lit]) {
        let reaches = (from != to).then(|| {
            self.incoming[to as usize].insert(from);
            *self.outgoing[from as usize].entry(to).or_insert_with(|| model.var())
        });
        model.clause(path.iter().map(|&lit| !lit).chain(reaches));
    }
}

/// Gives each node a binary level that falls along every true arc.
fn order_by_levels(model: &mut Model, arcs: &[Edge], control: &Control) -> Result<(), LowerError> {
    let graph = GraphConstraint::new(GraphKind::Acyclic, arcs.to_vec());
    let bits = graph.nodes.next_power_of_two().ilog2() as usize;
    ensure_memory("the eager form of the model", arcs.len() as u128 * BYTES_PER_ARC)?;
    let levels: Vec<Vec<Lit>> = (0..graph.nodes).map(|_| (0..bits).map(|_| model.var()).collect()).collect();
    for arc in &graph.edges {
        control.check()?;
        // True while the tail's level must still prove the greater on the bits from here down.
        let mut pending = arc.lit;
        for (&high, &low) in levels[arc.from as usize].iter().zip(&levels[arc.to as usize]) {
            let next = model.var();
            model.clause([!pending, high, !low]);
            model.clause([!pending, high, next]);
            model.clause([!pending, !low, next]);
            pending = next;
        }
        model.clause([!pending]);
    }
    Ok(())
}
