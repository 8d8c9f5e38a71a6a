//! An answer to a user's problem.

use std::path::PathBuf;

use trefoil_answer::{Claim, Evidence, Status};

use crate::error::Error;
use crate::pipeline::Finished;
use crate::stats::Stats;

/// A checked answer to a [`Problem`](super::Problem). Its fields are what the methods of [`trefoil::Answer`](crate::Answer) give.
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
    /// After [`check`](super::check), whether the claim was established.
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
    pub(super) fn new(Finished { answer, certificate, shortfall }: Finished<S>) -> Self {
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
