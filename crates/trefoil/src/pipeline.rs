//! From an instance to a checked answer, with its listing and its certificate.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use trefoil_answer::{AllSolutions, Evidence};
use trefoil_control::{Control, spawn};
use trefoil_engine::{Listeners, Route, Verifiable};
use trefoil_puzzle::Puzzle;

use crate::answer::Answer;
use crate::certificate::{self, Staging};
use crate::error::{Error, ErrorKind};
use crate::options::Options;

/// Solves on a thread whose stack is known to be large enough. No thread is left when this returns.
pub(crate) fn solve<P: Puzzle>(
    instance: &Arc<P>,
    options: &Options,
    start: Option<trefoil_answer::Answer<P::Solution>>,
    listeners: Listeners<'_, Answer>,
) -> Result<Answer, Error> {
    let crashed = |_| Error::new(ErrorKind::Solver, "the solver crashed");
    if options.has_large_stack {
        return catch_unwind(AssertUnwindSafe(|| solve_here(instance, options, start, listeners)))
            .map_err(crashed)?;
    }
    std::thread::scope(|scope| {
        let worker = spawn(scope, || solve_here(instance, options, start, listeners))
            .map_err(|error| Error::new(ErrorKind::Refused, format!("cannot start a thread: {error}")))?;
        worker.join().map_err(crashed)?
    })
}

fn solve_here<P: Puzzle>(
    instance: &Arc<P>,
    options: &Options,
    start: Option<trefoil_answer::Answer<P::Solution>>,
    listeners: Listeners<'_, Answer>,
) -> Result<Answer, Error> {
    let started = Instant::now();
    match &options.route {
        Route::Backend(backend) => backend.require_available()?,
        _ if options.pure => {
            return Err(Error::input("a pure search needs a named backend, such as cadical"));
        }
        _ => {}
    }
    // This fails now, and not after a long search, if the certificate's folder is of no use.
    options.certificate.as_deref().map(Staging::new).transpose()?;
    let (problem, portfolio) = (instance.problem(), options.portfolio());
    let control = portfolio.control();
    if options.listing.is_some_and(|listing| listing.is_distinct) {
        // So does this, if no symmetry is known.
        problem.classes(&Control::new())?;
    }
    let on_solution = listeners
        .on_solution
        .map(|listener| move |answer| listener(Answer::new(instance, answer, None, None)));
    let on_overdue = listeners.on_overdue.map(|listener| {
        move |mut answer: trefoil_answer::Answer<_>| {
            let best = answer.solution.as_ref().filter(|_| answer.status.is_proven());
            answer.all = options.listing.map(|listing| AllSolutions {
                ended_by: Some(control.stop_name().into()),
                ..listing.begin(best)
            });
            listener(Answer::new(
                instance,
                answer,
                options.certificate.as_ref().map(|_| Err(too_late(control))),
                None,
            ));
        }
    });
    let relays = Listeners {
        on_solution: on_solution.as_ref().map(|relay| relay as _),
        on_overdue: on_overdue.as_ref().map(|relay| relay as _),
    };
    let mut answer = portfolio.solve_checked(&*problem, start, relays)?;

    // What fails from here on takes nothing from the answer, unless it shows a disagreement.
    let listed = options
        .listing
        .map_or(Ok(()), |listing| portfolio.list(&*problem, &mut answer, listing))
        .map_err(Error::from);
    let certified = listed.and_then(|()| {
        options
            .certificate
            .as_ref()
            .map(|folder| certify(&**instance, &*problem, &answer, options, folder))
            .transpose()
    });
    let (certificate, shortfall) = match certified {
        Ok(certificate) => (certificate, None),
        Err(error) if error.kind() == ErrorKind::Mismatch => return Err(error),
        Err(error) => (options.certificate.as_ref().map(|_| Err(error.to_string())), Some(error)),
    };
    if matches!(certificate, Some(Ok(_))) {
        answer.evidence = Some(Evidence::Certificate);
    }
    answer.seconds = started.elapsed().as_secs_f64();
    Ok(Answer::new(instance, answer, certificate, shortfall))
}

/// Why a search that was stopped has no certificate.
fn too_late(control: &Control) -> String {
    format!("{} came first", control.stop_name())
}

/// The folder of the certificate, or why none can be had.
fn certify<P: Puzzle>(
    instance: &P,
    problem: &dyn Verifiable<P::Solution>,
    answer: &trefoil_answer::Answer<P::Solution>,
    options: &Options,
    folder: &Path,
) -> Result<Result<PathBuf, String>, Error> {
    let staging = Staging::new(folder)?;
    match certificate::write(instance, problem, answer, options, staging.path()) {
        Ok(()) => staging.publish().map(Ok),
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(Err(too_late(options.portfolio().control()))),
        Err(error) if error.kind() == ErrorKind::Refused => Ok(Err(error.to_string())),
        Err(error) => Err(error),
    }
}
