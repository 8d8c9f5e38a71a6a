//! What the commands that write or read certificates share.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use trefoil::{Answer, Options, ProofFormat, holds_certificate};

use super::console::Console;
use super::input::Loaded;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ProofName {
    /// A short argument, or a SAT solver's refutation of the encoding
    Lrat,
    /// A pseudo-Boolean proof from a plain model of the puzzle, for VeriPB
    Veripb,
}

impl ProofName {
    /// The options, with the format that a flag may name.
    pub fn choose(name: Option<Self>, options: Options) -> Options {
        match name {
            Some(Self::Lrat) => options.proof_format(ProofFormat::Lrat),
            Some(Self::Veripb) => options.proof_format(ProofFormat::Veripb),
            None => options,
        }
    }
}

/// Says what went wrong after an answer was found, or why it has no certificate.
pub(super) fn report_lacks(console: &Console, answer: &Answer, name: &str) {
    if let Some(error) = answer.shortfall() {
        console.fail(&error.clone().at(name));
    } else if let Some(reason) = answer.no_certificate() {
        console.note(format_args!("warning: {name}: no certificate: {reason}"));
    }
}

/// The name of an instance's folder among several certificates.
pub(super) fn certificate_name(path: &Path, loaded: &Loaded) -> String {
    let stem = path
        .file_stem()
        .map(|stem| stem.to_string_lossy())
        .filter(|stem| !stem.starts_with(['-', '.', '<']))
        .unwrap_or("instance".into());
    loaded.instance.index().map_or_else(|| stem.to_string(), |index| format!("{stem}-{index}"))
}

/// The folder that the answer in a file names as its certificate's, which may have been moved with it.
pub(super) fn find_certificate(
    console: &Console,
    named: &Path,
    answer: &Path,
    remedy: &str,
) -> Option<PathBuf> {
    let beside = answer.parent().unwrap_or(Path::new(""));
    let places = [named.to_owned(), beside.join(named), beside.join(named.file_name().unwrap_or_default())];
    let found = places.into_iter().find(|folder| holds_certificate(folder));
    if found.is_none() {
        console
            .note(format_args!("warning: the answer's certificate {} is not there{remedy}", named.display()));
    }
    found
}
