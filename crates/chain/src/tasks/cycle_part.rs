//! A Hamiltonian cycle in one part of a reduced graph.

use std::sync::Arc;

use trefoil_answer::{Rules, Sense, Violation, require};
use trefoil_control::Control;
use trefoil_engine::{Budget, Encoding, Member, Patience, Problem, Request, Schedule, SolveError};
use trefoil_hamilton::{ForcedGraph, Kernel};

use super::part;
use crate::encodings::cycle::{FORMULATIONS, encode};
use crate::methods::cycle::members::{self, SEARCH_FINDS_NONE, first_round};
use crate::rules::Solution;

/// Our own searches are usually the quicker, so a solver shares their thread only after so many times the work of
/// getting it going. A linear programme is the likelier to see what they cannot.
const SAT_DELAY: u64 = 1_000;
const ILP_DELAY: u64 = 200;

/// The schedule of a cover, with the solvers held back, and with no end to a search that is sure to finish.
pub(super) fn schedule(size: u64, first: Budget) -> Schedule {
    let schedule = part::schedule(size, first);
    let (sat, ilp) =
        (schedule.sat.map(|entry| entry.times(SAT_DELAY)), schedule.ilp.map(|entry| entry.times(ILP_DELAY)));
    Schedule { sat, ilp, patience: Patience::Endless, ..schedule }
}

/// The edges of a part's cycle.
pub(super) fn edges(part: &ForcedGraph, solution: &Solution) -> Vec<u32> {
    let Solution::Cycle(cycle) = solution else { return Vec::new() };
    cycle.iter().zip(cycle.iter().cycle().skip(1)).flat_map(|(&a, &b)| part.between(a, b)).collect()
}

pub(super) struct CyclePart {
    kernel: Arc<Kernel>,
    number: usize,
}

impl CyclePart {
    pub fn new(kernel: Arc<Kernel>, number: usize) -> Self {
        Self { kernel, number }
    }

    fn graph(&self) -> &ForcedGraph {
        self.kernel.part(self.number)
    }
}

impl Rules for CyclePart {
    type Solution = Solution;

    fn sense(&self) -> Option<Sense> {
        None
    }

    fn is_decision(&self) -> bool {
        true
    }

    /// Only the count: the cycle of the whole is replayed by the chain's rules.
    fn replay(&self, solution: &Solution) -> Result<Option<i64>, Violation> {
        let graph = self.graph();
        require!(edges(graph, solution).len() == graph.vertex_count(), "a part's cycle leaves out a vertex");
        Ok(None)
    }
}

impl Problem<Solution> for CyclePart {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self
    }

    fn schedule(&self) -> Schedule {
        let graph = self.graph();
        schedule((graph.vertex_count() + graph.edge_count()) as u64, first_round(graph))
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        members::all(self.graph())
    }

    fn formulations(&self) -> usize {
        FORMULATIONS
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        encode(self.graph(), None, |edges| Solution::Cycle(self.graph().walk(edges, 0)), request)
    }

    fn explain_infeasible(&self, _: &Control) -> Option<String> {
        Some(SEARCH_FINDS_NONE.into())
    }
}
