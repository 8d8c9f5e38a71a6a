//! One reader for each format of graph files.

pub(crate) mod adjlist;
pub(crate) mod contest;
pub(crate) mod dimacs;
pub(crate) mod dot;
pub(crate) mod gml;
pub(crate) mod graph6;
pub(crate) mod graphml;
pub(crate) mod matrix_market;
pub(crate) mod newick;
pub(crate) mod nexus;
pub(crate) mod node_link;
mod scanner;
pub(crate) mod table;
pub(crate) mod tsplib;
