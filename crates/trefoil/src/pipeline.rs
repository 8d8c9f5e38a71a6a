//! From a problem to a checked answer, with its listing and its certificate.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use trefoil_answer::{AllSolutions, Answer, Evidence};
use trefoil_control::{Control, has_large_stack, panic_message, spawn};
use trefoil_engine::{Listeners, Verifiable, Visit, Witness};

use crate::certificate::{Share, Staging, Subject, certify, too_late};
use crate::error::{Error, ErrorKind};
use crate::options::Options;

/// An answer, and what came of the work after it.
#[derive(Clone, Debug)]
pub(crate) struct Finished<S> {
    pub answer: Answer<S>,
    /// If a certificate was asked for: its folder, or why there is none.
    pub certificate: Option<Result<PathBuf, String>>,
    /// What went wrong in listing the solutions or in writing the certificate.
    pub shortfall: Option<Error>,
}

impl<S> From<Answer<S>> for Finished<S> {
    fn from(answer: Answer<S>) -> Self {
        Self { answer, certificate: None, shortfall: None }
    }
}

impl<S> Finished<S> {
    /// The folder of the certificate.
    pub fn folder(&self) -> Option<&Path> {
        self.certificate.as_ref()?.as_deref().ok()
    }

    /// Why there is none.
    pub fn no_certificate(&self) -> Option<&str> {
        self.certificate.as_ref()?.as_ref().err().map(String::as_str)
    }
}

/// Works on a thread whose stack is known to be large enough for any solver. No thread is left when this returns.
pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let crashed = |panic: Box<dyn Any + Send>| crashed(panic_message(&*panic));
    if has_large_stack() {
        return catch_unwind(AssertUnwindSafe(work)).map_err(crashed)?;
    }
    std::thread::scope(|scope| spawn(scope, work).map_err(no_thread)?.join().map_err(crashed)?)
}

pub(crate) fn crashed(said: &str) -> Error {
    Error::new(ErrorKind::Solver, format!("the search crashed: {said}"))
}

pub(crate) fn no_thread(error: std::io::Error) -> Error {
    Error::refused(format!("cannot start a thread: {error}"))
}

/// Solves on this thread, which needs a large stack.
pub(crate) fn solve<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    options: &Options,
    start: Option<Answer<S>>,
    listeners: Listeners<'_, Finished<S>>,
) -> Result<Finished<S>, Error> {
    let (started, portfolio, listing) = (Instant::now(), options.portfolio()?, options.listing());
    // This fails now, and not after a long search, if the certificate's folder is of no use.
    staging(options)?;
    if options.is_distinct {
        // So does this, if no symmetry is known.
        problem.classes(&Control::new())?;
    }
    let control = portfolio.control();
    let on_solution = listeners.on_solution.map(|listener| move |answer: Answer<S>| listener(answer.into()));
    let on_overdue = listeners.on_overdue.map(|listener| {
        move |mut answer: Answer<S>| {
            let best = answer.solution.as_ref().filter(|_| answer.status.is_proven());
            answer.all = listing.map(|listing| AllSolutions {
                ended_by: Some(control.stop_name().into()),
                ..listing.begin(best)
            });
            let certificate = options.certificate.as_ref().map(|_| Err(too_late(control)));
            listener(Finished { certificate, ..answer.into() });
        }
    });
    let relays = Listeners {
        on_solution: on_solution.as_ref().map(|relay| relay as _),
        on_overdue: on_overdue.as_ref().map(|relay| relay as _),
    };
    let mut answer = portfolio.solve_checked(problem, start, relays)?;

    let mut finished = match listing.map_or(Ok(()), |listing| portfolio.list(problem, &mut answer, listing)) {
        Ok(()) => finish(subject, problem, answer, &[], options)?,
        Err(error) => fall_short(answer, error.into(), options)?,
    };
    finished.answer.seconds = started.elapsed().as_secs_f64();
    Ok(finished)
}

/// Visits each solution that is as good as a proven answer's. It is an error if that ends early.
pub(crate) fn each_optimum<S: Witness>(
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
    options: &Options,
    visit: Visit<'_, S>,
) -> Result<(), Error> {
    let (rules, portfolio) = (problem.rules(), options.portfolio()?);
    let (lack, cause) = match &answer.solution {
        _ if !answer.status.is_proven() => ("the optimum is not proven", answer.reason.clone()),
        None => return Ok(()),
        // A count or a measure is the only one.
        Some(only) if rules.sense().is_none() && !rules.is_decision() => {
            _ = visit(only.clone());
            return Ok(());
        }
        Some(best)
            if portfolio.each_replayed(problem, (best, answer.value), options.is_distinct, visit)? =>
        {
            return Ok(());
        }
        Some(_) => {
            ("not all the optimal solutions are listed", problem.listing_cap().map(|cap| cap + " came first"))
        }
    };
    Err(match options.control.stopped() {
        true => Error::new(ErrorKind::Stopped, format!("{lack}: {}", too_late(&options.control))),
        false => Error::refused(cause.map_or(lack.into(), |cause| format!("{lack}: {cause}"))),
    })
}

/// The place for the certificate, if one is asked for.
pub(crate) fn staging(options: &Options) -> Result<Option<Staging>, Error> {
    options.certificate.as_deref().map(|folder| Staging::new(folder, options.is_pseudo_boolean())).transpose()
}

/// Adds the certificate, if one is asked for. `shares` are the parts of a job that the answer was merged from.
pub(crate) fn finish<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    mut answer: Answer<S>,
    shares: &[Share],
    options: &Options,
) -> Result<Finished<S>, Error> {
    let certify = |staging| certify(subject, problem, &answer, shares, options, staging);
    match staging(options).and_then(|staging| staging.map(certify).transpose()) {
        Ok(certificate) => {
            if matches!(certificate, Some(Ok(_))) {
                answer.evidence = Some(Evidence::Certificate);
            }
            Ok(Finished { answer, certificate, shortfall: None })
        }
        Err(error) => fall_short(answer, error, options),
    }
}

/// What fails after the search takes nothing from the answer, unless it shows a disagreement.
fn fall_short<S>(answer: Answer<S>, error: Error, options: &Options) -> Result<Finished<S>, Error> {
    if error.kind() == ErrorKind::Mismatch {
        return Err(error);
    }
    let certificate = options.certificate.as_ref().map(|_| Err(error.to_string()));
    Ok(Finished { answer, certificate, shortfall: Some(error) })
}
