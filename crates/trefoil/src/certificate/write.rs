//! Making a certificate for a proven answer.

use std::fs;
use std::path::{Path, PathBuf};

use trefoil_answer::Answer;
use trefoil_backends::proof::{self, Attempt, FORMULA_FILE, ProofError, ProofFormat};
use trefoil_control::Control;
use trefoil_engine::{Verifiable, Witness};
use trefoil_model::Model;

use super::legend::{about, write_instance, write_legend};
use super::manifest::{
    FORMAT, LATEST_VERSION, Manifest, StoredRefutation, VERSION, claim, describe, holds_certificate,
};
use super::pseudo_boolean::{self, Goal, Share};
use super::staging::Staging;
use super::subject::Subject;
use crate::error::{Error, ErrorKind};
use crate::options::Options;

/// Conflicts for a refutation when there is no time limit to end the attempt.
const EFFORT: u64 = 1_000_000;
/// Conflicts for a refutation when a short argument already proves the claim.
const EFFORT_BESIDE_ARGUMENT: u64 = 100_000;

/// The folder of a new certificate that has been checked, or why none can be had. `shares` are the parts of a job that
/// the answer was merged from.
pub(crate) fn certify<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
    shares: &[Share],
    options: &Options,
    staging: Staging,
) -> Result<Result<PathBuf, String>, Error> {
    let cause = match write(subject, problem, answer, shares, options, staging.path()) {
        Ok(()) => return staging.publish().map(Ok),
        Err(error) if error.kind() == ErrorKind::Stopped => too_late(&options.control),
        Err(error) if error.kind() == ErrorKind::Refused => error.to_string(),
        Err(error) => return Err(error),
    };
    let is_taken = options.certificate.as_deref().is_some_and(holds_certificate);
    Ok(Err(if is_taken { cause + "; the folder still holds an earlier certificate" } else { cause }))
}

/// Why a search that was stopped lacks something.
pub(crate) fn too_late(control: &Control) -> String {
    format!("{} came first", control.stop_name())
}

fn write<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
    shares: &[Share],
    options: &Options,
    folder: &Path,
) -> Result<(), Error> {
    let ([puzzle, task], control, named) = (subject.names(), &options.control, options.route.backend());
    if !answer.status.is_proven() {
        return Err(Error::refused("the answer is not proven"));
    }
    if problem.rules().is_decision() && answer.solution.is_some() {
        return Err(Error::refused("the solution is its own proof, and `trefoil check` replays it"));
    }
    let bound = claim(answer).ok_or_else(|| Error::refused(format!("`{task}` has no bound to certify")))?;
    let (puzzle, task, effort) =
        (puzzle.into(), task.into(), control.remaining().is_none().then_some(EFFORT));
    let mut manifest = Manifest {
        format: FORMAT.into(),
        version: VERSION,
        puzzle,
        task,
        bound,
        argument: None,
        refutation: None,
        veripb: None,
    };
    if options.is_pseudo_boolean() {
        let goal = Goal {
            tactic: &*problem.tactic(answer, control)?,
            about: &about(subject),
            cube: subject.cube(),
            bound,
            shares,
        };
        (manifest.version, manifest.veripb) =
            (LATEST_VERSION, Some(pseudo_boolean::write(&goal, effort, folder, control)?));
    } else {
        manifest.argument =
            problem.argument(answer, control).and_then(|argument| subject.store(&argument, bound));
        let format = ProofFormat::suiting(named);
        let refute = |effort| refutation(problem, answer, bound, format, effort, control, folder);
        let refuted = match manifest.argument {
            None => Some(refute(effort)?),
            // Whoever names a SAT backend gets its proof too, where that can be had.
            Some(_) if named == Some(&format.backend()) => match refute(Some(EFFORT_BESIDE_ARGUMENT)) {
                Err(error) if matches!(error.kind(), ErrorKind::Refused | ErrorKind::Stopped) => {
                    [FORMULA_FILE.to_owned(), format.file_name()]
                        .iter()
                        .for_each(|name| _ = fs::remove_file(folder.join(name)));
                    None
                }
                other => Some(other?),
            },
            Some(_) => None,
        };
        let model;
        (manifest.refutation, model) = refuted.unzip();
        write_legend(&manifest, model.as_ref(), folder)?;
    }
    write_instance(subject, folder)?;
    manifest.write(folder)
}

/// Returns the model that it has refuted too.
fn refutation<S: Witness>(
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
    bound: Option<i64>,
    format: ProofFormat,
    effort: Option<u64>,
    control: &Control,
    folder: &Path,
) -> Result<(StoredRefutation, Model), Error> {
    let prover = format.backend().name();
    control.report_stage("writing the certificate", 0, 0);
    let parameters = problem.refutation_parameters(answer, control)?;
    let model = problem.better_than(bound, &parameters, control)?;
    match proof::refute(&model, format, folder, effort, control)? {
        Attempt::Refuted => {}
        Attempt::Satisfiable => {
            return Err(Error::mismatch(format!(
                "two methods disagree: {prover} denies that {}",
                describe(bound)
            )));
        }
        Attempt::Stopped if control.stopped() => return Err(Error::new(ErrorKind::Stopped, "stopped")),
        Attempt::Stopped => {
            let reason = format!(
                "{prover} found no refutation in {EFFORT} conflicts; with `--time-limit` it tries until the limit"
            );
            return Err(Error::refused(reason));
        }
    }
    control.report_stage("checking the certificate", 0, 0);
    match proof::verify(&model, format, folder, control) {
        Ok(()) => Ok((StoredRefutation { proof: format.name().into(), parameters }, model)),
        Err(ProofError::Unfinished(error)) => Err(error.into()),
        // CaDiCaL does not report a failed write, so this is how a full disk shows.
        Err(error) => Err(Error::new(
            ErrorKind::Io,
            format!("the proof as written does not check; is the disk full? {error}"),
        )),
    }
}
