//! What the solver knows of each port, and the cuts against its cycles.

use trefoil_model::Assignment;
use trefoil_proof::{Definition, Fact, Pol, ProveError, Prover};

use super::multipliers::components;
use super::paths::{Paths, Port};

/// A port whose links the solver counts.
pub(super) struct Degree {
    /// The links that are taken, and one for each unused place, are within the limit.
    pub filled: Option<Fact>,
    /// All the places are used, unless a guard says otherwise.
    full: Option<Fact>,
}

impl Degree {
    /// Tells the solver a port's limits.
    pub fn tell(prover: &mut Prover<'_>, port: &Port) -> Result<Self, ProveError> {
        let Port { lits, limit, at_most, at_least } = port;
        if at_least.is_some() || *limit == 0 || lits.is_empty() {
            prover.tell_all(at_most.iter().chain(at_least))?;
            return Ok(Self { filled: at_most.clone(), full: at_least.clone() });
        }
        let counter = prover.count(lits, limit + 1, true)?;
        let levels = Vec::from_iter(counter.definitions());
        let unused = Vec::from_iter(levels.iter().take(*limit).rev().map(|level| Definition::negated(level)));
        let filled = match at_most.as_ref().zip(levels.get(*limit)) {
            Some((at_most, excess)) => {
                prover.tell_sum(Pol::of(at_most).plus(1, &excess.forward))?;
                prover.unary(at_most, &unused)
            }
            None => prover.unary(&unused[0].forward, &unused[1..]),
        };
        Ok(Self { filled: Some(filled), full: levels.get(limit - 1).map(|level| level.forward.clone()) })
    }
}

/// For each cycle of an assignment, tells the solver that a link leaves its vertices or a path ends among them. Returns
/// whether there was any. `degrees` has the ports that the solver has been told.
pub(super) fn cut_cycles(
    paths: &Paths<'_>,
    degrees: &[Option<Degree>],
    prover: &mut Prover<'_>,
    assignment: &Assignment,
) -> Result<bool, ProveError> {
    let (vertices, mut has_cut) = (paths.chain.graph().vertex_count(), false);
    let is_open = |link: &&([u32; 2], _)| assignment[link.1] && degrees[paths.ends(link.0)[0]].is_some();
    for set in components(vertices, paths.links.iter().filter(is_open).map(|link| link.0)) {
        let full = |&vertex: &u32| {
            let port = paths.ports_of(vertex)[0];
            let taken = paths.ports[port].lits.iter().filter(|&&lit| assignment[lit]).count();
            degrees[port].as_ref()?.full.as_ref().filter(|_| taken == if paths.is_directed() { 1 } else { 2 })
        };
        let Some(full) = set.iter().map(full).collect::<Option<Vec<_>>>() else { continue };
        if set.len() < vertices || paths.ports[0].at_least.is_none() {
            let inside = prover.state(paths, set)?;
            let inside = Pol::of(&inside).times(if paths.is_directed() { 1 } else { 2 });
            prover.tell_sum(inside.plus_all(full.into_iter().map(|fact| (1, fact))))?;
            has_cut = true;
        }
    }
    Ok(has_cut)
}
