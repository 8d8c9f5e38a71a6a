//! What a search cost, and how it went.

use trefoil_answer::{Effort, ModelSize};

/// What a search cost, and how it went. A figure is `None` where no solver that ran has such a thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The variables that the solvers were given, after presolve and lowering; 0 if none ran.
    pub variables: u64,
    /// The constraints, likewise.
    pub constraints: u64,
    /// The conflicts of SAT solvers.
    pub conflicts: Option<u64>,
    /// The branch-and-bound nodes of ILP solvers.
    pub nodes: Option<u64>,
    /// The lazy cuts that were added.
    pub cuts: Option<u64>,
    /// The unsatisfiable cores that were relaxed.
    pub cores: Option<u64>,
    /// The seconds, the value and the bound, at each change of those two.
    pub trace: Vec<(f64, Option<i64>, Option<i64>)>,
}

impl Stats {
    pub(crate) fn of(stats: &trefoil_answer::Stats) -> Self {
        let ModelSize { variables, constraints } = stats.lowered;
        let Effort { conflicts, nodes, cuts, cores } = stats.effort;
        let trace = stats.trace.iter().map(|point| (point.seconds, point.value, point.bound)).collect();
        Self { variables, constraints, conflicts, nodes, cuts, cores, trace }
    }
}
