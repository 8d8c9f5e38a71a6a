//! `cover` on any graph: the fewest paths.

use std::borrow::Cow;
use std::sync::Arc;

use trefoil_answer::{Argument, Rules};
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{
    CrossCheck, Encoding, Incumbent, Member, Problem, Provenance, Purpose, Reduction, Request, SolveError,
    Verifiable,
};
use trefoil_model::Model;
use trefoil_proof::Tactic;

use super::cross_check::{self, MAX_EDGES_TO_SEARCH};
use super::part::PartCover;
use crate::encodings::cover::model;
use crate::encodings::cycle;
use crate::methods::cover::members::{by_ends, offer};
use crate::methods::cover::part::{Cover, Part};
use crate::methods::cover::reduce::Kernel;
use crate::methods::cover::separator;
use crate::methods::cycle::closure::Closure;
use crate::proofs::Lagrangian;
use crate::rules::{Answer, Chain, SEPARATOR, Solution};

/// What a greedy cover takes for each vertex and edge, with the copy of the graph that it is made on.
const GREEDY_BYTES: u128 = 40;

pub(super) struct GraphCover<'a>(pub &'a Chain);

impl GraphCover<'_> {
    /// Whether one path will do. With no objective to count, a solver can cut off subtours during its search.
    fn encode_one_path(&self, control: &Control) -> Result<Encoding<'_, Solution>, SolveError> {
        let closure = Closure::new(self.0);
        let graph = Arc::new(closure.graph()?);
        let decoding = Arc::clone(&graph);
        let mut encoding =
            cycle::undirected(&graph, None, move |edges| closure.solution(&decoding, edges), control)?;
        encoding.model.minimize([], 1);
        encoding.cap = Some(1);
        Ok(encoding)
    }
}

impl Problem<Solution> for GraphCover<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.0
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let graph = self.0.graph();
        ensure_memory("a first cover", GREEDY_BYTES * (graph.vertex_count() + graph.edge_count()) as u128)?;
        offer(incumbent, &Part::whole(graph).greedy(graph.edges()));
        incumbent.prove_bound(1, by_ends());
        Ok(())
    }

    fn reduce(&self, _: Purpose, control: &Control) -> Result<Option<Reduction<'_, Solution>>, SolveError> {
        let kernel = Arc::new(Kernel::new(self.0.graph(), control)?);
        let method =
            if kernel.parts.is_empty() { "reductions that left nothing for a solver" } else { "reductions" };
        let [lifting, restricting] = [kernel.clone(), kernel.clone()];
        let part = |number| Box::new(PartCover::new(kernel.clone(), number)) as _;
        Ok(Some(Reduction {
            parts: (0..kernel.parts.len()).map(part).collect(),
            offset: kernel.offset() as i64,
            provenance: if kernel.searched {
                Provenance::search(method)
            } else {
                Provenance::argument(method)
            },
            lift: Box::new(move |parts| lifting.lift(parts.iter().copied().map(Cover::of)).solution()),
            restrict: Box::new(move |whole| {
                restricting.restrict(&Cover::of(whole)).map(|part| part.solution()).collect()
            }),
        }))
    }

    /// They all work on the parts.
    fn methods(&self) -> Vec<Member<'_, Solution>> {
        Vec::new()
    }

    fn formulations(&self) -> usize {
        2
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let graph = self.0.graph();
        match (request.purpose, request.best) {
            _ if request.formulation > 0 => self.encode_one_path(request.control()),
            (Purpose::Export, _) => model::encode(graph, request.control()),
            (Purpose::Listing, Some(best)) => {
                model::encode_optima(graph, &Cover::of(best), request.control())
            }
            _ => model::encode_part(Cow::Owned(Part::whole(graph)), None, request),
        }
    }
}

impl Verifiable<Solution> for GraphCover<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let graph = self.0.graph();
        if graph.edge_count() > MAX_EDGES_TO_SEARCH {
            check.skip_search();
        }
        Ok(cross_check::of_cover(graph, check)?)
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(Box::new(Lagrangian::new(self.0, answer, |_| None)?))
    }

    fn argument(&self, answer: &Answer, control: &Control) -> Option<Argument> {
        let Some(Solution::Paths(paths)) = &answer.solution else { return None };
        Some(Argument { kind: SEPARATOR, witness: separator::tight(self.0.graph(), paths, control)? })
    }

    fn better_than(&self, bound: Option<i64>, _: &[u32], control: &Control) -> Result<Model, SolveError> {
        model::fewer_than(self.0.graph(), bound, control)
    }
}
