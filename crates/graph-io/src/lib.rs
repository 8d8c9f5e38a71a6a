//! Graphs with named vertices, and the readers of graph files. This crate knows no puzzle.

mod adjacency;
mod arcs;
mod declared;
mod digraph;
mod edges;
mod foreign;
mod graph;
mod graphs;
pub mod keys;
mod limits;
mod named;
mod names;
mod numbered;
mod preorder;
mod read;
mod readers;

pub use adjacency::Adjacency;
pub use digraph::Digraph;
pub use edges::Edges;
pub use foreign::{foreign_beginning, foreign_table};
pub use graph::{Dropped, Graph};
pub use limits::{MAX_EDGES, MAX_VERTICES};
pub use named::Named;
pub use names::{NameIndex, Names};
pub use numbered::Numbered;
pub use read::{could_be_graph6, is_edge_list, opens, read};
pub use readers::graph6::lines as graph6_lines;
