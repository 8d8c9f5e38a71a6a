//! Solving, checking and exporting a user's problem.

use std::fmt;
use std::sync::Mutex;

use trefoil_answer::{Rules, Status};
use trefoil_control::lock;
use trefoil_engine::Listeners;
use trefoil_formats::Source;
use trefoil_model::export::FileFormat;

use super::adapter::Adapter;
use super::answer::Answer;
use super::definition::Problem;
use crate::audit::audit;
use crate::error::Error;
use crate::exchange::{self, Export};
use crate::options::Options;
use crate::pipeline::{self, on_large_stack};

/// Solves a problem, as [`trefoil::solve`](crate::solve) does an instance.
pub fn solve<P: Problem>(problem: &P, options: &Options) -> Result<Answer<P::Solution>, Error> {
    Solving::new(problem, options).run()
}

type Listener<'a, S> = Mutex<Box<dyn FnMut(Answer<S>) + Send + 'a>>;

/// One call of [`solve`], with a start and with a callback, as [`trefoil::Solving`](crate::Solving) is for an instance.
#[must_use = "nothing is solved until it is run"]
pub struct Solving<'a, P: Problem> {
    problem: &'a P,
    options: &'a Options,
    start: Option<P::Solution>,
    on_solution: Option<Listener<'a, P::Solution>>,
}

impl<'a, P: Problem> Solving<'a, P> {
    /// The plain call.
    pub fn new(problem: &'a P, options: &'a Options) -> Self {
        Self { problem, options, start: None, on_solution: None }
    }

    /// Begins from a solution, once it has been replayed.
    pub fn start_from(self, solution: P::Solution) -> Self {
        Self { start: Some(solution), ..self }
    }

    /// Gives `listener` each better solution as a `feasible` answer.
    pub fn on_solution(self, listener: impl FnMut(Answer<P::Solution>) + Send + 'a) -> Self {
        Self { on_solution: Some(Mutex::new(Box::new(listener))), ..self }
    }

    /// Solves.
    pub fn run(self) -> Result<Answer<P::Solution>, Error> {
        let (problem, options) = (self.problem, &self.options.started());
        let relay =
            self.on_solution.as_ref().map(|listener| |finished| lock(listener)(Answer::new(finished)));
        let listeners = Listeners { on_solution: relay.as_ref().map(|relay| relay as _), on_overdue: None };
        let start =
            self.start.map(|start| trefoil_answer::Answer { solution: Some(start), ..Default::default() });
        let solve = |adapter: &Adapter<P>| pipeline::solve(adapter, adapter, options, start, listeners);
        on_large_stack(|| Adapter::with(problem, solve)).map(Answer::new)
    }
}

impl<P: Problem> fmt::Debug for Solving<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solving").field("problem", &self.problem.name()).finish_non_exhaustive()
    }
}

/// Checks the claim that a solution is optimal, or with `None` that there is none: by the certificate that the options
/// name, or else by a moment's search. A claim that is shown to be false is an error.
pub fn check<P: Problem>(
    problem: &P,
    solution: Option<P::Solution>,
    options: &Options,
) -> Result<Answer<P::Solution>, Error> {
    let Options { certificate, control, .. } = &options.started();
    let check = |adapter: &Adapter<P>| {
        let value = solution.as_ref().map(|solution| adapter.replay(solution)).transpose()?.flatten();
        let status = if solution.is_some() { Status::Optimal } else { Status::Infeasible };
        let claimed = trefoil_answer::Answer { status, value, bound: value, solution, ..Default::default() };
        audit(adapter, adapter, claimed, certificate.as_deref(), control)
    };
    on_large_stack(|| Adapter::with(problem, check)).map(Answer::new)
}

/// The problem's complete model for another solver, as [`trefoil::export`](crate::export) gives an instance's.
pub fn export<P: Problem>(
    problem: &P,
    format: FileFormat,
    bound: Option<i64>,
    options: &Options,
) -> Result<Export, Error> {
    Adapter::with(problem, |adapter| Export::new(adapter, adapter, (format, bound), &options.started()))
}

/// The checked answer that that solver's `output` stands for. `name` appears in errors.
pub fn import<P: Problem>(
    problem: &P,
    output: &[u8],
    name: &str,
    options: &Options,
) -> Result<Answer<P::Solution>, Error> {
    let (source, control) = (Source::decode(output, name)?, options.started().control);
    Adapter::with(problem, |adapter| exchange::import(adapter, adapter, &source, &control)).map(Answer::new)
}
