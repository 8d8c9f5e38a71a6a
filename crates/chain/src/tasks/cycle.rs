//! `cycle` and `path`: one way through every vertex.

use std::sync::Arc;

use trefoil_answer::{Argument, Evidence, Rules, Status};
use trefoil_control::Control;
use trefoil_engine::{
    Budget, CrossCheck, Encoding, Incumbent, Member, Problem, Provenance, Purpose, Reduction, Request, Role,
    Schedule, SolveError, Verifiable,
};
use trefoil_hamilton::{Kernel, MAX_SMALL, Verdict, backtrack};
use trefoil_proof::Tactic;

use super::cross_check::{self, MAX_EDGES_TO_SEARCH};
use super::cycle_part::{self, CyclePart};
use crate::encodings::cycle::{FORMULATIONS, encode};
use crate::methods::cycle::closure::Closure;
use crate::methods::cycle::members::{CLAUSE_LEARNING, SEARCH_FINDS_NONE, clause_learning};
use crate::methods::cycle::obstruction;
use crate::proofs::Lagrangian;
use crate::rules::{Answer, Chain, Solution, Task};

const BACKTRACKING: &str = "backtracking";
/// The steps of backtracking for each vertex, before and after the search for an obstruction, which costs about as
/// much as the first.
const FIRST_STEPS: u64 = 4;
const LAST_STEPS: u64 = 200;
/// The first round of a small graph.
const FIRST_ROUND: Budget = Budget::millis(1);
/// What a SAT solver gets to confirm that a graph of middling size has no cycle.
const SECOND_OPINION: Budget = Budget::millis(20);

pub(super) struct Hamiltonian<'a> {
    chain: &'a Chain,
    closure: Closure<'a>,
}

impl<'a> Hamiltonian<'a> {
    pub fn new(chain: &'a Chain) -> Self {
        Self { chain, closure: Closure::new(chain) }
    }

    /// Whether backtracking takes it. Most such graphs are decided in microseconds, which streams of them rely on.
    fn is_small(&self) -> bool {
        self.closure.vertex_count() <= MAX_SMALL
    }

    fn obstruct(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        if let Some(found) = obstruction::find(self.chain, incumbent.control())? {
            incumbent.prove_infeasible(found.reason, Provenance::argument(found.method));
        }
        Ok(())
    }

    /// Posts a cycle that it finds, and returns whether it has shown that there is none.
    fn backtrack(&self, steps: u64, incumbent: &Incumbent<'_, Solution>) -> bool {
        match backtrack(&self.closure.successor_sets(), steps * self.closure.vertex_count() as u64) {
            Verdict::Cycle(cycle) => {
                incumbent.complete(self.closure.solution_of(cycle), Provenance::search(BACKTRACKING))
            }
            Verdict::NoCycle => return true,
            Verdict::Open => {}
        }
        false
    }
}

impl Problem<Solution> for Hamiltonian<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.chain
    }

    fn schedule(&self) -> Schedule {
        let graph = self.chain.graph();
        cycle_part::schedule((graph.vertex_count() + graph.edge_count()) as u64, FIRST_ROUND)
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let graph = self.chain.graph();
        let least = self.chain.shortest_cycle();
        if self.chain.task() == Task::Cycle && graph.vertex_count() < least {
            let reason = format!("a cycle has at least {least} vertices");
            incumbent.prove_infeasible(reason, Provenance::argument("the size of the instance"));
        }
        if self.is_small() { Ok(()) } else { self.obstruct(incumbent) }
    }

    fn reduce(&self, _: Purpose, control: &Control) -> Result<Option<Reduction<'_, Solution>>, SolveError> {
        if self.is_small() || control.stopped() {
            return Ok(None);
        }
        let graph = self.closure.graph()?;
        // The whole graph's members find again what has ruled it out, and say so.
        let Some(kernel) = Kernel::new(graph.clone(), control)?.map(Arc::new) else { return Ok(None) };
        let count = kernel.parts().len();
        Ok(Some(Reduction {
            parts: (0..count).map(|number| Box::new(CyclePart::new(kernel.clone(), number)) as _).collect(),
            offset: 0,
            provenance: Provenance::argument(if count == 0 {
                "reductions that left nothing for a solver"
            } else {
                "reductions"
            }),
            lift: Box::new(move |cycles| {
                let edges = kernel.parts().zip(cycles).map(|(part, cycle)| cycle_part::edges(part, cycle));
                self.closure.solution(&graph, &kernel.lift(&edges.collect::<Vec<_>>()))
            }),
            restrict: Box::new(|_| Vec::new()),
        }))
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let learning = clause_learning(
            || self.closure.graph(),
            |graph, edges, incumbent, provenance| match edges {
                Some(edges) => incumbent.complete(self.closure.solution(graph, edges), provenance),
                None => incumbent.prove_infeasible(SEARCH_FINDS_NONE, provenance),
            },
        );
        if !self.is_small() {
            let reason = "the edges that it would have to take, at vertices with two and across cuts of two, do not fit together";
            return vec![Member::once("reductions", Role::WarmStart, move |incumbent| {
                if Kernel::new(self.closure.graph()?, incumbent.control())?.is_none() {
                    incumbent.prove_infeasible(reason, Provenance::argument("reductions"));
                }
                Ok(())
            })];
        }
        vec![
            // The first try leaves it to an obstruction to say that there is none, as that says more.
            Member::once(BACKTRACKING, Role::Prover, |incumbent| {
                self.backtrack(FIRST_STEPS, incumbent);
                Ok(())
            }),
            Member::once("the search for a separator", Role::WarmStart, |incumbent| self.obstruct(incumbent)),
            Member::once(BACKTRACKING, Role::Prover, |incumbent| {
                if self.backtrack(LAST_STEPS, incumbent) {
                    incumbent.prove_infeasible(SEARCH_FINDS_NONE, Provenance::search(BACKTRACKING));
                }
                Ok(())
            }),
            Member::from_fn(CLAUSE_LEARNING, Role::Prover, learning),
        ]
    }

    fn formulations(&self) -> usize {
        FORMULATIONS
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let (graph, meaning) = (Arc::new(self.closure.graph()?), |ends| self.closure.meaning(ends));
        let decoding = Arc::clone(&graph);
        let meaning = (request.purpose == Purpose::Export).then_some(&meaning as _);
        let mut encoding =
            encode(&graph, meaning, move |edges| self.closure.solution(&decoding, edges), request)?;
        // The graph's own edges come before those of the apex.
        encoding.choices.truncate(self.chain.graph().links().count());
        Ok(encoding)
    }

    fn explain_infeasible(&self, control: &Control) -> Option<String> {
        let found = obstruction::find(self.chain, control).ok().flatten();
        Some(found.map_or(SEARCH_FINDS_NONE.into(), |found| found.reason))
    }
}

impl Verifiable<Solution> for Hamiltonian<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let (answer, graph) = (check.answer, self.chain.graph());
        if graph.edge_count() > MAX_EDGES_TO_SEARCH && !check.is_foreign {
            check.skip_search();
        } else if answer.status == Status::Infeasible
            && answer.evidence != Some(Evidence::Argument)
            && !self.is_small()
        {
            check.ask_solver(SECOND_OPINION);
        }
        Ok(cross_check::of_tour(graph, check)?)
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(Box::new(Lagrangian::new(self.chain, answer, |control| {
            self.argument(&Answer::default(), control)
        })?))
    }

    fn argument(&self, _: &Answer, control: &Control) -> Option<Argument> {
        Some(obstruction::find(self.chain, control).ok()??.argument)
    }
}
