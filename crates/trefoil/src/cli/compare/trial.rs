//! Who is compared, and their runs on one instance.

use super::run::Run;
use crate::cli::args::{BackendName, EncodingName, name_of};

/// A backend with an encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Contender {
    pub backend: BackendName,
    pub encoding: EncodingName,
}

impl Contender {
    pub fn name(self) -> String {
        match self.encoding {
            EncodingName::Default => name_of(self.backend),
            encoding => format!("{}/{}", name_of(self.backend), name_of(encoding)),
        }
    }
}

/// One instance's runs: for each contender, its repeats.
pub(super) struct Trial {
    pub name: String,
    pub runs: Vec<Vec<Run>>,
}
