//! The file that says what a certificate proves, and how.

use std::path::Path;

use serde::{Deserialize, Serialize};
use trefoil_answer::{Answer, Status};
use trefoil_formats::{Source, json};

use crate::error::{Error, ErrorKind};
use crate::files;

/// The manifest's name in the folder.
pub(super) const MANIFEST_FILE: &str = "certificate.json";
pub(super) const FORMAT: &str = "trefoil-certificate";
/// A version fixes the manifest's keys, and the clauses of every encoding.
pub(super) const VERSION: u32 = 1;
/// This one adds pseudo-Boolean proofs, and fixes their models. Only those are written with it.
pub(super) const LATEST_VERSION: u32 = 2;

/// Whether a folder holds a certificate, of whatever and however sound.
pub fn holds_certificate(folder: &Path) -> bool {
    folder.join(MANIFEST_FILE).exists()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format: String,
    pub version: u32,
    pub puzzle: String,
    pub task: String,
    /// No solution is better than this; `None` if there is no solution at all.
    pub bound: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub argument: Option<StoredArgument>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refutation: Option<StoredRefutation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub veripb: Option<StoredProof>,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let path = folder.join(MANIFEST_FILE);
        let (bytes, name) = (files::read(&path)?, path.to_string_lossy());
        let source =
            Source::decode(&bytes, &name).map_err(|error| Error::in_file(ErrorKind::Mismatch, &error))?;
        match json::parse(source.text()) {
            Ok(Versioned { version }) if version > LATEST_VERSION.into() => Err(Error::input(format!(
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

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        files::write(&folder.join(MANIFEST_FILE), |out| {
            serde_json::to_writer_pretty(&mut *out, self)?;
            writeln!(out)
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredProof {
    /// The names of the model's cuts: the moves, pegs or vertices of each, from 0.
    pub cuts: Vec<Vec<u32>>,
    /// For a part of a job, what a merge needs to use the proof's steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<StoredSteps>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSteps {
    /// A digest of the model without its cuts and premises.
    pub rules: String,
    /// In the order of the proof.
    pub cases: Vec<StoredCase>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCase {
    pub cube: Vec<i32>,
    pub bound: Option<i64>,
    /// Places among the model's cuts.
    pub cuts: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredArgument {
    pub kind: String,
    /// For people; the checker works the reasoning out again.
    #[serde(default)]
    pub explanation: String,
    pub listed: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRefutation {
    pub proof: String,
    #[serde(default)]
    pub parameters: Vec<u32>,
}

/// What a certificate must show for an answer, as in [`Manifest::bound`]; `None` if it claims no bound.
pub(super) fn claim<S>(answer: &Answer<S>) -> Option<Option<i64>> {
    match answer.status {
        Status::Infeasible => Some(None),
        Status::Optimal => answer.value.map(Some),
        Status::Feasible | Status::Unknown => answer.bound.map(Some),
    }
}

pub(super) fn describe(bound: Option<i64>) -> String {
    bound.map_or_else(|| "there is no solution".into(), |bound| format!("nothing is better than {bound}"))
}
