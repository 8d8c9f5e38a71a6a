//! The choices in lowering a model to clauses.

/// How a sum that is more than one clause is bounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cardinality {
    /// By its minimal violations, a ladder, a totalizer or an adder, as suits its size.
    #[default]
    Auto,
    /// A tree of unary counters, generalised where there are weights.
    Totalizer,
    /// Sinz's sequential counter, with weights.
    Sequential,
    /// A binary adder.
    Adder,
}

/// How acyclicity, and with it connectivity, is stated in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Acyclicity {
    /// Vertex elimination, with levels on the nodes that are too costly to eliminate.
    #[default]
    Elimination,
    /// A binary level on every node, which falls along each arc.
    Levels,
}

/// The choices in lowering a model. Certificates take the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lowering {
    /// For sums.
    pub cardinality: Cardinality,
    /// For the eager form of graph constraints.
    pub acyclicity: Acyclicity,
}
