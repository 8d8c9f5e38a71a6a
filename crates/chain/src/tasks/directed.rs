//! `cover` on a directed graph.

use trefoil_answer::{Argument, Rules};
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{
    Budget, CrossCheck, Encoding, Incumbent, Member, Problem, Provenance, Request, Role, Schedule,
    SolveError, Step, Verifiable,
};
use trefoil_graph_io::Digraph;
use trefoil_hamilton::ForcedGraph;
use trefoil_proof::Tactic;

use super::{cross_check, part};
use crate::encodings::directed::encode;
use crate::methods::cover::members::{by_ends, seeded};
use crate::methods::cycle::closure::Closure;
use crate::methods::cycle::members::whether_one_path;
use crate::methods::directed::{EXCHANGE_STEP, Successors, largest_matching};
use crate::proofs::Lagrangian;
use crate::rules::{Answer, Chain, HALL, Solution};

/// A vertex, with its place on a path.
const BYTES_PER_VERTEX: u128 = 80;
/// The first round's budget, for each vertex and edge.
const FIRST_ROUND: Budget = Budget::nanos(1_024);

pub(super) struct DirectedCover<'a>(pub &'a Chain, pub &'a Digraph);

impl DirectedCover<'_> {
    fn offer(&self, arcs: &Successors, incumbent: &Incumbent<'_, Solution>) {
        let cover = arcs.cover(self.1);
        incumbent.offer(cover.paths().len() as i64, cover);
    }

    /// On an acyclic graph, the cover meets the bound.
    fn match_arcs(&self, incumbent: &Incumbent<'_, Solution>) -> Result<Successors, SolveError> {
        let graph = self.1;
        let matching = largest_matching(graph, incumbent.control())?;
        let mut arcs = Successors::new(graph.vertex_count(), matching.pairs());
        arcs.merge_cycles(graph);
        self.offer(&arcs, incumbent);
        let conclusion = self.0.verify(&Argument { kind: HALL, witness: matching.hall_set() })?;
        incumbent.prove_bound(conclusion.bound.unwrap_or(1), Provenance::argument("a matching"));
        Ok(arcs)
    }

    /// The matching, and then exchanges that rid it of its cycles.
    fn matching(&self) -> Member<'_, Solution> {
        let mut state = None;
        Member::from_fn("a matching", Role::WarmStart, move |budget, incumbent| {
            let (arcs, rng) = match &mut state {
                Some(state) => state,
                None => state.insert((self.match_arcs(incumbent)?, seeded(incumbent))),
            };
            incumbent.control().check()?;
            let is_done = arcs.exchange(self.1, 0, budget.count(EXCHANGE_STEP), rng, incumbent.control());
            self.offer(arcs, incumbent);
            Ok(if is_done { Step::Finished } else { Step::Paused })
        })
    }
}

impl Problem<Solution> for DirectedCover<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.0
    }

    fn schedule(&self) -> Schedule {
        let size = (self.0.graph().vertex_count() + self.0.graph().edge_count()) as u64;
        part::schedule(size, FIRST_ROUND.times(size))
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let count = self.0.graph().vertex_count();
        ensure_memory("a first cover", BYTES_PER_VERTEX * count as u128)?;
        self.offer(&Successors::new(count, []), incumbent);
        incumbent.prove_bound(1, by_ends());
        Ok(())
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let closure = Closure::new(self.0);
        let path = move |graph: &ForcedGraph, edges: &[u32]| closure.solution(graph, edges);
        vec![self.matching(), whether_one_path(move || closure.graph(), path, Budget::ZERO)]
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        encode(self.0.graph(), self.1, request)
    }
}

impl Verifiable<Solution> for DirectedCover<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        cross_check::of_cover(self.0.graph(), check)?;
        Ok(cross_check::of_directed_cover(self.0.graph(), check)?)
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(Box::new(Lagrangian::new(self.0, answer, |control| self.argument(&Answer::default(), control))?))
    }

    fn argument(&self, _: &Answer, control: &Control) -> Option<Argument> {
        Some(Argument { kind: HALL, witness: largest_matching(self.1, control).ok()?.hall_set() })
    }
}
