//! Listing every optimal solution.

use std::ops::ControlFlow;

use trefoil_answer::{AllSolutions, Answer, Status, require};
use trefoil_backends::{Backend, Paradigm};
use trefoil_control::MemoryWatch;

use crate::{Portfolio, Problem, Purpose, Request, SolveError, Visit, Witness};

/// What is wanted of the optimal solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The most that are listed. With `None`, they are only counted.
    pub most: Option<usize>,
    /// Whether one stands for each symmetry class.
    pub is_distinct: bool,
}

impl Listing {
    /// Their number.
    pub const COUNT: Self = Self { most: None, is_distinct: false };

    /// A list of so many.
    pub fn up_to(most: usize) -> Self {
        Self { most: Some(most), is_distinct: false }
    }

    /// What is known before any is looked for, beside an optimal solution if there is one.
    pub fn begin<S: Clone>(self, best: Option<&S>) -> AllSolutions<S> {
        AllSolutions {
            solutions: best.filter(|_| self.most.is_some()).into_iter().cloned().collect(),
            count: self.most.is_none().then(|| usize::from(best.is_some()).to_string()),
            is_distinct: self.is_distinct,
            ..AllSolutions::default()
        }
    }
}

impl Portfolio {
    /// Visits each solution once that has the optimal `value`, as `best` has: on the named backend, or else by
    /// the problem's own means. Returns whether it visited them all.
    pub fn each_optimum<S>(
        &self,
        problem: &dyn Problem<S>,
        best: &S,
        value: i64,
        visit: Visit<'_, S>,
    ) -> Result<bool, SolveError> {
        let nested = self.nested(&self.control);
        let mut list = || match self.named() {
            None if let Some(complete) = problem.list(best, value, &nested, visit)? => Ok(complete),
            _ => nested.enumerate(problem, best, value, visit),
        };
        match list() {
            Err(SolveError::Stopped(_)) => Ok(false),
            listed => listed,
        }
    }

    /// Like [`each_optimum`](Self::each_optimum), always on a solver: the named one, or else the default.
    pub fn enumerate<S>(
        &self,
        problem: &dyn Problem<S>,
        best: &S,
        value: i64,
        visit: Visit<'_, S>,
    ) -> Result<bool, SolveError> {
        let backend = self.named().cloned().unwrap_or_else(|| Backend::default_for(Paradigm::Sat));
        let encoding = problem.encode(&Request {
            formulation: 0,
            purpose: Purpose::Listing,
            paradigm: backend.capabilities().paradigm,
            best: Some(best),
            value: Some(value),
            bound: Some(value),
            portfolio: self,
        })?;
        let search = self.search(&backend, encoding.strategy);
        Ok(search.enumerate(&encoding.model, &encoding.decisions, |assignment| {
            encoding.decode(assignment).map_or(ControlFlow::Continue(()), &mut *visit)
        })?)
    }

    /// Adds optimal solutions to an answer, each replayed, or else their number. What was listed stays if this fails.
    pub fn list<S: Witness>(
        &self,
        problem: &dyn Problem<S>,
        answer: &mut Answer<S>,
        listing: Listing,
    ) -> Result<(), SolveError> {
        if problem.rules().sense().is_none() && !problem.rules().is_decision() {
            return Ok(());
        }
        let all = answer.all.insert(listing.begin(None));
        all.complete = answer.status == Status::Infeasible;
        let (Status::Optimal, Some(best)) = (answer.status, &answer.solution) else { return Ok(()) };
        *all = listing.begin(Some(best));
        let mut count = 0;
        let counted = match (listing, self.named()) {
            (Listing::COUNT, None) => problem.count_optima(&self.control).transpose(),
            _ => None,
        };
        let listed = match counted {
            Some(counted) => counted.map(|(count, is_complete)| {
                all.count = Some(count);
                is_complete
            }),
            None => {
                let listed =
                    self.each_new(problem, (best, answer.value), listing, &mut count, &mut all.solutions);
                all.count = listing.most.is_none().then(|| count.max(1).to_string());
                listed
            }
        };
        all.complete = matches!(listed, Ok(true));
        all.ended_by = match listed {
            Ok(true) => None,
            Ok(false) if listing.most == Some(count) => Some(format!("`--max-solutions {count}`")),
            Ok(false) if !self.control.stopped() => problem.listing_cap(),
            Ok(false) | Err(SolveError::Stopped(_)) => Some(self.control.stop_name().into()),
            Err(SolveError::TooLarge(_)) => Some("the memory limit".into()),
            Err(_) => None,
        };
        match listed {
            Err(SolveError::Stopped(_)) => Ok(()),
            listed => listed.map(drop),
        }
    }

    /// Counts the solutions as good as `best`, or their classes, and keeps those that a listing wants in
    /// place of `kept`. Returns whether it met them all.
    fn each_new<S: Witness>(
        &self,
        problem: &dyn Problem<S>,
        (best, optimum): (&S, Option<i64>),
        listing: Listing,
        count: &mut usize,
        kept: &mut Vec<S>,
    ) -> Result<bool, SolveError> {
        self.each_replayed(problem, (best, optimum), listing.is_distinct, &mut |solution| {
            if listing.most == Some(*count) {
                return ControlFlow::Break(());
            }
            *count += 1;
            if listing.most.is_some() {
                kept.truncate(*count - 1);
                kept.push(solution);
            }
            self.control.report_stage("listing solutions", *count as u64, 0);
            ControlFlow::Continue(())
        })
    }

    /// Like [`each_optimum`](Self::each_optimum), with each solution replayed, and if they are to be distinct with one
    /// for each symmetry class. The `optimum` is `None` for a task that has no value.
    pub fn each_replayed<S: Witness>(
        &self,
        problem: &dyn Problem<S>,
        (best, optimum): (&S, Option<i64>),
        is_distinct: bool,
        visit: Visit<'_, S>,
    ) -> Result<bool, SolveError> {
        let (value, memory) = (optimum.unwrap_or(0), MemoryWatch::new("a longer list of solutions"));
        let mut classes = is_distinct.then(|| problem.classes(&self.control)).transpose()?;
        let mut is_new = |solution: &S| -> Result<bool, SolveError> {
            let replayed = problem.rules().replay(solution)?;
            require!(replayed == optimum, "a listed solution does not have the optimal value {value}");
            memory.check(0)?;
            Ok(classes.as_mut().map_or(Ok(true), |classes| classes.insert(solution))?)
        };
        let (mut fault, mut has_any) = (Ok(()), false);
        let complete = self.each_optimum(problem, best, value, &mut |solution| {
            has_any = true;
            match is_new(&solution) {
                Ok(true) => visit(solution),
                Ok(false) => ControlFlow::Continue(()),
                Err(error) => {
                    fault = Err(error);
                    ControlFlow::Break(())
                }
            }
        });
        fault?;
        require!(
            has_any || !matches!(complete, Ok(true)),
            "two methods disagree: the listing finds no solution of value {value}"
        );
        complete
    }
}
