//! Bob's chain, path covers, and Hamiltonian cycles and paths.
//!
//! ```
//! use trefoil::chain::{Chain, Graph, petgraph};
//! use trefoil::{Solution, Task};
//!
//! let ring = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)]);
//! let instance = Chain::new(Graph::from_petgraph(&ring)?).instance(Task::Cycle)?;
//! let Some(Solution::Cycle(cycle)) = trefoil::solve(&instance, &Default::default())?.solution() else { panic!() };
//!
//! let nodes = Vec::from_iter(cycle.iter().map(|vertex| petgraph::graph::NodeIndex::new(vertex.index())));
//! assert!(nodes.windows(2).all(|pair| ring.contains_edge(pair[0], pair[1])));
//! # Ok::<(), trefoil::Error>(())
//! ```

mod graph;
mod position;
mod vertex;

pub use graph::Graph;
/// The version of petgraph whose graphs [`Graph::from_petgraph`] takes.
pub use petgraph;
pub use position::Chain;
pub(crate) use vertex::Naming;
pub use vertex::{Step, Vertex};
