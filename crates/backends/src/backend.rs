//! The list of solvers.

use trefoil_model::export::FileFormat;

use crate::driver::{Capabilities, Driver, Paradigm};
use crate::solvers::{cadical, external, highs, microlp, varisat};
use crate::{BackendError, SolverOption};

/// A solver for constraint models.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, a SAT solver in Rust.
    Varisat,
    /// CaDiCaL, a SAT solver in C++.
    Cadical,
    /// microlp, an ILP solver in Rust, through good_lp.
    Microlp,
    /// HiGHS, an ILP solver in C++, through good_lp. It needs the feature `highs`.
    Highs,
    /// Another program; see [`Backend::external`].
    #[non_exhaustive]
    External {
        /// The program and its arguments.
        command: Vec<String>,
        #[doc(hidden)]
        format: FileFormat,
    },
}

impl Backend {
    /// An outside SAT solver, run without a shell. The formula's file replaces `{}` among the arguments, or
    /// else comes last.
    pub fn external(command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::external_taking(FileFormat::Cnf, command)
    }

    /// An outside solver of any kind, by the format that it takes.
    #[doc(hidden)]
    pub fn external_taking(format: FileFormat, command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::External { command: command.into_iter().map(Into::into).collect(), format }
    }

    /// The solvers compiled into this build.
    pub fn built_in() -> Vec<Self> {
        let all = [Self::Varisat, Self::Cadical, Self::Microlp, Self::Highs];
        all.into_iter().filter(|backend| backend.require_available().is_ok()).collect()
    }

    /// The name in flags and answers.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Varisat => "varisat",
            Self::Cadical => "cadical",
            Self::Microlp => "microlp",
            Self::Highs => "highs",
            Self::External { .. } => "external",
        }
    }

    pub(crate) fn driver(&self) -> Box<dyn Driver> {
        match self {
            Self::Varisat => Box::new(varisat::Varisat),
            Self::Cadical => Box::new(cadical::Cadical),
            Self::Microlp => Box::new(microlp::Microlp),
            Self::Highs => Box::new(highs::Highs),
            Self::External { command, format } => {
                Box::new(external::External { command: command.clone(), format: *format })
            }
        }
    }

    /// The solver of a kind that is used where none is named. Every build has it.
    #[doc(hidden)]
    pub fn default_for(paradigm: Paradigm) -> Self {
        match paradigm {
            Paradigm::Sat => Self::Cadical,
            Paradigm::Ilp => Self::Microlp,
        }
    }

    /// What the solver can do.
    #[doc(hidden)]
    pub fn capabilities(&self) -> Capabilities {
        self.driver().capabilities()
    }

    /// Refuses a backend that this build lacks.
    #[doc(hidden)]
    pub fn require_available(&self) -> Result<(), BackendError> {
        self.driver().require_available()
    }

    /// Refuses an option that cannot be passed to it.
    #[doc(hidden)]
    pub fn require_option(&self, option: &SolverOption) -> Result<(), BackendError> {
        self.driver().require_option(self.name(), option)
    }

    /// Whether its sums are lowered to clauses.
    #[doc(hidden)]
    pub fn takes_clauses(&self) -> bool {
        !self.is_ilp()
            && !matches!(self, Self::External { format: FileFormat::Opb | FileFormat::OpbClassic, .. })
    }

    /// Whether it is an ILP solver, which computes in floating point, and not a SAT solver.
    pub fn is_ilp(&self) -> bool {
        self.capabilities().paradigm == Paradigm::Ilp
    }
}
