//! One reader for each format of graph files.

pub(crate) mod contest;
pub(crate) mod dimacs;
pub(crate) mod dot;
pub(crate) mod graph6;
pub(crate) mod newick;
pub(crate) mod nexus;
pub(crate) mod table;
pub(crate) mod tsplib;
