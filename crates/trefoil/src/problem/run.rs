//! Solving, checking and exporting a user's problem.

use std::path::PathBuf;
use std::sync::Mutex;

use trefoil_answer::{Claim, Evidence, Rules, Status};
use trefoil_control::lock;
use trefoil_engine::Listeners;
use trefoil_formats::Source;
use trefoil_model::export::FileFormat;

use super::adapter::Adapter;
use super::definition::Problem;
use crate::audit::audit;
use crate::error::Error;
use crate::exchange::{self, Export};
use crate::options::Options;
use crate::pipeline::{self, Finished, on_large_stack};
use crate::stats::Stats;

/// A checked answer to a [`Problem`]. Its fields are what the methods of [`trefoil::Answer`](crate::Answer) give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<S> {
    /// How much is known.
    pub status: Status,
    /// The best solution found.
    pub solution: Option<S>,
    /// Its value.
    pub value: Option<i64>,
    /// No solution is better than this.
    pub bound: Option<i64>,
    /// The optimal solutions that were listed.
    pub solutions: Vec<S>,
    /// How many were counted.
    pub optima: Option<u64>,
    /// If they were listed or counted: whether those are all.
    pub is_complete: Option<bool>,
    /// The backend that found the solution, or `direct`.
    pub found_by: Option<String>,
    /// The backend that proved the bound or that there is no solution, or `direct`.
    pub proved_by: Option<String>,
    /// How, as a phrase that can follow "proven by".
    pub method: Option<String>,
    /// What stands behind the bound.
    pub evidence: Option<Evidence>,
    /// Why there is no solution, or what was out of reach.
    pub reason: Option<String>,
    /// The checks that it passed beyond its replay, in words.
    pub checks: Vec<String>,
    /// After [`check`], whether the claim was established.
    pub claim: Option<Claim>,
    /// If a certificate was asked for: its folder, or why there is none.
    pub certificate: Option<Result<PathBuf, String>>,
    /// What went wrong after the answer was found, in listing the solutions or in writing the certificate.
    pub shortfall: Option<Error>,
    /// What the search cost, if that was asked for.
    pub stats: Option<Stats>,
    /// The wall-clock time to solve and check.
    pub seconds: f64,
}

impl<S> Answer<S> {
    fn new(Finished { answer, certificate, shortfall }: Finished<S>) -> Self {
        Self {
            status: answer.status,
            solution: answer.solution,
            value: answer.value,
            bound: answer.bound,
            optima: answer.all.as_ref().and_then(|all| all.count.as_ref()?.parse().ok()),
            is_complete: answer.all.as_ref().map(|all| all.complete),
            solutions: answer.all.map(|all| all.solutions).unwrap_or_default(),
            found_by: answer.found_by,
            proved_by: answer.proved_by,
            method: answer.method,
            evidence: answer.evidence,
            reason: answer.reason,
            checks: answer.checks,
            claim: answer.claim,
            certificate,
            shortfall,
            stats: answer.stats.as_ref().map(Stats::of),
            seconds: answer.seconds,
        }
    }
}

/// Solves a problem, as [`trefoil::solve`](crate::solve) does an instance.
pub fn solve<P: Problem>(problem: &P, options: &Options) -> Result<Answer<P::Solution>, Error> {
    run(problem, options, Listeners::default())
}

/// Like [`solve`], and gives `on_solution` each better solution as a `feasible` answer.
pub fn solve_watching<P: Problem>(
    problem: &P,
    options: &Options,
    on_solution: impl FnMut(Answer<P::Solution>) + Send,
) -> Result<Answer<P::Solution>, Error> {
    let on_solution = Mutex::new(on_solution);
    let relay = |finished| lock(&on_solution)(Answer::new(finished));
    run(problem, options, Listeners { on_solution: Some(&relay), on_overdue: None })
}

fn run<P: Problem>(
    problem: &P,
    options: &Options,
    listeners: Listeners<'_, Finished<P::Solution>>,
) -> Result<Answer<P::Solution>, Error> {
    let options = &options.started();
    let solve =
        || Adapter::with(problem, |adapter| pipeline::solve(adapter, adapter, options, None, listeners));
    on_large_stack(solve).map(Answer::new)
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
