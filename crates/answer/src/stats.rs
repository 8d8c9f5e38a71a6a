//! What a search cost, and how it went.

/// The size of a constraint model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelSize {
    /// Boolean variables.
    pub variables: u64,
    /// Constraints of all kinds.
    pub constraints: u64,
}

impl std::ops::Add for ModelSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            variables: self.variables + other.variables,
            constraints: self.constraints + other.constraints,
        }
    }
}

/// The work of solvers. A figure is `None` where no solver that ran has such a thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The conflicts of SAT solvers.
    pub conflicts: Option<u64>,
    /// The branch-and-bound nodes of ILP solvers.
    pub nodes: Option<u64>,
    /// The lazy cuts that were added.
    pub cuts: Option<u64>,
    /// The unsatisfiable cores that were relaxed.
    pub cores: Option<u64>,
}

impl std::ops::Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).reduce(u64::saturating_add);
        Self {
            conflicts: sum(self.conflicts, other.conflicts),
            nodes: sum(self.nodes, other.nodes),
            cuts: sum(self.cuts, other.cuts),
            cores: sum(self.cores, other.cores),
        }
    }
}

/// The best value and the bound, from the moment when one of them changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TracePoint {
    /// Since the search began.
    pub seconds: f64,
    /// The best value found.
    pub value: Option<i64>,
    /// No value is better than this.
    pub bound: Option<i64>,
}

/// What a search cost, and how it went.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stats {
    /// What the solvers were given, after presolve and lowering. It is zero if none ran.
    pub lowered: ModelSize,
    /// The solvers' work.
    pub effort: Effort,
    /// The changes of the value and the bound, in order.
    pub trace: Vec<TracePoint>,
}
