//! One way to work on a problem: a heuristic, a bound or an exact search.

use crate::{Budget, Incumbent, SolveError};

/// How a step ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The budget is spent, and a larger one may bring more.
    Paused,
    /// The method has posted all that it ever will.
    Finished,
    /// The same, and this is why that is no proof.
    OutOfReach(String),
}

/// One way to work on a problem whose solutions are `S`. It keeps its state between steps.
pub trait Method<S> {
    /// Works for about `budget`, or until the incumbent's control stops. It posts each improvement at once.
    ///
    /// A method that returns an error is dropped, and the others go on; but a mismatch or a panic stops them all.
    fn step(&mut self, budget: Budget, incumbent: &Incumbent<'_, S>) -> Result<Step, SolveError>;
}

impl<S, F: FnMut(Budget, &Incumbent<'_, S>) -> Result<Step, SolveError>> Method<S> for F {
    fn step(&mut self, budget: Budget, incumbent: &Incumbent<'_, S>) -> Result<Step, SolveError> {
        self(budget, incumbent)
    }
}

/// What a route needs to know of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It also prepares the ground for a named backend.
    WarmStart,
    /// It would do a named backend's work for it, so it does not run with one.
    Prover,
}

/// A member of the portfolio.
pub struct Member<'a, S> {
    pub(crate) name: &'static str,
    pub(crate) role: Role,
    pub(crate) method: Box<dyn Method<S> + 'a>,
}

impl<'a, S> Member<'a, S> {
    /// `name` is for messages. Members that share their work have one name, so that neither checks the other.
    /// Most members never get a step, so a method does no work before its first.
    pub fn new(name: &'static str, role: Role, method: impl Method<S> + 'a) -> Self {
        Self { name, role, method: Box::new(method) }
    }

    /// A member whose state is a closure's.
    pub fn from_fn(
        name: &'static str,
        role: Role,
        step: impl FnMut(Budget, &Incumbent<'_, S>) -> Result<Step, SolveError> + 'a,
    ) -> Self {
        Self::new(name, role, step)
    }

    /// A member that runs to its end in one step, whatever the budget.
    pub fn once(
        name: &'static str,
        role: Role,
        run: impl Fn(&Incumbent<'_, S>) -> Result<(), SolveError> + 'a,
    ) -> Self {
        Self::from_fn(name, role, move |_, incumbent| run(incumbent).map(|()| Step::Finished))
    }
}
