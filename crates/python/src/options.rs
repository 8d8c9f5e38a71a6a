//! The keywords of `solve`, as options.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use trefoil::model::{Acyclicity, Cardinality, Strategy};
use trefoil::{Backend, Control, Error, ModelFormat, Options, ProofFormat, Route, SolverOption};

use crate::error::choose;

/// More threads than this help no method.
const MAX_THREADS: usize = 256;

const STRATEGIES: [(&str, Strategy); 3] = [
    ("alternating", Strategy::Alternating),
    ("core-guided", Strategy::CoreGuided),
    ("improving", Strategy::Improving),
];
const CARDINALITIES: [(&str, Cardinality); 4] = [
    ("auto", Cardinality::Auto),
    ("totalizer", Cardinality::Totalizer),
    ("sequential", Cardinality::Sequential),
    ("adder", Cardinality::Adder),
];
const PROOF_FORMATS: [(&str, ProofFormat); 2] =
    [("lrat", ProofFormat::Lrat), ("veripb", ProofFormat::Veripb)];
const ACYCLICITIES: [(&str, Acyclicity); 2] =
    [("elimination", Acyclicity::Elimination), ("levels", Acyclicity::Levels)];

/// A dictionary with every key, as `trefoil._options` makes it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Keywords {
    backend: Option<String>,
    time_limit: Option<f64>,
    threads: Option<usize>,
    seed: Option<u64>,
    pure: Option<bool>,
    presolve: Option<bool>,
    max_solutions: Option<usize>,
    count_only: Option<bool>,
    distinct: Option<bool>,
    certificate: Option<PathBuf>,
    proof_format: Option<String>,
    stats: Option<bool>,
    strategy: Option<String>,
    eager: Option<bool>,
    cardinality: Option<String>,
    acyclicity: Option<String>,
    solver_options: Vec<(String, String)>,
    solver_command: Option<Vec<String>>,
    solver_format: Option<String>,
}

/// The routes that need no command, in this build.
pub(crate) fn routes() -> Vec<Route> {
    [Route::Auto, Route::Direct]
        .into_iter()
        .chain(Backend::built_in().into_iter().map(Route::Backend))
        .collect()
}

pub(crate) fn model_format(name: &str) -> Result<ModelFormat, Error> {
    choose("format", name, ModelFormat::ALL.iter().map(|&format| (format.name(), format)))
}

impl Keywords {
    /// The options, and the control that stops them. Its time starts now.
    pub fn resolve(self) -> Result<(Options, Control), Error> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.unwrap_or_else(cores).min(MAX_THREADS);
        let control = Control::new().with_threads(threads).with_seed(self.seed.unwrap_or(0));
        // What is too long to hold is no limit.
        let control =
            control.limited_to(self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
        let mut options = (Options::new().route(self.route()?).control(control.clone()))
            .pure(self.pure == Some(true))
            .presolve(self.presolve != Some(false))
            .distinct(self.distinct == Some(true))
            .stats(self.stats == Some(true))
            .eager(self.eager.unwrap_or(self.acyclicity.is_some()));
        if self.count_only == Some(true) {
            options = options.count_only();
        } else if let Some(most) = self.max_solutions {
            options = options.all(most);
        }
        if let Some(folder) = self.certificate {
            options = options.certificate(folder);
        }
        if let Some(name) = self.proof_format {
            options = options.proof_format(choose("proof format", &name, PROOF_FORMATS)?);
        }
        if let Some(name) = self.strategy {
            options = options.strategy(choose("strategy", &name, STRATEGIES)?);
        }
        if let Some(name) = self.cardinality {
            options = options.cardinality(choose("cardinality", &name, CARDINALITIES)?);
        }
        if let Some(name) = self.acyclicity {
            options = options.acyclicity(choose("acyclicity", &name, ACYCLICITIES)?);
        }
        let own = self.solver_options.into_iter().map(|(name, value)| SolverOption::new(name, value));
        Ok((own.fold(options, Options::solver_option), control))
    }

    fn route(&self) -> Result<Route, Error> {
        let format = match model_format(self.solver_format.as_deref().unwrap_or("cnf"))? {
            ModelFormat::Opb => ModelFormat::OpbClassic,
            format => format,
        };
        let outside = Route::Backend(Backend::external_taking(format, self.solver_command.iter().flatten()));
        let usual = if self.solver_command.is_some() { outside.name() } else { Route::Auto.name() };
        let mut all = routes();
        // HiGHS is known even where it is not built in, so that its refusal says how to get it.
        all.extend(Some(Route::Backend(Backend::Highs)).filter(|highs| !all.contains(highs)));
        all.push(outside.clone());
        let name = self.backend.as_deref().unwrap_or(usual);
        let route = choose("backend", name, all.into_iter().map(|route| (route.name(), route)))?;
        match (route == outside) == self.solver_command.is_some() {
            true => Ok(route),
            false => Err(Error::input("the backend `external` and `solver_command` go together")),
        }
    }
}
