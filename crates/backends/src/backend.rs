//! The list of solvers.

use std::sync::Arc;

use trefoil_model::export::FileFormat;

use crate::driver::{Capabilities, Driver, Paradigm};
use crate::solvers::custom::{Custom, SatSolver};
use crate::solvers::{self, external, microlp, varisat};
use crate::{BackendError, SolverOption};

/// A solver for constraint models.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, a SAT solver in Rust.
    Varisat,
    /// CaDiCaL, a SAT solver in C++. It needs the feature `cadical`, which is on by default.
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
    /// A SAT solver of your own; see [`Backend::custom`].
    #[non_exhaustive]
    Custom {
        #[doc(hidden)]
        solver: Custom,
    },
}

impl Backend {
    /// An outside SAT solver, run without a shell. The formula's file replaces `{}` among the arguments, or
    /// else comes last.
    pub fn external(command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::external_taking(FileFormat::Cnf, command)
    }

    /// An outside solver of any kind, by the format that it takes. One that writes its solution to a file is given
    /// that file's name in place of `{solution}`.
    pub fn external_taking(format: FileFormat, command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::External { command: command.into_iter().map(Into::into).collect(), format }
    }

    /// A SAT solver of your own, which answers credit by `name`. `start` makes a new one for each model.
    pub fn custom<S: SatSolver + 'static>(
        name: &'static str,
        start: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self::Custom { solver: Custom::new(name, Arc::new(move || Box::new(start()))) }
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
            Self::Custom { solver } => solver.name,
        }
    }

    pub(crate) fn driver(&self) -> Box<dyn Driver> {
        match self {
            Self::Varisat => Box::new(varisat::Varisat),
            #[cfg(feature = "cadical")]
            Self::Cadical => Box::new(solvers::cadical::Cadical),
            #[cfg(not(feature = "cadical"))]
            Self::Cadical => Box::new(solvers::absent::CADICAL),
            Self::Microlp => Box::new(microlp::Microlp),
            #[cfg(feature = "highs")]
            Self::Highs => Box::new(solvers::highs::Highs),
            #[cfg(not(feature = "highs"))]
            Self::Highs => Box::new(solvers::absent::HIGHS),
            Self::Custom { solver } => Box::new(solver.clone()),
            Self::External { command, format } => {
                Box::new(external::External { command: command.clone(), format: *format })
            }
        }
    }

    /// The solver of a kind that is used where none is named: the best that every build with these features has.
    #[doc(hidden)]
    pub fn default_for(paradigm: Paradigm) -> Self {
        match paradigm {
            Paradigm::Sat if cfg!(feature = "cadical") => Self::Cadical,
            Paradigm::Sat => Self::Varisat,
            Paradigm::Ilp => Self::Microlp,
        }
    }

    /// What the solver can do.
    #[doc(hidden)]
    pub fn capabilities(&self) -> Capabilities {
        self.driver().capabilities()
    }

    /// Refuses a backend that this build lacks.
    pub fn require_available(&self) -> Result<(), BackendError> {
        self.driver().require_available()
    }

    /// Refuses an option that cannot be passed to it.
    pub fn require_option(&self, option: &SolverOption) -> Result<(), BackendError> {
        self.driver().require_option(self.name(), option)
    }

    /// Whether its sums are lowered to clauses.
    pub fn takes_clauses(&self) -> bool {
        !self.is_ilp()
            && !matches!(self, Self::External { format: FileFormat::Opb | FileFormat::OpbClassic, .. })
    }

    /// Whether it is an ILP solver, which computes in floating point, and not a SAT solver.
    pub fn is_ilp(&self) -> bool {
        self.capabilities().paradigm == Paradigm::Ilp
    }
}
