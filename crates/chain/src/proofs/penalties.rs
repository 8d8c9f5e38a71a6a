//! What a set of vertices lacks of being one path, in terms that a SAT solver can count.

use trefoil_proof::{Fact, Inequality, Pol, ProveError, Prover};

use super::degrees::Degree;
use super::multipliers::Set;
use super::paths::Paths;

/// So many missing edges of a set are told apart.
const MAX_MISSING: i64 = 3;

/// The fact that a set's edges and its missing ones are fewer than its vertices. Each missing edge shows as two more ends,
/// or edges that leave the set, and those are what the solver counts.
pub(super) fn with_missing_edges(
    paths: &Paths<'_>,
    degrees: &[Option<Degree>],
    prover: &mut Prover<'_>,
    Set { members, fact, .. }: &Set,
) -> Result<Fact, ProveError> {
    let mut ports = Vec::from_iter(members.iter().flat_map(|&vertex| paths.ports_of(vertex)));
    ports.dedup();
    let filled = || ports.iter().filter_map(|&port| Some((1, degrees[port].as_ref()?.filled.as_ref()?)));
    let missing =
        |count| prover.define(Inequality { terms: fact.terms.clone(), degree: fact.degree + count });
    let missing = Vec::from_iter((1..=MAX_MISSING.min(fact.slack())).map(missing));
    // For each number: unless so many edges are missing, few of some literals are true.
    let few =
        |own: &trefoil_proof::Definition| prover.derive(Pol::of(&own.backward).times(2).plus_all(filled()));
    let few = Vec::from_iter(missing.iter().map(few));
    let allowed = |fact: &Fact| fact.terms.len() as i64 - 1 - fact.degree;
    let boundary =
        few.iter().zip(&missing).take(1).flat_map(|(fact, own)| fact.lits().filter(|&lit| lit != own.lit));
    let boundary = Vec::from_iter(boundary.map(|lit| !lit));
    if let Some(last) = few.last().filter(|last| !boundary.is_empty() && allowed(last) >= 0) {
        let counter = prover.count(&boundary, allowed(last) as usize + 1, false)?;
        for fact in &few {
            match usize::try_from(allowed(fact)).map(|allowed| counter.definitions().nth(allowed)) {
                Ok(Some(excess)) => _ = prover.tell_sum(Pol::of(fact).plus(1, &excess.forward))?,
                Ok(None) | Err(_) => prover.tell(fact)?,
            }
        }
    } else {
        prover.tell_all(&few)?;
    }
    Ok(prover.unary(fact, &missing))
}
