//! Making a certificate for a proven answer.

use std::fs;
use std::path::Path;

use trefoil_answer::Answer;
use trefoil_backends::proof::{self, Attempt, FORMULA_FILE, ProofError, ProofFormat};
use trefoil_control::Control;
use trefoil_engine::{Verifiable, Witness};

use super::manifest::{FORMAT, MANIFEST_FILE, Manifest, StoredRefutation, VERSION, claim, describe};
use super::subject::Subject;
use crate::error::{Error, ErrorKind};
use crate::files;
use crate::options::Options;

/// Conflicts for a refutation when there is no time limit to end the attempt.
const EFFORT: u64 = 1_000_000;
/// Conflicts for a refutation when a short argument already proves the claim.
const EFFORT_BESIDE_ARGUMENT: u64 = 100_000;

/// Writes a certificate into `folder`, having checked it. A refusal says why none can be had.
pub(crate) fn write<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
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
    let argument = problem.argument(answer, control).and_then(|argument| subject.store(&argument, bound));
    let format = ProofFormat::suiting(named);
    let refute = |effort| refutation(problem, answer, bound, format, effort, control, folder);
    let refutation = match argument {
        None => Some(refute(control.remaining().is_none().then_some(EFFORT))?),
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
    let (puzzle, task) = (puzzle.into(), task.into());
    let manifest =
        Manifest { format: FORMAT.into(), version: VERSION, puzzle, task, bound, argument, refutation };
    files::write(&folder.join(MANIFEST_FILE), |out| {
        serde_json::to_writer_pretty(&mut *out, &manifest)?;
        writeln!(out)
    })
}

fn refutation<S: Witness>(
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
    bound: Option<i64>,
    format: ProofFormat,
    effort: Option<u64>,
    control: &Control,
    folder: &Path,
) -> Result<StoredRefutation, Error> {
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
        Ok(()) => Ok(StoredRefutation { proof: format.name().into(), parameters }),
        Err(ProofError::Unfinished(error)) => Err(error.into()),
        // CaDiCaL does not report a failed write, so this is how a full disk shows.
        Err(error) => Err(Error::new(
            ErrorKind::Io,
            format!("the proof as written does not check; is the disk full? {error}"),
        )),
    }
}
