//! An instance, for `trefoil.Instance` to hold.

use pyo3::prelude::*;
use trefoil::chain::Chain;
use trefoil::flips::Flips;
use trefoil::{Error, Rule};

use crate::error::Raise;

#[pyclass(frozen, eq, module = "trefoil._native")]
#[derive(PartialEq)]
pub(crate) struct Instance(pub trefoil::Instance);

#[pymethods]
impl Instance {
    #[getter]
    fn puzzle(&self) -> &str {
        self.0.puzzle()
    }

    #[getter]
    fn task(&self) -> &str {
        self.0.task().name()
    }

    #[getter]
    fn rule(&self) -> Option<&str> {
        self.0.rule().map(Rule::name)
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    #[getter]
    fn notes(&self) -> Vec<&str> {
        self.0.notes().collect()
    }

    /// The names of its graph's vertices, if it has a graph.
    fn names(&self) -> Option<Vec<String>> {
        let graph =
            Chain::of(&self.0).map(|chain| chain.graph().clone()).or_else(|| Flips::of(&self.0)?.graph())?;
        Some(graph.vertices().map(|vertex| vertex.to_string()).collect())
    }

    fn to_toml(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_toml())
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| serde_json::to_string(&self.0)).map_err(Error::input).raise()
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.svg()).raise()
    }
}
