//! A Hamiltonian cycle as a constraint model: two edges at each vertex, and one closed walk.
//!
//! Stored certificates refute this model, so it must stay the same.

use trefoil_control::Control;
use trefoil_engine::{Encoding, Request, SolveError};
use trefoil_hamilton::ForcedGraph;
use trefoil_model::{Assignment, Lit, Model};

use super::circuit;
use super::edges::ensure_model_fits;
use crate::rules::Solution;

/// This one, and a [circuit].
pub(crate) const FORMULATIONS: usize = 2;

/// `meaning` names the variable of an edge, for an export. `solution` is given the edges of a cycle.
pub(crate) fn encode<'a>(
    graph: &ForcedGraph,
    meaning: Option<&dyn Fn([u32; 2]) -> String>,
    solution: impl Fn(&[u32]) -> Solution + 'a,
    request: &Request<'_, Solution>,
) -> Result<Encoding<'a, Solution>, SolveError> {
    match request.formulation {
        0 => undirected(graph, meaning, solution, request.control()),
        _ => circuit::encode(graph, solution, request.control()),
    }
}

pub(crate) fn undirected<'a>(
    graph: &ForcedGraph,
    meaning: Option<&dyn Fn([u32; 2]) -> String>,
    solution: impl Fn(&[u32]) -> Solution + 'a,
    control: &Control,
) -> Result<Encoding<'a, Solution>, SolveError> {
    ensure_model_fits(graph.vertex_count(), graph.edge_count())?;
    let (mut model, mut lits) = (Model::new(), Vec::new());
    for edge in graph.edges() {
        control.check()?;
        lits.push(match meaning {
            _ if graph.is_forced(edge) => model.truth(),
            Some(meaning) => model.named_var(meaning(graph.ends(edge))),
            None => model.var(),
        });
    }
    for vertex in graph.vertices() {
        control.check()?;
        let around = graph.around(vertex).iter().map(|at| at.edge);
        let needed = 2 - around.clone().filter(|&edge| graph.is_forced(edge)).count() as i64;
        model.count(
            around.filter(|&edge| !graph.is_forced(edge)).map(|edge| lits[edge as usize]),
            needed..=needed,
        );
    }
    model.closed_walk(
        graph.edges().zip(&lits).map(|(edge, &lit)| (graph.ends(edge)[0], graph.ends(edge)[1], lit)),
    );
    let decisions: Vec<Lit> =
        graph.edges().filter(|&edge| !graph.is_forced(edge)).map(|edge| lits[edge as usize]).collect();
    let taken = move |assignment: &Assignment| -> Vec<u32> {
        (0..).zip(&lits).filter(|&(_, &lit)| assignment[lit]).map(|(edge, _)| edge).collect()
    };
    Ok(Encoding::new(model, decisions, move |assignment| solution(&taken(assignment))))
}
