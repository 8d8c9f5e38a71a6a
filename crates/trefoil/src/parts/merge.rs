//! The answer to a job, from the answers to its parts.

use std::path::Path;

use trefoil_answer::{Answer, Claim, Evidence, Status};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Verifiable};
use trefoil_formats::printable;
use trefoil_puzzle::Puzzle;

use super::coverage::{Coverage, Returned, Shown, cost};
use crate::certificate::{Share, Subject};
use crate::error::Error;
use crate::options::Options;
use crate::pipeline::{Finished, finish, staging};

/// `subject` and `problem` are of the job, or of the part of it that was split into these.
pub(crate) fn merge<P: Puzzle>(
    puzzle: &P,
    subject: &dyn Subject,
    problem: &dyn Verifiable<P::Solution>,
    parts: &[Returned<'_, Answer<P::Solution>>],
    options: &Options,
) -> Result<Finished<P::Solution>, Error> {
    staging(options)?;
    let (best, sense) = (best_solution(puzzle, parts)?, puzzle.sense());
    let coverage = Coverage::new(subject.cube().unwrap_or_default(), parts, sense);
    let (shown, open) = (coverage.shown(), coverage.lacks());
    let used =
        Vec::from_iter(coverage.outermost(shown.max(Shown::Nothing)).into_iter().map(|place| &parts[place]));
    let status = match (&best.solution, &open) {
        (Some(_), None) => Status::Optimal,
        (Some(_), Some(_)) => Status::Feasible,
        (None, None) => Status::Infeasible,
        (None, Some(_)) => Status::Unknown,
    };
    let mut answer = Answer {
        status,
        bound: if let Shown::Cost(least) = shown { Some(cost(sense, least)) } else { None },
        reason: open
            .map(|open| printable(&open).into_owned())
            .or((status == Status::Infeasible).then(|| "no part has one".into())),
        seconds: parts.iter().filter_map(|own| own.answer).map(|answer| answer.seconds).sum(),
        ..best
    };
    credit(&mut answer, &Vec::from_iter(used.iter().filter_map(|own| own.answer)), shown > Shown::Nothing);

    // The limit is for the certificate. These checks are quick, and no answer is lost for them.
    let portfolio = Portfolio::auto(&Control::new());
    answer = portfolio.verify(problem, answer, true)?;
    // The bound is the parts' word, so nothing is confirmed. But a solution can leave a doubt of its own.
    answer.claim.take_if(|claim| *claim == Claim::Confirmed);
    if status.is_proven() {
        answer.checks.insert(0, format!("the cubes of {} parts cover everything", used.len()));
    }
    let share = |own: &&Returned<'_, _>| Share {
        cube: own.part.cube.clone(),
        certificate: own.certificate.map(Path::to_owned),
    };
    finish(subject, problem, answer, &Vec::from_iter(used.iter().map(share)), options)
}

/// The best that any part has found or was told, once each has been replayed.
fn best_solution<P: Puzzle>(
    puzzle: &P,
    parts: &[Returned<'_, Answer<P::Solution>>],
) -> Result<Answer<P::Solution>, Error> {
    let cost = |value: Option<i64>| cost(puzzle.sense(), value.unwrap_or(0));
    let told = parts.iter().map(|own| own.part).filter(|part| part.keys.solution.is_some());
    let mut best = told.min_by_key(|part| cost(part.keys.best)).map_or(Ok(None), |part| part.best(puzzle))?;
    for Returned { name, answer, .. } in parts {
        let Some(&answer) = answer.as_ref() else { continue };
        trefoil_answer::check(puzzle, answer)
            .map_err(|violation| Error::from(violation).at(format!("the answer to {name}")))?;
        if answer.solution.is_some() && best.as_ref().is_none_or(|best| cost(answer.value) < cost(best.value))
        {
            let Answer { value, solution, found_by, .. } = answer.clone();
            best = Some(Answer { value, solution, found_by, ..Answer::default() });
        }
    }
    Ok(best.unwrap_or_default())
}

/// A bound is as good as the weakest evidence for any part's, and goes to the backend that gave that.
fn credit<S>(merged: &mut Answer<S>, answers: &[&Answer<S>], has_bound: bool) {
    // A part's certificate says nothing of the whole until it is put together with the others.
    let evidence = |answer: &&Answer<S>| match answer.evidence {
        None | Some(Evidence::ExternalSolver) => (2, Evidence::ExternalSolver),
        Some(Evidence::FloatingPoint) => (1, Evidence::FloatingPoint),
        Some(_) => (0, Evidence::ExhaustiveSearch),
    };
    let is_solvers = |answer: &&Answer<S>| answer.proved_by.as_deref() != Some(trefoil_answer::DIRECT);
    let weakest = answers.iter().copied().max_by_key(|answer| (evidence(answer).0, is_solvers(answer)));
    merged.backend = weakest.map_or(trefoil_answer::DIRECT.into(), |weakest| weakest.backend.clone());
    if let Some(weakest) = weakest.filter(|_| has_bound) {
        (merged.evidence, merged.proved_by) = (Some(evidence(&weakest).1), weakest.proved_by.clone());
        merged.method = Some(format!("the answers to {} parts", answers.len()));
    }
}
