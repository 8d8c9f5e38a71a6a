//! How to solve.

use std::path::PathBuf;
use std::time::Duration;

use trefoil_control::Control;
use trefoil_engine::{Listing, Portfolio, Route, Tuning};

/// How to solve. By default: the route that proves the answer soonest, on one thread, with no limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) route: Route,
    pub(crate) control: Control,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) listing: Option<Listing>,
    pub(crate) certificate: Option<PathBuf>,
    pub(crate) tuning: Tuning,
    pub(crate) pure: bool,
    pub(crate) no_presolve: bool,
    pub(crate) stats: bool,
    /// Whether the calling thread is one of ours, so that no other need be started.
    pub(crate) has_large_stack: bool,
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

    /// The options for a call that starts now.
    pub(crate) fn started(&self) -> Self {
        Self { control: self.control.clone().limited_to(self.time_limit), ..self.clone() }
    }

    pub(crate) fn portfolio(&self) -> Portfolio {
        Portfolio::new(self.route.clone(), &self.control)
            .tuning(self.tuning.clone())
            .pure(self.pure)
            .presolve(!self.no_presolve)
            .stats(self.stats)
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

    /// The folder that [`solve`](crate::solve) writes a certificate to, and that [`check`](crate::check) reads one from.
    #[must_use]
    pub fn certificate(self, folder: impl Into<PathBuf>) -> Self {
        Self { certificate: Some(folder.into()), ..self }
    }
}
