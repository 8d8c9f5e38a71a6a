//! `solve`: the fewest moves from the start to the goal.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use num_bigint::BigUint;
use trefoil_answer::{Argument, Rules, Status, Violation};
use trefoil_control::{Control, format_bytes};
use trefoil_engine::{
    Budget, Classes, CrossCheck, Encoding, Incumbent, Member, Portfolio, Problem, Provenance, Purpose,
    Request, Role, Schedule, SolveError, Step, Verifiable, Visit, cached,
};
use trefoil_formats::printable;
use trefoil_gf2::{Bits, Coset, CosetSearch, Effort, LISTING_BYTES, Method};
use trefoil_model::Model;
use trefoil_proof::Tactic;

use super::state_graph;
use crate::encodings::solve::{audit, equations, kernel_model};
use crate::methods::chase::Chase;
use crate::methods::coset;
use crate::methods::cycles::Cycles;
use crate::methods::lightest::{COUNTING, Equations};
use crate::methods::symmetry::{class_of, symmetries};
use crate::methods::system::{self, offer, presses, word_operations};
use crate::proofs;
use crate::rules::{Answer, Flip, PARITY_SET, Shape, Solution};

/// The first round of a general puzzle's methods, and the last before a SAT solver joins in.
const FIRST_ROUND: Budget = Budget::nanos(1 << 18);
const HEAD_START: Budget = Budget::nanos(1 << 30);
/// The last round that finds solutions for a named backend to start from.
const WARM_START: Budget = Budget::nanos(1 << 26);
/// The most members of a parity set that a reason names.
const NAMED_CELLS: usize = 12;
/// The most cells that a press flips on a plain grid.
const PRESS: usize = 5;
const ELIMINATION: &str = "elimination";

pub(super) struct FewestMoves<'a> {
    flip: &'a Flip,
    equations: Equations<'a>,
    search: OnceLock<CosetSearch>,
    symmetries: OnceLock<Vec<Vec<u32>>>,
}

impl<'a> FewestMoves<'a> {
    pub fn new(flip: &'a Flip) -> Self {
        Self {
            flip,
            equations: Equations::new(flip.shape(), system::change(flip)),
            search: OnceLock::new(),
            symmetries: OnceLock::new(),
        }
    }

    fn coset(&self, control: &Control) -> Result<Option<&Coset>, SolveError> {
        self.equations.coset(control)
    }

    fn search(&self, coset: &Coset, control: &Control) -> Result<&CosetSearch, SolveError> {
        Ok(cached(&self.search, || coset::search(self.flip.shape(), coset, control))?)
    }

    /// A grid's solutions. Other puzzles' models state their equations as they are.
    fn coset_of_grid(&self, control: &Control) -> Result<Option<&Coset>, SolveError> {
        if matches!(self.flip.shape(), Shape::Grid { .. }) { self.coset(control) } else { Ok(None) }
    }

    fn by_cycles(&self, cycles: Cycles, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        if cycles.parity_set(&self.equations.change).is_some() {
            return self.refute(incumbent);
        }
        cycles.ensure_fits()?;
        let moves = cycles.solve(&self.equations.change, incumbent.control())?.first();
        let provenance = Provenance::argument("the wheel's cycle structure");
        incumbent.prove_optimal(moves.weight() as i64, presses(&moves), provenance);
        Ok(())
    }

    /// A short solution of a grid, by information-set decoding.
    fn guess(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let control = incumbent.control();
        match self.coset_of_grid(control) {
            Ok(Some(coset)) => {
                offer(incumbent, &coset.offset);
                if !coset.basis.is_empty() {
                    offer(incumbent, &self.search(coset, control)?.guess(control)?);
                }
            }
            Ok(None) => {}
            // One solution needs no memory for the kernel. The search that does will say so.
            Err(SolveError::TooLarge(_)) => {
                if let Some(moves) = system::chased(self.flip.shape(), &self.equations.change, control)? {
                    offer(incumbent, &moves);
                }
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// `reached` is the search's own bound so far.
    fn search_coset(
        &self,
        reached: &mut usize,
        budget: Budget,
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<Step, SolveError> {
        let control = incumbent.control();
        let Some(coset) = self.coset(control)? else {
            return self.refute(incumbent).map(|()| Step::Finished);
        };
        offer(incumbent, &coset.offset);
        if coset.basis.is_empty() {
            let provenance = Provenance::argument("elimination, which leaves one solution");
            incumbent.prove_bound(coset.offset.weight() as i64, provenance);
            return Ok(Step::Finished);
        }
        let by = |method| Provenance::search(format!("{method} the 2^{} solutions", coset.basis.len()));
        // Information sets take several times their count of word operations.
        let open_ended = self.equations.share(budget, *reached, incumbent) / 4;
        let effort = word_operations(budget).map(|sure| Effort { sure, open_ended });
        let lightest = self.search(coset, control)?.lightest(effort, control, &|moves, bound| {
            offer(incumbent, &moves);
            // Only the end tells which method has closed the gap.
            if incumbent.is_improved_by(bound as i64) {
                incumbent.prove_bound(bound as i64, by("a search of"));
            }
        });
        offer(incumbent, &lightest.vector);
        *reached = lightest.bound;
        let method = match lightest.method {
            Method::Transform => "a Walsh-Hadamard transform over",
            Method::InformationSets => "an information-set search of",
            Method::Subcode => "a search, by the classes of a subcode, of",
            Method::Quarters => "a meet-in-the-middle search, by sub-lattices, of",
        };
        self.equations.prove(incumbent, lightest.bound, by(method));
        control.check()?;
        let lists = "a proof would need longer lists of each sub-lattice's patterns than fit in memory";
        Ok(if effort.is_some() { Step::Paused } else { Step::OutOfReach(lists.into()) })
    }

    fn refute(&self, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
        let set = system::parity_set(self.flip, incumbent.control())?
            .ok_or_else(|| Violation::new("elimination finds no solution, but no parity set shows why"))?;
        incumbent.prove_infeasible(reason(self.flip.shape(), &set), Provenance::argument("a parity set"));
        Ok(())
    }

    /// The model that a backend solves soonest.
    fn encode_for_search(
        &self,
        request: &Request<'_, Solution>,
    ) -> Result<Encoding<'static, Solution>, SolveError> {
        let (shape, control) = (self.flip.shape(), request.control());
        let hint = match request.best {
            Some(Solution::Presses(moves)) => {
                Some(Bits::from_ones(shape.moves(), moves.iter().map(|&index| index as usize)))
            }
            _ => None,
        };
        let Some(chase) = Chase::of(shape) else {
            let mut encoding = equations::stated(self.flip, control)?;
            let made = hint
                .iter()
                .flat_map(|moves| (0..).zip(&encoding.decisions).map(|(at, lit)| lit.is(moves.get(at))));
            encoding.model.hint(made);
            return Ok(encoding);
        };
        let mut encoding = match self.coset(control)? {
            Some(coset) => kernel_model::encode(shape, coset, hint.as_ref(), control)?,
            None => equations::chased(chase, self.equations.change.clone(), control)?,
        };
        encoding.derived_by = Some(ELIMINATION);
        Ok(encoding)
    }
}

impl Problem<Solution> for FewestMoves<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self.flip
    }

    /// The coset search is far the quickest on wheels and grids. On other puzzles, methods for unlike structures take
    /// turns, and a SAT solver joins in where the linear relaxation is out of reach.
    fn schedule(&self) -> Schedule {
        if matches!(self.flip.shape(), Shape::Wheel { .. } | Shape::Grid { .. }) {
            return Schedule::ONE_STEP;
        }
        let sat = (!self.equations.is_relaxable()).then_some(Budget::ZERO);
        Schedule {
            first: FIRST_ROUND,
            warm_start: WARM_START,
            head_start: HEAD_START,
            sat,
            ..Schedule::ONE_STEP
        }
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        if let Some(cycles) = system::cycles(self.flip.shape()) {
            return vec![Member::once("the cycle structure", Role::Prover, move |to| {
                self.by_cycles(cycles, to)
            })];
        }
        let mut reached = 0;
        let search = Member::from_fn("the search for shorter solutions", Role::Prover, move |budget, to| {
            self.search_coset(&mut reached, budget, to)
        });
        if let Shape::Grid { .. } = self.flip.shape() {
            let count = Member::once("counting", Role::Prover, |to: &Incumbent<'_, Solution>| {
                to.prove_bound(
                    self.equations.change.weight().div_ceil(PRESS) as i64,
                    Provenance::argument(COUNTING),
                );
                Ok(())
            });
            return vec![
                count,
                Member::once("information-set decoding", Role::WarmStart, |to| self.guess(to)),
                search,
            ];
        }
        let first = self.equations.first_members(|incumbent| self.refute(incumbent));
        first.into_iter().chain([search]).chain(self.equations.searches()).collect()
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        let control = request.control();
        let mut encoding = match request.purpose {
            Purpose::Export if let Some(coset) = self.coset_of_grid(control)? => {
                equations::eliminated(self.flip.shape(), coset, control)?
            }
            Purpose::Export | Purpose::Pure => equations::stated(self.flip, control)?,
            Purpose::WarmStarted | Purpose::Portfolio | Purpose::Listing => {
                self.encode_for_search(request)?
            }
        };
        if let (Purpose::Listing, Some(value)) = (request.purpose, request.value) {
            encoding.model.require_value(value);
        }
        Ok(encoding)
    }

    fn explain_infeasible(&self, control: &Control) -> Option<String> {
        Some(reason(self.flip.shape(), &system::parity_set(self.flip, control).ok()??))
    }

    fn classes(&self, control: &Control) -> Result<Classes<'_, Solution>, SolveError> {
        let symmetries = cached(&self.symmetries, || symmetries(self.flip.shape(), control))?;
        Ok(Classes::new(move |solution| match solution {
            Solution::Presses(moves) => class_of(symmetries, moves),
            _ => Box::default(),
        }))
    }

    fn listing_cap(&self) -> Option<String> {
        Some(format!(
            "the cap of {} on the solutions of each independent part",
            format_bytes(LISTING_BYTES as u128)
        ))
    }

    /// The independent parts of the kernel multiply.
    fn count_optima(&self, control: &Control) -> Result<Option<(String, bool)>, SolveError> {
        if let Some(cycles) = system::cycles(self.flip.shape()) {
            return Ok(Some((cycles.solve(&self.equations.change, control)?.count().to_string(), true)));
        }
        let Some(coset) = self.coset(control)? else { return Ok(None) };
        let counts = self.search(coset, control)?.count_lightest(control)?;
        Ok(counts.map(|(counts, is_complete)| {
            (counts.into_iter().map(BigUint::from).product::<BigUint>().to_string(), is_complete)
        }))
    }

    fn list(
        &self,
        _: &Solution,
        _: i64,
        portfolio: &Portfolio,
        visit: Visit<'_, Solution>,
    ) -> Result<Option<bool>, SolveError> {
        let control = portfolio.control();
        let mut visit =
            |moves: Bits| if control.stopped() { ControlFlow::Break(()) } else { visit(presses(&moves)) };
        if let Some(cycles) = system::cycles(self.flip.shape()) {
            return Ok(Some(cycles.solve(&self.equations.change, control)?.each(&mut visit).is_continue()));
        }
        let Some(coset) = self.coset(control)? else { return Ok(Some(true)) };
        Ok(Some(self.search(coset, control)?.each_lightest(control, &mut visit)?))
    }
}

impl Verifiable<Solution> for FewestMoves<'_> {
    fn cross_check(&self, check: &mut CrossCheck<'_, Solution>) -> Result<(), SolveError> {
        Ok(state_graph::compare(self.flip, check)?)
    }

    fn argument(&self, answer: &Answer, control: &Control) -> Option<Argument> {
        (answer.status == Status::Infeasible).then_some(())?;
        Some(Argument { kind: PARITY_SET, witness: system::parity_set(self.flip, control).ok()?? })
    }

    fn tactic(&self, answer: &Answer, _: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Ok(Box::new(proofs::Equations::new(self.flip, answer)?))
    }

    fn better_than(&self, bound: Option<i64>, _: &[u32], control: &Control) -> Result<Model, SolveError> {
        let mut model = match (self.flip.shape(), self.coset_of_grid(control)?) {
            (shape @ &Shape::Grid { cols, .. }, Some(coset)) => {
                audit::confirm(self.flip, cols, coset, control)?;
                kernel_model::encode(shape, coset, None, control)?.model
            }
            _ => equations::stated(self.flip, control)?.model,
        };
        if let Some(bound) = bound {
            model.require_better_than(bound);
        }
        Ok(model)
    }
}

/// A parity set in words.
fn reason(shape: &Shape, set: &[u32]) -> String {
    if let [cell] = set {
        return format!("no move flips {}, which differs from the goal", shape.describe_cell(*cell as usize));
    }
    let name = |&cell: &u32| match (shape.label(cell as usize), shape.layout()) {
        (place, Some(_)) => format!("[{place}]"),
        (label, None) => printable(&label).into_owned(),
    };
    let mut names: Vec<String> = set.iter().take(NAMED_CELLS).map(name).collect();
    let last =
        if set.len() > NAMED_CELLS { Some(format!("{} more", set.len() - NAMED_CELLS)) } else { names.pop() };
    format!(
        "every move flips an even number of the {} {} and {}, but an odd number of them differ from the goal",
        if let Shape::Wheel { .. } = shape { "slices" } else { "cells" },
        names.join(", "),
        last.unwrap_or_default()
    )
}
