//! How much an answer knows, and what stands behind it.

/// How much is known. These four cases are all that there can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The solution is proven best, or the count is exact.
    Optimal,
    /// The solution is the best found; the bound is proven.
    Feasible,
    /// It is proven that there is no solution.
    Infeasible,
    /// The search stopped before it found a solution.
    #[default]
    Unknown,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 4] = [Self::Optimal, Self::Feasible, Self::Infeasible, Self::Unknown];

    /// The name in answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
        }
    }

    /// Whether the question is settled.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Optimal | Self::Infeasible)
    }
}

/// What stands behind a bound or a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// A certificate was written and checked.
    Certificate,
    /// A theorem or an exact formula, such as a parity set, a degree count or a determinant.
    Argument,
    /// An exhaustive search in exact arithmetic, by a direct method or a SAT solver.
    ExhaustiveSearch,
    /// The word of an ILP solver that computes in floating point.
    FloatingPoint,
    /// The word of an outside program that a formula has no solution.
    ExternalSolver,
}

impl Evidence {
    /// Every kind of evidence.
    pub const ALL: &[Self] = &[
        Self::Certificate,
        Self::Argument,
        Self::ExhaustiveSearch,
        Self::FloatingPoint,
        Self::ExternalSolver,
    ];

    /// The name in answers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Certificate => "certificate",
            Self::Argument => "argument",
            Self::ExhaustiveSearch => "exhaustive-search",
            Self::FloatingPoint => "floating-point",
            Self::ExternalSolver => "external-solver",
        }
    }
}

/// Whether a check established what an answer claims. A claim that it refutes is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The status, the value and the bound were all established.
    Confirmed,
    /// The solution obeys the rules and nothing refutes the rest, but the rest was not established.
    Unconfirmed,
}

impl Claim {
    /// The name in the output of `check`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Unconfirmed => "unconfirmed",
        }
    }
}
