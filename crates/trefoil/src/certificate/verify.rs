//! Verifying a certificate, without solving.

use std::path::Path;

use trefoil_answer::{Answer, Violation, require};
use trefoil_backends::proof::{self, ProofError, ProofFormat};
use trefoil_control::Control;
use trefoil_engine::{SolveError, Verifiable, Witness};
use trefoil_formats::{Source, json};

use super::manifest::{
    FORMAT, MANIFEST_FILE, Manifest, StoredArgument, StoredRefutation, VERSION, claim, describe,
};
use super::subject::Subject;
use crate::error::{Error, ErrorKind};
use crate::files;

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
    let manifest = read_manifest(&files::read(&path)?, &path.to_string_lossy())?;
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
    Ok(shown)
}

fn read_manifest(bytes: &[u8], name: &str) -> Result<Manifest, Error> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    let source = Source::decode(bytes, name).map_err(|error| Error::in_file(ErrorKind::Mismatch, &error))?;
    match json::parse(source.text()) {
        Ok(Versioned { version }) if version > VERSION.into() => Err(Error::input(format!(
            "{name}: this is a certificate of version {version}; it needs a later trefoil"
        ))),
        _ => json::parse_large(source.text()).map_err(|fault| {
            Error::in_file(
                ErrorKind::Mismatch,
                &source.last_error(fault.within("the certificate is damaged")),
            )
        }),
    }
}

fn require_match<S>(manifest: &Manifest, subject: &dyn Subject, answer: &Answer<S>) -> Result<(), Violation> {
    require!(
        manifest.format == FORMAT && manifest.version == VERSION,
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
    require!(manifest.argument.is_some() || manifest.refutation.is_some(), "the certificate holds no proof");
    Ok(())
}

fn verify_argument(
    stored: &StoredArgument,
    subject: &dyn Subject,
    bound: Option<i64>,
) -> Result<String, Violation> {
    let shown = subject.shown_by(stored)?;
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
    let model = problem.better_than(bound, &stored.parameters, control).map_err(|error| match error {
        SolveError::Refused(_) | SolveError::Invalid(_) => {
            Error::mismatch(format!("the certificate does not fit this instance: {error}"))
        }
        other => other.into(),
    })?;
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
