//! `worst`: the most moves that any solvable start needs, which is the covering radius of the kernel.
//!
//! In the words of [`trefoil_gf2::Code`], a worst start needs every loose move and minimises the largest Walsh
//! coefficient.

use std::sync::OnceLock;

use trefoil_answer::{Rules, Status, require};
use trefoil_control::{Control, lock};
use trefoil_engine::{
    Budget, Classes, CrossCheck, Encoding, Incumbent, Member, Patience, Portfolio, Problem, Provenance,
    Purpose, Request, Role, Schedule, SolveError, Verifiable, Visit, cached,
};
use trefoil_proof::Tactic;

use super::solve::FewestMoves;
use super::state_graph;
use crate::encodings::worst as model;
use crate::methods::distances::Table;
use crate::methods::symmetry::{class_of, symmetries};
use crate::methods::system::{self, hard_start};
use crate::methods::worst::members::{EASY_DIMENSION, KernelForms, each_farthest};
use crate::proofs::QuietPatterns;
use crate::rules::{Answer, Flip, Solution, Task};

/// The first round, which settles every easy kernel.
const FIRST_ROUND: Budget = Budget::nanos(1 << 30);
/// Beyond an easy kernel the search may never end. Without a time limit it gets a second round and no more.
pub(crate) const PATIENCE: Budget = FIRST_ROUND.times(4);
/// The most word operations of a table from which all worst starts are listed.
const MAX_LISTING_EFFORT: u64 = 1 << 32;
/// What solving an answer's start afresh may take.
const CHECK_BUDGET: Budget = Budget::nanos(1 << 28);

pub(crate) struct Worst<'a> {
    flip: &'a Flip,
    /// It stays empty for a wheel.
    kernel: OnceLock<KernelForms<'a>>,
    symmetries: OnceLock<Vec<Vec<u32>>>,
}

impl<'a> Worst<'a> {
    pub fn new(flip: &'a Flip) -> Self {
        Self { flip, kernel: OnceLock::new(), symmetries: OnceLock::new() }
    }

    fn kernel(&self, control: &Control) -> Result<&KernelForms<'a>, SolveError> {
        cached(&self.kernel, || KernelForms::new(self.flip, control))
    }
}

impl Problem<Solution> for Worst<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.flip
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        if system::cycles(self.flip.shape()).is_none() {
            self.kernel(incumbent.control())?;
        }
        Ok(())
    }

    fn schedule(&self) -> Schedule {
        let Some(KernelForms { coset, tied, .. }) = self.kernel.get() else { return Schedule::ONE_STEP };
        let (first, dimension) = (FIRST_ROUND, coset.basis.len());
        Schedule {
            first,
            rounds_only_to_share: false,
            warm_start: first,
            head_start: first,
            sat: None,
            ilp: None,
            patience: match tied {
                _ if dimension <= EASY_DIMENSION => Patience::Endless,
                Some(_) => Patience::UpTo(PATIENCE),
                None => Patience::UpTo(first),
            },
        }
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let Some(cycles) = system::cycles(self.flip.shape()) else {
            return self.kernel.get().map(KernelForms::members).unwrap_or_default();
        };
        vec![Member::once("the cycle structure", Role::Prover, move |incumbent| {
            cycles.ensure_fits()?;
            let (moves, provenance) = (cycles.worst(), Provenance::argument("the wheel's cycle structure"));
            incumbent.prove_optimal(moves.weight() as i64, hard_start(self.flip, &moves), provenance);
            Ok(())
        })]
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let control = request.control();
        if request.purpose == Purpose::Listing {
            return Err(SolveError::Refused(
                "the model of `worst` does not tell all starts apart; only the backends `auto` and \
                 `direct` list them"
                    .into(),
            ));
        }
        let (mut encoding, derivation) = match system::cycles(self.flip.shape()) {
            Some(cycles) => (model::of_wheel(self.flip, cycles, control)?, "the wheel's cycle structure"),
            None => {
                let biases = self.kernel.get().and_then(|kernel| lock(&kernel.biases).clone());
                let hint =
                    biases.filter(|_| matches!(request.purpose, Purpose::WarmStarted | Purpose::Portfolio));
                let tied = model::small_kernel(self.flip, control)?;
                (model::of_kernel(self.flip, tied, hint.as_deref(), control)?, "elimination")
            }
        };
        encoding.derived_by = Some(derivation);
        Ok(encoding)
    }

    fn classes(&self, control: &Control) -> Result<Classes<'_, Solution>, SolveError> {
        let symmetries = cached(&self.symmetries, || symmetries(self.flip.shape(), control))?;
        Ok(Classes::new(move |solution| {
            let Solution::Worst { start, .. } = solution else { return Box::default() };
            let differing = (0..start.len()).filter(|&cell| start[cell] != self.flip.goal()[cell]);
            class_of(symmetries, &Vec::from_iter(differing.map(|cell| cell as u32)))
        }))
    }

    /// Visits every worst start, each with one shortest solution.
    fn list(
        &self,
        _: &Solution,
        _: i64,
        portfolio: &Portfolio,
        visit: Visit<'_, Solution>,
    ) -> Result<Option<bool>, SolveError> {
        let (shape, control) = (self.flip.shape(), portfolio.control());
        let kernel = system::kernel(shape, control)?;
        let Some(table) = Table::plan(&kernel).filter(|table| table.cost() <= MAX_LISTING_EFFORT) else {
            return Err(SolveError::Refused(
                "this puzzle has too many starts to list all the worst ones".into(),
            ));
        };
        each_farthest(shape, &kernel, &table, control, &mut |moves| visit(hard_start(self.flip, &moves)))
            .map(Some)
    }
}

impl Verifiable<Solution> for Worst<'_> {
    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(Box::new(QuietPatterns::new(self.flip, answer)?))
    }

    /// A replay shows that the moves solve the answer's start, but not that the start needs them all.
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        state_graph::compare(self.flip, check)?;
        let Some(Solution::Worst { start, moves }) = &check.answer.solution else { return Ok(()) };
        check.doubt_value();
        let (shape, goal) = (self.flip.shape().clone(), self.flip.goal().to_vec());
        let flip = Flip::new(shape, Some(start.clone()), Some(goal), Task::Solve)?;
        let solved = Portfolio::direct(check.control).within(CHECK_BUDGET).solve(&FewestMoves::new(&flip))?;
        let (said, fewest) = (moves.len() as i64, solved.value.unwrap_or(i64::MAX));
        require!(said <= fewest, "the start is said to need {said} moves, but {fewest} solve it");
        if solved.status == Status::Optimal {
            check.confirm_value("solving the start afresh takes as many moves");
        }
        Ok(())
    }
}
