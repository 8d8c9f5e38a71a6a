//! The largest graphs that are accepted at all.

/// Vertices of a graph.
pub const MAX_VERTICES: usize = 50_000_000;

/// Edges of a graph, counting repeats.
pub const MAX_EDGES: usize = 200_000_000;
