//! Verifying a certificate, without solving.

use std::path::Path;

use trefoil_answer::{Answer, Violation, require};
use trefoil_backends::proof::{self, ProofError, ProofFormat};
use trefoil_control::Control;
use trefoil_engine::{SolveError, Verifiable, Witness};
use trefoil_proof::{Model, PROOF_FILE};

use super::manifest::{
    FORMAT, LATEST_VERSION, MANIFEST_FILE, Manifest, StoredArgument, StoredProof, StoredRefutation, VERSION,
    claim, describe,
};
use super::pseudo_boolean;
use super::subject::Subject;
use crate::error::{Error, ErrorKind};

/// Verifies that every part of the certificate in `folder` proves the answer's claim about this instance.
/// Returns what each part showed.
pub(crate) fn verify<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    answer: &Answer<S>,
    folder: &Path,
    control: &Control,
) -> Result<Vec<String>, Error> {
    let path = folder.join(MANIFEST_FILE);
    let in_manifest = |error: Error| error.at(path.display());
    let manifest = Manifest::read(folder)?;
    require_match(&manifest, subject, answer).map_err(|violation| in_manifest(violation.into()))?;
    let mut shown = Vec::new();
    if let Some(argument) = &manifest.argument {
        shown.push(
            verify_argument(argument, subject, manifest.bound)
                .map_err(|violation| in_manifest(violation.into()))?,
        );
    }
    if let Some(refutation) = &manifest.refutation {
        shown.push(
            verify_refutation(refutation, problem, manifest.bound, folder, control)
                .map_err(|error| error.at(folder.display()))?,
        );
    }
    if let Some(StoredProof { cuts, .. }) = &manifest.veripb {
        let check = || {
            let tactic = problem.tactic(answer, control).map_err(unfit)?;
            let model = Model::new(&*tactic, cuts, subject.cube().unwrap_or_default())
                .map_err(|error| unfit(error.into()))?;
            pseudo_boolean::verify(&model, manifest.bound, folder, control)
        };
        check().map_err(|error| error.at(folder.display()))?;
        shown.push(format!(
            "the certificate's pseudo-Boolean proof ({PROOF_FILE}) shows that {}",
            describe(manifest.bound)
        ));
    }
    Ok(shown)
}

fn require_match<S>(manifest: &Manifest, subject: &dyn Subject, answer: &Answer<S>) -> Result<(), Violation> {
    require!(
        manifest.format == FORMAT && (VERSION..=LATEST_VERSION).contains(&manifest.version),
        "this is not a certificate of trefoil's"
    );
    let [puzzle, task] = subject.names();
    require!(
        manifest.puzzle == puzzle && manifest.task == task,
        "the certificate is for `{}` of {}, and the instance asks for `{task}` of {puzzle}",
        manifest.task,
        manifest.puzzle
    );
    let claimed = claim(answer)
        .ok_or_else(|| Violation::new("the answer claims no bound that a certificate could prove"))?;
    require!(
        manifest.bound == claimed,
        "the certificate says that {}, and the answer that {}",
        describe(manifest.bound),
        describe(claimed)
    );
    require!(
        manifest.argument.is_some() || manifest.refutation.is_some() || manifest.veripb.is_some(),
        "the certificate holds no proof"
    );
    Ok(())
}

fn verify_argument(
    stored: &StoredArgument,
    subject: &dyn Subject,
    bound: Option<i64>,
) -> Result<String, Violation> {
    let shown = subject.shown_by(&stored.kind, &stored.listed)?;
    require!(shown == bound, "the argument shows that {}, not that {}", describe(shown), describe(bound));
    Ok(format!("the certificate's {} argument shows that {}", stored.kind, describe(bound)))
}

fn verify_refutation<S: Witness>(
    stored: &StoredRefutation,
    problem: &dyn Verifiable<S>,
    bound: Option<i64>,
    folder: &Path,
    control: &Control,
) -> Result<String, Error> {
    let format = ProofFormat::ALL.into_iter().find(|format| format.name() == stored.proof);
    let format =
        format.ok_or_else(|| Error::mismatch(format!("there is no proof format `{}`", stored.proof)))?;
    let model = problem.better_than(bound, &stored.parameters, control).map_err(unfit)?;
    match proof::verify(&model, format, folder, control) {
        Ok(()) => Ok(format!(
            "the certificate's refutation ({}) shows that {}",
            format.file_name(),
            describe(bound)
        )),
        Err(ProofError::Unfinished(error)) => Err(error.into()),
        Err(error) => Err(Error::new(ErrorKind::Mismatch, error)),
    }
}

/// A model that cannot be built is the certificate's fault, unless a limit is the cause.
fn unfit(error: SolveError) -> Error {
    match error {
        SolveError::Refused(_) | SolveError::Invalid(_) => {
            Error::mismatch(format!("the certificate does not fit this instance: {error}"))
        }
        other => other.into(),
    }
}
