//! How to solve.

use std::path::PathBuf;
use std::time::Duration;

use trefoil_backends::{SolverOption, Strategy};
use trefoil_control::Control;
use trefoil_engine::{Listing, Portfolio, Route, Tuning};
use trefoil_model::{Acyclicity, Cardinality};

use crate::error::Error;

/// The kind of proof in a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofFormat {
    /// A short argument, or else a SAT solver's refutation of the encoding.
    Lrat,
    /// A pseudo-Boolean proof from a plain model of the puzzle, which VeriPB verifies.
    Veripb,
}

/// How to solve. By default: the route that proves the answer soonest, on one thread, with no limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) route: Route,
    pub(crate) control: Control,
    pub(crate) time_limit: Option<Duration>,
    listing: Option<Listing>,
    pub(crate) is_distinct: bool,
    pub(crate) certificate: Option<PathBuf>,
    pub(crate) proof_format: Option<ProofFormat>,
    pub(crate) tuning: Tuning,
    pub(crate) pure: bool,
    no_presolve: bool,
    stats: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses who does the solving. A named backend does it or refuses; it never hands over.
    #[must_use]
    pub fn route(self, route: Route) -> Self {
        Self { route, ..self }
    }

    /// Limits each call that is given these options, counting from its start.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Gives the backend that the route names the whole instance, with no reduction, warm start or bound from
    /// the puzzle's own methods.
    #[must_use]
    pub fn pure(self, pure: bool) -> Self {
        Self { pure, ..self }
    }

    /// Whether a model is presolved before a backend gets it, as it is by default.
    #[must_use]
    pub fn presolve(self, presolve: bool) -> Self {
        Self { no_presolve: !presolve, ..self }
    }

    /// Sets the stop flag, the threads, the seed and the progress listener.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Lists the optimal solutions too, up to `most` of them.
    #[must_use]
    pub fn all(self, most: usize) -> Self {
        Self { listing: Some(Listing::up_to(most)), ..self }
    }

    /// Counts the optimal solutions, in place of listing them.
    #[must_use]
    pub fn count_only(self) -> Self {
        Self { listing: Some(Listing::COUNT), ..self }
    }

    /// Whether one solution is listed or counted for each symmetry class of a wheel or a board.
    #[must_use]
    pub fn distinct(self, distinct: bool) -> Self {
        Self { is_distinct: distinct, ..self }
    }

    /// The folder that [`solve`](crate::solve) writes a certificate to, and that [`check`](crate::check) reads one from.
    #[must_use]
    pub fn certificate(self, folder: impl Into<PathBuf>) -> Self {
        Self { certificate: Some(folder.into()), ..self }
    }

    /// Chooses the certificate's kind of proof. By default it is LRAT; but [a job](crate::job) has only the other.
    #[must_use]
    pub fn proof_format(self, format: ProofFormat) -> Self {
        Self { proof_format: Some(format), ..self }
    }

    /// Whether the answer gets its [`Stats`](crate::Stats).
    #[must_use]
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Chooses how a SAT backend optimises, in place of the puzzle's choice.
    #[must_use]
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.tuning.strategy = Some(strategy);
        self
    }

    /// Whether acyclicity and connectivity are stated in full before solving, in place of lazy cuts.
    #[must_use]
    pub fn eager(mut self, eager: bool) -> Self {
        self.tuning.eager = eager;
        self
    }

    /// Chooses how sums become clauses, for a backend or an [`export`](crate::export).
    #[must_use]
    pub fn cardinality(mut self, cardinality: Cardinality) -> Self {
        self.tuning.lowering.cardinality = cardinality;
        self
    }

    /// Chooses how acyclicity and connectivity are stated where they are stated in full.
    #[must_use]
    pub fn acyclicity(mut self, acyclicity: Acyclicity) -> Self {
        self.tuning.lowering.acyclicity = acyclicity;
        self
    }

    /// Adds an option of the named backend's own, such as `elim=0` for CaDiCaL.
    #[must_use]
    pub fn solver_option(mut self, option: SolverOption) -> Self {
        self.tuning.options.push(option);
        self
    }

    /// The options for a call that starts now.
    pub(crate) fn started(&self) -> Self {
        Self { control: self.control.clone().limited_to(self.time_limit), time_limit: None, ..self.clone() }
    }

    /// The same for a job or one of its parts, whose proofs have to fit together.
    pub(crate) fn for_job(&self) -> Result<Self, Error> {
        if self.proof_format == Some(ProofFormat::Lrat) {
            return Err(Error::input("the proofs of a job and its parts are in the format `veripb`"));
        } else if self.listing.is_some() {
            return Err(Error::refused(
                "the optimal solutions of a job and its parts cannot be listed or counted",
            ));
        }
        Ok(self.clone().proof_format(ProofFormat::Veripb))
    }

    pub(crate) fn is_pseudo_boolean(&self) -> bool {
        self.proof_format == Some(ProofFormat::Veripb)
    }

    pub(crate) fn listing(&self) -> Option<Listing> {
        self.listing.map(|listing| Listing { is_distinct: self.is_distinct, ..listing })
    }

    /// The same, with no solutions listed or counted.
    pub(crate) fn without_listing(self) -> Self {
        Self { listing: None, ..self }
    }

    /// The search that they ask for, if they go together.
    pub(crate) fn portfolio(&self) -> Result<Portfolio, Error> {
        if let Some(backend) = self.route.backend() {
            backend.require_available()?;
            self.tuning.options.iter().try_for_each(|option| backend.require_option(option))?;
        } else if self.pure {
            return Err(Error::input("a pure search needs a named backend, such as cadical"));
        } else if !self.tuning.options.is_empty() {
            return Err(Error::input("a solver's option needs a named backend, such as cadical"));
        }
        Ok(Portfolio::new(self.route.clone(), &self.control)
            .tuning(self.tuning.clone())
            .pure(self.pure)
            .presolve(!self.no_presolve)
            .stats(self.stats))
    }
}
