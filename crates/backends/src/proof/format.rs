//! The files of a refutation, and what can be wrong with them.

use trefoil_model::LowerError;

use crate::Backend;

/// The formula's name in the folder.
pub const FORMULA_FILE: &str = "formula.cnf";

/// The forms of proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofFormat {
    /// LRAT as text, which CaDiCaL writes and any LRAT checker reads.
    Lrat,
    /// varisat's own.
    Varisat,
}

impl ProofFormat {
    /// Every form.
    pub const ALL: [Self; 2] = [Self::Lrat, Self::Varisat];

    /// The form that a search gets its proof in: varisat's if that is `named`, or if this build has no other.
    pub fn suiting(named: Option<&Backend>) -> Self {
        if named == Some(&Backend::Varisat) || !cfg!(feature = "cadical") {
            Self::Varisat
        } else {
            Self::Lrat
        }
    }

    /// The name in certificates.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lrat => "lrat",
            Self::Varisat => "varisat",
        }
    }

    /// The proof's name in the folder.
    pub fn file_name(self) -> String {
        format!("proof.{}", self.name())
    }

    /// The solver that writes it.
    pub fn backend(self) -> Backend {
        match self {
            Self::Lrat => Backend::Cadical,
            Self::Varisat => Backend::Varisat,
        }
    }
}

/// Why a refutation is not accepted.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    /// It is wrong, incomplete, or about something else.
    #[error("{file}: {cause}")]
    Invalid {
        /// The file at fault, with the line if it has lines.
        file: String,
        /// What is wrong.
        cause: String,
    },
    /// The check could not be finished.
    #[error(transparent)]
    Unfinished(#[from] LowerError),
}

pub(super) fn invalid(file: &str, line: Option<usize>, cause: impl Into<String>) -> ProofError {
    ProofError::Invalid {
        file: line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}")),
        cause: cause.into(),
    }
}
