//! What a user's problem provides.

use std::cell::OnceCell;
use std::fmt;
use std::hash::Hash;

use trefoil_answer::{Rules, Violation};
use trefoil_control::Control;
use trefoil_engine::Provenance;
use trefoil_model::{Assignment, Lit, Model};

/// An instance of your own puzzle. It maximises if its model does, and otherwise minimises.
pub trait Problem: Sync {
    /// What solves it.
    type Solution: Clone + Eq + Hash + Send + Sync;

    /// What certificates and exported files call it.
    fn name(&self) -> &str;

    /// The rules: the value of a solution, or why it is none. Where any solution will do, each has the value 0.
    ///
    /// Every solution goes through this, whoever found it. Let it share no code with the model, so that each checks the other.
    fn replay(&self, solution: &Self::Solution) -> Result<i64, String>;

    /// A model that has every solution, with its value as the objective.
    ///
    /// ILP backends take it only if no weight is above 100,000, and its constant can be at most 2<sup>53</sup>.
    ///
    /// It must be the same at every call: a certificate refutes this model, and its check builds it again.
    fn encode(&self) -> Encoding<'_, Self::Solution>;

    /// Its own heuristics, bounds and searches. They take turns with the solvers, and warm-start a named backend.
    fn methods(&self) -> Vec<Box<dyn Method<Self::Solution> + '_>> {
        Vec::new()
    }
}

/// A model of a problem, and the way back from its assignments.
pub struct Encoding<'a, S> {
    pub(super) model: Model,
    pub(super) decisions: Vec<Lit>,
    pub(super) decode: Box<dyn Fn(&Assignment) -> S + 'a>,
}

impl<'a, S> Encoding<'a, S> {
    /// The values of the `decisions` tell the problem's solutions apart, for listing each once. `decode` is only called
    /// with assignments that satisfy the model.
    pub fn new(model: Model, decisions: Vec<Lit>, decode: impl Fn(&Assignment) -> S + 'a) -> Self {
        Self { model, decisions, decode: Box::new(decode) }
    }
}

impl<S> fmt::Debug for Encoding<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoding").field("model", &self.model).finish_non_exhaustive()
    }
}

/// One way to work on a problem whose solutions are `S`. It keeps its state between steps. A closure will do.
pub trait Method<S> {
    /// Does about as much work as `nanoseconds` pay for, or less if the incumbent's control stops, and posts what it finds.
    ///
    /// Each step gets four times the work of the one before. Count it and do not time it, so that a seed repeats.
    fn step(&mut self, nanoseconds: u64, incumbent: &Incumbent<'_, S>) -> Step;
}

impl<S, F: FnMut(u64, &Incumbent<'_, S>) -> Step> Method<S> for F {
    fn step(&mut self, nanoseconds: u64, incumbent: &Incumbent<'_, S>) -> Step {
        self(nanoseconds, incumbent)
    }
}

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The work is done, and more may bring more.
    Paused,
    /// The method has posted all that it ever will.
    Finished,
}

/// The best solution and the tightest bound, which all methods and solvers share.
pub struct Incumbent<'a, S> {
    pub(super) shared: &'a trefoil_engine::Incumbent<'a, S>,
    pub(super) rules: &'a dyn Rules<Solution = S>,
    /// The first solution that broke the rules.
    pub(super) violation: &'a OnceCell<Violation>,
}

impl<S: Clone> Incumbent<'_, S> {
    /// The limits and the seed. It also stops once the problem is settled.
    pub fn control(&self) -> &Control {
        self.shared.control()
    }

    /// The best solution so far.
    pub fn solution(&self) -> Option<S> {
        self.shared.solution().as_deref().cloned()
    }

    /// Its value.
    pub fn value(&self) -> Option<i64> {
        self.shared.value()
    }

    /// The tightest bound so far.
    pub fn bound(&self) -> Option<i64> {
        self.shared.bound()
    }

    /// Posts a solution, which is replayed, and kept if it is the best. One that breaks the rules fails the search.
    pub fn offer(&self, solution: S) {
        match self.rules.replay(&solution) {
            Ok(value) => self.shared.offer(value.unwrap_or(0), solution),
            Err(violation) => _ = self.violation.set(violation),
        }
    }

    /// Posts a proof that no solution is better than `bound`. `method` follows "proven by", as in "counting the rows".
    ///
    /// A solution that beats it fails the search. A SAT solver gets a moment to find one, and a certificate does not rest on it.
    pub fn prove_bound(&self, bound: i64, method: impl Into<String>) {
        self.shared.prove_bound(bound, Provenance::argument(method.into()));
    }

    /// Posts a proof that there is no solution, and why. It is tested as a bound is.
    pub fn prove_infeasible(&self, reason: impl Into<String>, method: impl Into<String>) {
        self.shared.prove_infeasible(reason, Provenance::argument(method.into()));
    }
}

impl<S> fmt::Debug for Incumbent<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incumbent").field("value", &self.shared.value()).finish_non_exhaustive()
    }
}
