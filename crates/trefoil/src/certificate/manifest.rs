//! The file that says what a certificate proves, and how.

use std::path::Path;

use serde::{Deserialize, Serialize};
use trefoil_answer::{Answer, Status};

/// The manifest's name in the folder.
pub(super) const MANIFEST_FILE: &str = "certificate.json";
pub(super) const FORMAT: &str = "trefoil-certificate";
/// A version fixes the manifest's keys and the clauses of every encoding.
pub(super) const VERSION: u32 = 1;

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
