//! Verifying a certificate, without solving.

use std::path::Path;

use trefoil_answer::{Answer, Argument, Violation, require};
use trefoil_backends::proof::{self, ProofError, ProofFormat};
use trefoil_control::Control;
use trefoil_engine::{SolveError, Verifiable};
use trefoil_formats::{Source, json};
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::json::witness_from_json;

use super::manifest::{
    FORMAT, MANIFEST_FILE, Manifest, StoredArgument, StoredRefutation, VERSION, claim, describe,
};
use crate::error::{Error, ErrorKind};
use crate::files;

/// Verifies that every part of the certificate in `folder` proves the answer's claim about this instance.
/// Returns what each part showed.
pub(crate) fn verify<P: Puzzle>(
    instance: &P,
    problem: &dyn Verifiable<P::Solution>,
    answer: &Answer<P::Solution>,
    folder: &Path,
    control: &Control,
) -> Result<Vec<String>, Error> {
    let path = folder.join(MANIFEST_FILE);
    let in_manifest = |error: Error| error.at(path.display());
    let manifest = read_manifest(&files::read(&path)?, &path.to_string_lossy())?;
    require_match(&manifest, instance, answer).map_err(|violation| in_manifest(violation.into()))?;
    let mut shown = Vec::new();
    if let Some(argument) = &manifest.argument {
        shown.push(
            verify_argument(argument, instance, manifest.bound)
                .map_err(|violation| in_manifest(violation.into()))?,
        );
    }
    if let Some(refutation) = &manifest.refutation {
        shown.push(
            verify_refutation::<P>(refutation, problem, manifest.bound, folder, control)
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

fn require_match<P: Puzzle>(
    manifest: &Manifest,
    instance: &P,
    answer: &Answer<P::Solution>,
) -> Result<(), Violation> {
    require!(
        manifest.format == FORMAT && manifest.version == VERSION,
        "this is not a certificate of trefoil's"
    );
    require!(
        manifest.puzzle == instance.name() && manifest.task == instance.task_name(),
        "the certificate is for `{}` of {}, and the instance asks for `{}` of {}",
        manifest.task,
        manifest.puzzle,
        instance.task_name(),
        instance.name()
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

fn verify_argument<P: Puzzle>(
    stored: &StoredArgument,
    instance: &P,
    bound: Option<i64>,
) -> Result<String, Violation> {
    let kind = P::ARGUMENTS.iter().copied().find(|kind| kind.0 == stored.kind);
    let kind =
        kind.ok_or_else(|| Violation::new(format!("there is no argument of the kind `{}`", stored.kind)))?;
    let shown =
        instance.verify(&Argument { kind, witness: witness_from_json(instance, &stored.listed)? })?.bound;
    require!(shown == bound, "the argument shows that {}, not that {}", describe(shown), describe(bound));
    Ok(format!("the certificate's {} argument shows that {}", kind.0, describe(bound)))
}

fn verify_refutation<P: Puzzle>(
    stored: &StoredRefutation,
    problem: &dyn Verifiable<P::Solution>,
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
