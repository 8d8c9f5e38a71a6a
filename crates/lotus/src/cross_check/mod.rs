//! Second opinions that share no work with the methods: petgraph, and arithmetic in whole numbers.

pub(crate) mod distance;
pub(crate) mod layout;
pub(crate) mod state_graph;
