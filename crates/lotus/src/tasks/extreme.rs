//! The four extremal tasks: the fewest or the most independent flowers or dependents.

use std::sync::OnceLock;

use trefoil_answer::{Argument, Rules, Sense, require};
use trefoil_control::Control;
use trefoil_engine::{
    Budget, Classes, CrossCheck, Encoding, Incumbent, Member, Paradigm, Patience, Portfolio, Problem,
    Provenance, Purpose, Request, Role, Schedule, SolveError, Verifiable, Visit,
};
use trefoil_model::Model;
use trefoil_proof::Tactic;

use super::round_rim;
use crate::cross_check::layout::measure;
use crate::encodings::layout::{Objective, Stated, building_work};
use crate::methods::layouts::backtrack::backtracking;
use crate::methods::layouts::bounds::{self, Bound};
use crate::methods::layouts::construct;
use crate::methods::layouts::listing::list_optima;
use crate::methods::layouts::members::{
    Annealing, BrokenProfile, QUICK, STEP, backtrack, first_round, layout_of, offer,
};
use crate::methods::layouts::space::{Aim, Measure, Space};
use crate::methods::layouts::trees::Trees;
use crate::proofs::Layouts;
use crate::rules::{ALL_FLOWERS, Answer, DEPTH, Layout, Lotus, Solution};

/// The longest run of annealing before a named backend starts, for each peg. Solvers find layouts with many
/// independent flowers sooner than annealing does, so that task gets a short one.
const WARM_START_PER_PEG: Budget = STEP.times(1 << 16);
const SHORT_WARM_START_PER_PEG: Budget = STEP.times(1 << 11);
/// The longest such run on any board: about a second.
const MAX_WARM_START: Budget = STEP.times(1 << 27);

pub(super) struct Extreme<'a> {
    lotus: &'a Lotus,
    space: Space<'a>,
    aim: Aim,
    /// The space without the layouts that symmetry and dominance make needless.
    narrowed: OnceLock<Space<'a>>,
    counted: OnceLock<Bound>,
    /// A valid layout that keeps the pins and the wanted symmetry, if there is any.
    constructed: OnceLock<Option<Layout>>,
}

impl<'a> Extreme<'a> {
    pub fn new(lotus: &'a Lotus, aim: Aim) -> Self {
        let space = Space::new(lotus.board(), lotus.require());
        Self {
            lotus,
            space,
            aim,
            narrowed: OnceLock::new(),
            counted: OnceLock::new(),
            constructed: OnceLock::new(),
        }
    }

    /// Refuses an instance whose task is not extremal.
    pub fn of(lotus: &'a Lotus) -> Result<Self, SolveError> {
        let refusal = || SolveError::Refused(format!("`{}` is not an extremal task", lotus.task()));
        Ok(Self::new(lotus, Aim::of(lotus.task()).ok_or_else(refusal)?))
    }

    fn narrowed(&self) -> &Space<'a> {
        self.narrowed.get_or_init(|| self.space.narrowed(self.aim))
    }

    fn counted(&self) -> Bound {
        *self.counted.get_or_init(|| bounds::bound(&self.space, self.aim))
    }

    fn count(&self, incumbent: &Incumbent<'_, Solution>) {
        if let Some((reason, method)) = bounds::contradiction(&self.space) {
            return incumbent.prove_infeasible(reason, Provenance::argument(method));
        }
        let (bound, method) = self.counted();
        incumbent.prove_bound(bound, Provenance::argument(method));
        if self.constructed.get() == Some(&None) {
            incumbent.prove_infeasible(
                format!(
                    "the pinned {}s contradict each other, or force a loop or an overlap",
                    self.space.board.noun()
                ),
                Provenance::search("following every allowed pointer back from the rim"),
            );
        }
    }

    /// The space with no more dependents than `most`.
    fn capped(space: &Space<'a>, most: i64) -> Space<'a> {
        space.with_limits(space.limits.within(Measure::Dependents, 0, most))
    }

    /// The model of the fewest dependents grows with the square of those that it allows. So it allows no more
    /// than a known layout has, and at first not many more than the bound.
    fn cap(&self, bound: i64, value: Option<i64>) -> (i64, bool) {
        let enough = self.space.limits.dependents.high.min(value.unwrap_or(i64::MAX));
        let cap = enough.min(bound + bound / 2 + 2);
        (cap, cap == enough)
    }

    fn encode_for_search(
        &self,
        request: &Request<'_, Solution>,
    ) -> Result<Encoding<'static, Solution>, SolveError> {
        let (aim, is_pure) = (self.aim, request.purpose == Purpose::Pure);
        let (mut space, mut cap) = (if is_pure { &self.space } else { self.narrowed() }.clone(), None);
        if aim == Aim::MIN_DEPENDENTS {
            let counted = if is_pure { 0 } else { self.counted().0 };
            let (most, is_enough) = self.cap(request.bound.unwrap_or(0).max(counted), request.value);
            (space, cap) = (Self::capped(&space, most), (!is_enough).then_some(most));
        }
        let doubled =
            aim == Aim::MAX_INDEPENDENT && request.paradigm == Paradigm::Sat && space.board.is_lotus();
        let objective = if doubled { Objective::DoubleIndependent } else { Objective::Optimise(aim) };
        let mut stated = Stated::new(&space, objective, request.control())?;
        if let Some(layout) = request.best.and_then(layout_of).and_then(|layout| space.adopt(layout)) {
            stated.hint(space.board, &layout);
        }
        let mut encoding = stated.into_encoding();
        (encoding.scale, encoding.cap) = (1 + i64::from(doubled), cap);
        Ok(encoding)
    }
}

impl Problem<Solution> for Extreme<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.lotus
    }

    fn begin(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let (space, mut last) = (self.space.rim_outwards(self.aim), None);
        for layout in construct::layouts(&space, self.aim) {
            offer(&self.space, self.aim, &layout, incumbent);
            last = Some(layout);
            if !incumbent.is_improved_by(self.counted().0) || incumbent.control().stopped() {
                break;
            }
        }
        self.constructed.get_or_init(|| last);
        Ok(())
    }

    fn schedule(&self) -> Schedule {
        let (board, is_dependents) = (self.space.board, self.aim == Aim::MIN_DEPENDENTS);
        let per_peg =
            if self.aim == Aim::MAX_INDEPENDENT { SHORT_WARM_START_PER_PEG } else { WARM_START_PER_PEG };
        let most = if is_dependents { self.cap(self.counted().0, None).0 } else { i64::MAX };
        Schedule {
            first: first_round(board),
            rounds_only_to_share: false,
            warm_start: per_peg.times(board.len() as u64).min(MAX_WARM_START),
            head_start: QUICK.max(first_round(board)),
            sat: building_work(&Self::capped(&self.space, most)),
            ilp: None,
            patience: Patience::Endless,
        }
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let (space, aim) = (&self.space, self.aim);
        let mut members = vec![Member::once("counting", Role::Prover, |incumbent| {
            self.count(incumbent);
            Ok(())
        })];
        if aim.measure == Measure::Independent {
            let method = BrokenProfile { space, aim, has_been_quick: false };
            members.push(Member::new("dynamic programming", Role::Prover, method));
        }
        if let Some(Some(seed_layout)) = self.constructed.get() {
            let method = Annealing { space, aim, seed_layout, bound: self.counted().0, rng: None };
            members.push(Member::new("annealing", Role::WarmStart, method));
        }
        members
            .extend(Trees::new(space, aim).map(|trees| Member::new("set partitioning", Role::Prover, trees)));
        members.extend(round_rim::member(space, aim, self.counted().0));
        let mut search = None;
        members.push(Member::from_fn("backtracking", Role::Prover, move |budget, incumbent| {
            let search = match &mut search {
                Some(search) => search,
                None => search.insert(backtracking(self.narrowed(), None)?),
            };
            backtrack(&mut **search, space, aim, budget, incumbent)
        }));
        members
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let (space, aim, control) = (&self.space, self.aim, request.control());
        let stated = match request.purpose {
            Purpose::Pure | Purpose::WarmStarted | Purpose::Portfolio => {
                return self.encode_for_search(request);
            }
            Purpose::Export => {
                // The model of the fewest dependents needs to allow no more than some layout has.
                let known = || space.value(&construct::layouts(space, aim).next()?, aim.measure);
                let most = if aim == Aim::MIN_DEPENDENTS { known() } else { None };
                Stated::new(
                    &Self::capped(space, most.unwrap_or(i64::MAX)),
                    Objective::Optimise(aim),
                    control,
                )?
            }
            // No layout is better, so a model needs only the limit that keeps out the worse ones.
            Purpose::Listing => {
                let worse = request
                    .value
                    .map(|value| if aim.sense == Sense::Minimize { value + 1 } else { value - 1 });
                let no_worse = space.with_limits(space.limits.better_than(aim, worse));
                let mut stated = Stated::new(&no_worse, Objective::None, control)?;
                if let Some(layout) = request.best.and_then(layout_of) {
                    stated.hint(space.board, layout);
                }
                stated
            }
        };
        Ok(stated.into_encoding())
    }

    /// With the board's symmetry broken and the rim turned outwards, or each part would have to do without.
    fn encode_for_parts(
        &self,
        request: &Request<'_, Solution>,
    ) -> Result<Encoding<'_, Solution>, SolveError> {
        self.encode_for_search(&Request { purpose: Purpose::WarmStarted, ..*request })
    }

    fn classes(&self, _: &Control) -> Result<Classes<'_, Solution>, SolveError> {
        Ok(super::classes::classes(self.space.board))
    }

    fn list(
        &self,
        best: &Solution,
        value: i64,
        portfolio: &Portfolio,
        visit: Visit<'_, Solution>,
    ) -> Result<Option<bool>, SolveError> {
        let Some(known) = layout_of(best) else { return Ok(None) };
        let visit = &mut |layout: &[_]| visit(Solution::Layout(layout.to_vec()));
        let complete =
            list_optima(&self.space, self.aim, (value, known), portfolio.control(), visit, |visit| {
                portfolio.enumerate(self, best, value, &mut |solution| {
                    visit(layout_of(&solution).unwrap_or(known))
                })
            });
        complete.map(Some)
    }
}

impl Verifiable<Solution> for Extreme<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        if let Some(Solution::Layout(layout)) = &check.answer.solution {
            let value = i64::from(measure(self.space.board, layout)?.of(self.lotus.task()));
            require!(check.answer.value == Some(value), "petgraph measures the layout's value as {value}");
            check.passed("petgraph finds no loop and measures the same value");
        }
        Ok(())
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(Box::new(Layouts::new(self.lotus.board(), self.lotus.require(), Some(self.aim), answer)?))
    }

    fn argument(&self, _: &Answer, _: &Control) -> Option<Argument> {
        match self.aim {
            Aim::MIN_DEPENDENTS => {
                let (deepest, _) = (0..).zip(self.space.board.depths()).max_by_key(|&(_, depth)| depth)?;
                Some(Argument { kind: DEPTH, witness: vec![deepest] })
            }
            Aim::MAX_DEPENDENTS => Some(Argument { kind: ALL_FLOWERS, witness: Vec::new() }),
            _ => None,
        }
    }

    fn better_than(&self, bound: Option<i64>, _: &[u32], control: &Control) -> Result<Model, SolveError> {
        let space = self.space.with_limits(self.space.limits.better_than(self.aim, bound));
        Ok(Stated::new(&space, Objective::Refutation, control)?.model)
    }
}
