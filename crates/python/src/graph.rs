//! Instances on graphs, which are built without any text between.

use pyo3::prelude::*;
use trefoil::Error;
use trefoil::chain::{Chain, Graph};
use trefoil::flips::Flips;

use crate::error::Raise;
use crate::instance::Instance;

/// The names of the vertices, the edges between their indices, and whether those have directions.
type Listed = (Vec<String>, Vec<(usize, usize)>, bool);

#[pyfunction]
pub(crate) fn chain(
    py: Python<'_>,
    graph: Listed,
    task: &str,
    rule: &str,
    ends: [Option<String>; 2],
) -> PyResult<Instance> {
    let build = || -> Result<_, Error> {
        let chain = Chain::new(Graph::new(graph.0, graph.1, graph.2)?).with_rule(rule.parse()?);
        chain.with_ends(ends[0].as_deref(), ends[1].as_deref())?.instance(task.parse()?)
    };
    py.detach(build).map(Instance).raise()
}

#[pyfunction]
pub(crate) fn lights(
    py: Python<'_>,
    graph: Listed,
    task: &str,
    start: Vec<bool>,
    goal: Vec<bool>,
) -> PyResult<Instance> {
    let build = || -> Result<_, Error> {
        let lights = Flips::on_graph(&Graph::new(graph.0, graph.1, graph.2)?)?;
        lights.with_state(start)?.with_goal(goal)?.instance(task.parse()?)
    };
    py.detach(build).map(Instance).raise()
}
