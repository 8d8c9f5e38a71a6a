//! A Hamiltonian cycle as a circuit: each edge is taken one way or the other.
//!
//! That two edges cross every cut follows from parity, which a SAT solver does not see. With arcs, one clause says that
//! some arc leaves a set of vertices, and another that some arc enters it (Ohashi et al., SAT 2025). That suits thin
//! graphs with few cycles. On wide ones, even a set of directed subtours can be hard to find.

use trefoil_control::Control;
use trefoil_engine::{Encoding, SolveError};
use trefoil_hamilton::ForcedGraph;
use trefoil_model::{Lit, Model};

use super::edges::ensure_model_fits;
use crate::rules::Solution;

/// `solution` is given the edges of a cycle.
pub(crate) fn encode<'a>(
    graph: &ForcedGraph,
    solution: impl Fn(&[u32]) -> Solution + 'a,
    control: &Control,
) -> Result<Encoding<'a, Solution>, SolveError> {
    ensure_model_fits(2 * graph.vertex_count(), 2 * graph.edge_count())?;
    // For each edge, whether it is taken from its first end, and from its second.
    let (mut model, mut ways) = (Model::new(), Vec::<[Lit; 2]>::new());
    for edge in graph.edges() {
        control.check()?;
        let forwards = model.var();
        let backwards = if graph.is_forced(edge) { !forwards } else { model.var() };
        model.clause([!forwards, !backwards]);
        ways.push([forwards, backwards]);
    }
    let leaving = |vertex, edge: u32| ways[edge as usize][usize::from(graph.ends(edge)[0] != vertex)];
    let mut arcs = Vec::new();
    for vertex in graph.vertices() {
        control.check()?;
        let around = || graph.around(vertex).iter();
        model.count(around().map(|at| leaving(vertex, at.edge)), 1..=1);
        model.count(around().map(|at| leaving(at.to, at.edge)), 1..=1);
        arcs.extend(around().map(|at| (vertex, at.to, leaving(vertex, at.edge))));
    }
    model.circuit(arcs);
    Ok(Encoding::new(model, Vec::new(), move |assignment| {
        let taken = (0..).zip(&ways).filter(|(_, both)| both.iter().any(|&lit| assignment[lit]));
        solution(&Vec::from_iter(taken.map(|(edge, _)| edge)))
    }))
}
