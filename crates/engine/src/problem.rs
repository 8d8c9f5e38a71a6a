//! What a task provides.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use trefoil_answer::{Answer, Argument, Rules, Violation, require};
use trefoil_control::Control;
use trefoil_model::Model;
use trefoil_proof::Tactic;

use crate::reporter::Lift;
use crate::{
    Classes, CrossCheck, Encoding, Incumbent, Member, Portfolio, Provenance, Purpose, Request, Schedule,
    SolveError,
};

/// What the engine needs of a solution.
pub trait Witness: Clone + Eq + Hash + Send + Sync {}

impl<S: Clone + Eq + Hash + Send + Sync> Witness for S {}

/// What a problem keeps between its members: computed by the first that needs it, unless that fails.
pub fn cached<T, E>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    compute().map(|computed| cell.get_or_init(|| computed))
}

/// Receives solutions one by one, and can end the listing.
pub type Visit<'a, S> = &'a mut dyn FnMut(S) -> ControlFlow<()>;

/// One task on one instance, or a part of one, whose solutions are `S`.
pub trait Problem<S>: Sync {
    /// What every solution is replayed by.
    fn rules(&self) -> &dyn Rules<Solution = S>;

    /// Whether its bounds are only of some of the solutions, so that a better one from elsewhere is no contradiction.
    fn is_confined(&self) -> bool {
        false
    }

    /// The budgets that suit its size.
    fn schedule(&self) -> Schedule {
        Schedule::ONE_STEP
    }

    /// Posts what one pass over the instance gives. It runs before anything else, even with no time left.
    fn begin(&self, _incumbent: &Incumbent<'_, S>) -> Result<(), SolveError> {
        Ok(())
    }

    /// Smaller problems to solve in its place, if it has any for this purpose.
    fn reduce(&self, _purpose: Purpose, _control: &Control) -> Result<Option<Reduction<'_, S>>, SolveError> {
        Ok(None)
    }

    /// Its own methods, in the order of their turns.
    fn methods(&self) -> Vec<Member<'_, S>>;

    /// A constraint model, or a refusal that says why there is none.
    fn encode(&self, request: &Request<'_, S>) -> Result<Encoding<'_, S>, SolveError>;

    /// The model that all the parts of a job share, whose [choices](Encoding::choices) set them apart. It may leave out
    /// solutions, if an optimal one of the whole stays. Parts are stored, and may be solved by different releases, so a
    /// later one may leave out no solution that this keeps.
    fn encode_for_parts(&self, request: &Request<'_, S>) -> Result<Encoding<'_, S>, SolveError> {
        self.encode(&Request { purpose: Purpose::Pure, ..*request })
    }

    /// How many models it has for a named SAT backend, where no one of them suits every instance. They take turns, or
    /// get a thread each. The first must be able to settle the problem, and only the first is ever encoded again.
    fn formulations(&self) -> usize {
        1
    }

    /// Why there is no solution, in words, once a backend has shown that there is none.
    fn explain_infeasible(&self, _control: &Control) -> Option<String> {
        None
    }

    /// Visits each solution once that has the optimal `value`, as `best` has. Returns whether it visited them
    /// all, or `None` to leave the listing to a solver.
    fn list(
        &self,
        _best: &S,
        _value: i64,
        _portfolio: &Portfolio,
        _visit: Visit<'_, S>,
    ) -> Result<Option<bool>, SolveError> {
        Ok(None)
    }

    /// In words, what can end [`list`](Self::list) early, beside its visitor and the limits.
    fn listing_cap(&self) -> Option<String> {
        None
    }

    /// The number of optimal solutions in decimal, where that can be had without visiting them, and whether
    /// those are all.
    fn count_optima(&self, _control: &Control) -> Result<Option<(String, bool)>, SolveError> {
        Ok(None)
    }

    /// Tells its solutions apart up to symmetry.
    fn classes(&self, _control: &Control) -> Result<Classes<'_, S>, SolveError> {
        Err(SolveError::no_symmetry())
    }
}

/// Independent parts whose optima add up, with an offset, to the optimum of the whole.
pub struct Reduction<'a, S> {
    /// The parts, the easiest first.
    pub parts: Vec<Box<dyn Problem<S> + 'a>>,
    /// The value of the whole, less the values of the parts.
    pub offset: i64,
    /// How the parts were found.
    pub provenance: Provenance,
    /// Makes a solution of the whole from one of each part.
    pub lift: Lift<'a, S>,
    /// Makes a solution of each part that follows one of the whole.
    pub restrict: Restrict<'a, S>,
}

type Restrict<'a, S> = Box<dyn Fn(&S) -> Vec<S> + Sync + 'a>;

/// A problem that users ask, whose answers are therefore checked and certified.
pub trait Verifiable<S: Witness>: Problem<S> {
    /// Tests an answer that has passed the rules against graph algorithms and other facts that share no work
    /// with the problem's methods. Those are left to the engine.
    fn cross_check(&self, check: &mut CrossCheck<'_, S>) -> Result<(), SolveError>;

    /// Compares what a solution says beside its value, such as a count, with a proven one from `source`.
    /// Returns whether that establishes it all.
    fn compare_results(&self, claimed: &S, proven: &S, source: &str) -> Result<bool, Violation> {
        let may_differ = self.rules().sense().is_some() || self.rules().is_decision();
        require!(may_differ || claimed == proven, "{source} gives another result");
        Ok(true)
    }

    /// A short proof of the answer's bound or of its infeasibility, where mathematics has one. The caller
    /// verifies it, and drops it if it shows less than the answer claims.
    fn argument(&self, _answer: &Answer<S>, _control: &Control) -> Option<Argument> {
        None
    }

    /// The plain statement of the problem, with the answer's solution, and the way to prove the answer's bound from it.
    fn tactic(&self, _answer: &Answer<S>, _control: &Control) -> Result<Box<dyn Tactic + '_>, SolveError> {
        Err(SolveError::Refused("this question has no plain model for a pseudo-Boolean proof".into()))
    }

    /// Numbers that shape [`better_than`](Self::better_than) so that it is unsatisfiable, such as caps on
    /// the turns of each flower. A certificate stores them.
    fn refutation_parameters(&self, _answer: &Answer<S>, _control: &Control) -> Result<Vec<u32>, SolveError> {
        Ok(Vec::new())
    }

    /// A model that is satisfiable if some solution is better than `bound` (or, with `None`, if there is
    /// any solution), whatever the `parameters` are. It may be a relaxation.
    ///
    /// The checker of certificates trusts this and rebuilds it, so it uses no heuristic or search, and it
    /// must give the same model in every later release.
    fn better_than(
        &self,
        bound: Option<i64>,
        _parameters: &[u32],
        control: &Control,
    ) -> Result<Model, SolveError> {
        let mut model = self.encode(&Request::export(&Portfolio::auto(control)))?.model;
        if let Some(bound) = bound {
            model.require_better_than(bound);
        }
        Ok(model)
    }
}
