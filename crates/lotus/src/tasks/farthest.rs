//! `farthest`: the layouts that are farthest from the start.

use std::sync::OnceLock;

use num_bigint::BigUint;
use trefoil_answer::{Rules, Status, Violation, require};
use trefoil_control::Control;
use trefoil_engine::{
    Classes, CrossCheck, Encoding, Member, Portfolio, Problem, Request, Role, SolveError, Verifiable, Visit,
    cached,
};

use crate::cross_check::distance;
use crate::cross_check::state_graph::{SOURCE, StateGraph};
use crate::methods::layouts::count::count;
use crate::methods::moves::farthest::{Distances, LISTED};
use crate::methods::moves::pair::Pair;
use crate::rules::{Lotus, Solution};

pub(super) struct Farthest<'a> {
    lotus: &'a Lotus,
    /// The sweep, kept for listing.
    swept: OnceLock<Distances>,
}

impl<'a> Farthest<'a> {
    pub fn new(lotus: &'a Lotus) -> Self {
        Self { lotus, swept: OnceLock::new() }
    }
}

impl Problem<Solution> for Farthest<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.lotus
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let (board, start) = (self.lotus.board(), self.lotus.start());
        vec![Member::once("the sweep", Role::Prover, move |incumbent| {
            cached(&self.swept, || Distances::new(board, start, incumbent))?.post(board, start, incumbent)
        })]
    }

    fn encode(&self, _: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Err(SolveError::no_encoding(self.lotus.task()))
    }

    fn classes(&self, _: &Control) -> Result<Classes<'_, Solution>, SolveError> {
        Ok(super::classes::classes(self.lotus.board()))
    }

    fn listing_cap(&self) -> Option<String> {
        Some(format!("the cap of {LISTED} farthest layouts"))
    }

    fn list(
        &self,
        _: &Solution,
        _: i64,
        portfolio: &Portfolio,
        visit: Visit<'_, Solution>,
    ) -> Result<Option<bool>, SolveError> {
        let list = |swept: &Distances| {
            swept.list(self.lotus.board(), self.lotus.start(), portfolio.control(), visit)
        };
        self.swept.get().map(list).transpose()
    }
}

impl Verifiable<Solution> for Farthest<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        let (board, start, answer) = (self.lotus.board(), self.lotus.start(), check.answer);
        require!(answer.status != Status::Infeasible, "some layout is always farthest");
        let Some(Solution::Farthest { layout, histogram, .. }) = &answer.solution else { return Ok(()) };
        check.doubt_results();
        distance::confirm(Pair { board, start, goal: layout }, check)?;
        if answer.status == Status::Optimal {
            let (sum, count) = (histogram.iter().sum::<BigUint>(), count(board, check.control)?);
            require!(
                sum == count || sum < count && !board.is_reconfigurable(),
                "the histogram holds {sum} layouts, but the board has {count}"
            );
            if sum == count {
                let total = if board.is_lotus() { "determinant" } else { "count of all layouts" };
                check.passed(format!("the histogram adds up to the {total}"));
            }
        }
        if let Some(graph) = StateGraph::new(board, start, check.control)? {
            let mut counts = Vec::new();
            for (_, distance) in graph.distances(0) {
                counts.resize(counts.len().max(distance as usize + 1), BigUint::ZERO);
                counts[distance as usize] += 1u8;
            }
            require_same(histogram, &counts, "petgraph")?;
            check.compare_optimum(SOURCE, Some(counts.len() as i64 - 1))?;
            check.confirm_results();
        } else if check.is_foreign {
            // The sweep is kept, so a search that starts from this answer does not repeat it.
            check.skip_search();
            let swept = Portfolio::direct(check.control).solve(self)?;
            check.compare("a fresh sweep", &swept)?;
            if swept.status == Status::Optimal {
                check.confirm_results();
            }
        }
        Ok(())
    }

    fn compare_results(
        &self,
        claimed: &Solution,
        proven: &Solution,
        source: &str,
    ) -> Result<bool, Violation> {
        let (Solution::Farthest { histogram, .. }, Solution::Farthest { histogram: counts, .. }) =
            (claimed, proven)
        else {
            return Ok(false);
        };
        require_same(histogram, counts, source).map(|()| true)
    }
}

/// A histogram must be right as far as it goes.
fn require_same(histogram: &[BigUint], counts: &[BigUint], source: &str) -> Result<(), Violation> {
    for (distance, claimed) in histogram.iter().enumerate() {
        let count = counts.get(distance).unwrap_or(&BigUint::ZERO);
        require!(claimed == count, "{source} finds {count} layouts at distance {distance}, not {claimed}");
    }
    Ok(())
}
