//! The methods for `solve` that work on a puzzle's equations as they stand, as members of the portfolio.

use std::sync::{Mutex, OnceLock};

use trefoil_answer::Violation;
use trefoil_control::{Control, ensure_memory, lock};
use trefoil_engine::{Budget, Incumbent, Member, Provenance, Role, SolveError, Step, cached};
use trefoil_gf2::sparse::{BranchAndCut, ClusterSearch, Grown, MAX_RELAXED, Peeled, System};
use trefoil_gf2::{Bits, Coset, Trellis};

use super::chase::Chase;
use super::system::{self, offer, word_operations};
use crate::rules::{Shape, Solution};

/// A search whose bound is behind another's gets only this part of its budget.
const TRAILING_SHARE: u64 = 8;
/// What a trellis takes for each move of each order that is tried, beside its basis.
const SWEEP_WORK: u64 = 500;
/// The memory that a matching takes for each move.
const MATCHING_BYTES: u128 = 1_000;

pub(crate) const COUNTING: &str = "counting the cells that must change";

type To<'a> = Incumbent<'a, Solution>;

/// A start as a linear system, in the forms that the members share.
pub(crate) struct Equations<'a> {
    shape: &'a Shape,
    /// The cells that must change.
    pub change: Bits,
    sparse: OnceLock<System>,
    /// All the solutions, if there are any.
    coset: OnceLock<Option<Coset>>,
    /// The parity of their weights, if they share one.
    parity: OnceLock<Option<usize>>,
    tree: Mutex<Option<BranchAndCut>>,
}

impl<'a> Equations<'a> {
    pub fn new(shape: &'a Shape, change: Bits) -> Self {
        Self {
            shape,
            change,
            sparse: OnceLock::new(),
            coset: OnceLock::new(),
            parity: OnceLock::new(),
            tree: Mutex::default(),
        }
    }

    pub fn coset(&self, control: &Control) -> Result<Option<&Coset>, SolveError> {
        let solutions = || match Chase::of(self.shape) {
            Some(_) => system::solutions(self.shape, Some(&self.change), control),
            None => system::peeled_solutions(self.shape, self.sparse(control)?, control),
        };
        let coset = cached(&self.coset, solutions)?.as_ref();
        self.parity
            .get_or_init(|| coset.filter(|own| own.weight_step() == 2).map(|own| own.offset.weight() % 2));
        Ok(coset)
    }

    fn sparse(&self, control: &Control) -> Result<&System, SolveError> {
        cached(&self.sparse, || system::sparse(self.shape, Some(&self.change), control))
    }

    /// The members that need no elimination. `refute` explains a start that has no solution.
    pub fn first_members<'s>(
        &'s self,
        refute: impl Fn(&To<'_>) -> Result<(), SolveError> + 's,
    ) -> Vec<Member<'s, Solution>> {
        let mut members = vec![Member::once("counting", Role::Prover, |to| self.count(to))];
        if matches!(self.shape, Shape::General { moves, .. } if moves.iter().all(|flipped| flipped.len() <= 2))
        {
            members.push(Member::once("the T-join", Role::Prover, move |to| {
                ensure_memory(
                    "a matching",
                    MATCHING_BYTES * self.shape.moves().max(self.shape.cells()) as u128,
                )?;
                let Some(join) = self.sparse(to.control())?.t_join(to.control())? else { return refute(to) };
                let provenance = Provenance::search("a minimum T-join, by perfect matching");
                to.prove_optimal(join.weight() as i64, system::presses(&join), provenance);
                Ok(())
            }));
        }
        members
    }

    /// The searches. They leave a start with no solution to the search of the coset.
    pub fn searches(&self) -> Vec<Member<'_, Solution>> {
        let (mut clusters, mut trellis) = (None, None);
        let mut members = vec![
            Member::from_fn("growing clusters", Role::Prover, move |budget, to| {
                self.grow(&mut clusters, budget, to)
            }),
            Member::from_fn("dynamic programming", Role::Prover, move |budget, to| {
                self.sweep(&mut trellis, budget, to)
            }),
        ];
        if self.is_relaxable() {
            let member = |role| {
                Member::from_fn("branch and cut", role, move |budget, to| self.branch(role, budget, to))
            };
            members.extend([Role::WarmStart, Role::Prover].map(member));
        }
        members
    }

    /// Whether the puzzle is small enough for its linear relaxation.
    pub fn is_relaxable(&self) -> bool {
        self.shape.moves() <= MAX_RELAXED && self.shape.cells() <= 4 * MAX_RELAXED
    }

    /// A bound, raised to the parity that all solutions have, if they are known to have one.
    fn rounded(&self, bound: usize) -> i64 {
        (bound + self.parity.get().copied().flatten().map_or(0, |parity| (bound + parity) % 2)) as i64
    }

    pub fn prove(&self, to: &To<'_>, bound: usize, provenance: Provenance) {
        to.prove_bound(self.rounded(bound), provenance);
    }

    /// The word operations for a search that has `reached` a bound by itself.
    pub fn share(&self, budget: Budget, reached: usize, to: &To<'_>) -> u64 {
        let is_trailing = to.bound().is_some_and(|bound| bound > self.rounded(reached));
        word_operations(budget)
            .map_or(u64::MAX, |work| if is_trailing { work / TRAILING_SHARE } else { work })
    }

    fn count(&self, to: &To<'_>) -> Result<(), SolveError> {
        let (control, sparse) = (to.control(), self.sparse(to.control())?);
        Peeled::new(sparse, control)?.plain_solution().into_iter().for_each(|moves| offer(to, &moves));
        self.prove(to, sparse.counting_bound(), Provenance::argument(COUNTING));
        Ok(())
    }

    /// Looks for a solution as short as the bound, again and again.
    fn grow<'s>(
        &'s self,
        state: &mut Option<Clusters<'s>>,
        budget: Budget,
        to: &To<'_>,
    ) -> Result<Step, SolveError> {
        let (control, sparse) = (to.control(), self.sparse(to.control())?);
        let Clusters { search, reached } =
            state.get_or_insert_with(|| Clusters { search: ClusterSearch::new(sparse), reached: 0 });
        let mut effort = self.share(budget, *reached, to);
        while !to.is_settled()
            && let limit = to.bound().unwrap_or(0) as usize
            && limit <= self.shape.moves()
        {
            match search.search(limit, &mut effort, control)? {
                Grown::Paused => return Ok(Step::Paused),
                Grown::Solution(moves) => offer(to, &moves),
                Grown::Nothing => {
                    *reached = limit + 1;
                    self.prove(to, *reached, Provenance::search("a search that grows connected clusters"));
                }
            }
        }
        Ok(Step::Finished)
    }

    fn sweep(&self, plan: &mut Option<Trellis>, budget: Budget, to: &To<'_>) -> Result<Step, SolveError> {
        let (control, effort) = (to.control(), word_operations(budget).unwrap_or(u64::MAX));
        let Some(coset) = self.coset(control)? else { return Ok(Step::Finished) };
        if plan.is_none() {
            if effort < Trellis::planning_work(coset) + SWEEP_WORK * self.shape.moves() as u64 {
                return Ok(Step::Paused);
            }
            for order in self.sparse(control)?.sweeps() {
                let trellis = Trellis::new(coset, order, control)?
                    .filter(|new| ensure_memory("a trellis", new.bytes.into()).is_ok());
                *plan = plan.take().into_iter().chain(trellis).min_by_key(|trellis| trellis.work);
            }
        }
        let Some(trellis) = plan else { return Ok(Step::Finished) };
        if effort < trellis.work {
            return Ok(Step::Paused);
        }
        let moves = trellis.lightest(control)?;
        let provenance = Provenance::search("dynamic programming along the puzzle");
        to.prove_optimal(moves.weight() as i64, system::presses(&moves), provenance);
        Ok(Step::Finished)
    }

    /// As a warm start, it only rounds the relaxation at the root, and posts no bound.
    fn branch(&self, role: Role, budget: Budget, to: &To<'_>) -> Result<Step, SolveError> {
        let control = to.control();
        let (Some(coset), sparse) = (self.coset(control)?, self.sparse(control)?) else {
            return Ok(Step::Finished);
        };
        let mut tree = lock(&self.tree);
        let tree = tree.get_or_insert_with(|| BranchAndCut::new(sparse, coset.weight_step()));
        let mut effort = self.share(budget, tree.bound().min(self.shape.moves()), to);
        offer(to, &coset.offset);
        while effort > 0 && !to.is_settled() {
            if role == Role::WarmStart && tree.nodes > 0 {
                return Ok(Step::Finished);
            }
            ensure_memory("the open nodes of branch and cut", 2 * tree.bytes() as u128)?;
            let best = to.value().ok_or_else(|| Violation::new("a solution has been lost"))? as usize;
            let found = tree.step(best, &mut effort, control)?;
            found.iter().for_each(|moves| offer(to, moves));
            let (bound, best) = (tree.bound(), found.map_or(best, |moves| moves.weight()));
            let method = if tree.nodes == 0 {
                "the linear relaxation of the parities, with cuts"
            } else {
                "branch and cut"
            };
            match role {
                Role::Prover => self.prove(to, bound.min(best), Provenance::search(method)),
                Role::WarmStart if bound >= best => return Ok(Step::Finished),
                Role::WarmStart => {}
            }
        }
        Ok(if to.is_settled() { Step::Finished } else { Step::Paused })
    }
}

/// The cluster search, which raises its limit as the bound rises.
struct Clusters<'a> {
    search: ClusterSearch<'a>,
    /// The bound that it has proven by itself.
    reached: usize,
}
