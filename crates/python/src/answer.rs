//! An answer, for `trefoil.Answer` to hold.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use trefoil::draw::View;
use trefoil::flips::Flips;
use trefoil::{Claim, Error, Evidence};

use crate::error::{Raise, choose};
use crate::instance::Instance;
use crate::solution::{Converter, integer};

const VIEWS: [(&str, View); 4] = [
    ("solution", View::Solution),
    ("strip", View::Strip),
    ("animation", View::Animation),
    ("histogram", View::Histogram),
];

#[pyclass(frozen, module = "trefoil._native")]
pub(crate) struct Answer(pub trefoil::Answer);

#[pymethods]
impl Answer {
    /// All but its solutions, by the names of the fields of `trefoil.Answer`.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (answer, fields) = (&self.0, PyDict::new(py));
        fields.set_item("status", answer.status().name())?;
        fields.set_item("value", answer.value())?;
        fields.set_item("bound", answer.bound())?;
        fields.set_item("count", answer.count().map(|count| integer(py, &count)).transpose()?)?;
        fields.set_item("optima", answer.optima().map(|count| integer(py, &count)).transpose()?)?;
        fields.set_item("complete", answer.is_complete())?;
        fields.set_item("ended_by", answer.ended_by())?;
        fields.set_item("backend", answer.backend())?;
        fields.set_item("found_by", answer.found_by())?;
        fields.set_item("proved_by", answer.proved_by())?;
        fields.set_item("method", answer.method())?;
        fields.set_item("evidence", answer.evidence().map(Evidence::name))?;
        fields.set_item("reason", answer.reason())?;
        fields.set_item("checks", PyTuple::new(py, Vec::from_iter(answer.checks()))?)?;
        fields.set_item("claim", answer.claim().map(Claim::name))?;
        fields.set_item("certificate", answer.certificate())?;
        fields.set_item("no_certificate", answer.no_certificate())?;
        fields.set_item("seconds", answer.seconds())?;
        let stats = answer.stats().map(|own| {
            let figures =
                (own.variables, own.constraints, own.conflicts, own.nodes, own.cuts, own.cores, own.trace);
            py.import("trefoil.solutions")?.call_method1("Stats", figures)
        });
        fields.set_item("stats", stats.transpose()?)?;
        Ok(fields)
    }

    fn instance(&self) -> Instance {
        Instance(self.0.instance().clone())
    }

    /// What went wrong after it was found.
    fn shortfall(&self) -> Option<String> {
        self.0.shortfall().map(Error::to_string)
    }

    fn solution<'py>(
        &self,
        py: Python<'py>,
        nodes: Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let flips = Flips::of(self.0.instance());
        let converter = Converter::new(py, flips.as_ref(), nodes)?;
        self.0.solution().map(|solution| converter.solution(solution)).transpose()
    }

    fn solutions<'py>(
        &self,
        py: Python<'py>,
        nodes: Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let flips = Flips::of(self.0.instance());
        let converter = Converter::new(py, flips.as_ref(), nodes)?;
        self.0.solutions().map(|solution| converter.solution(solution)).collect()
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn svg(&self, py: Python<'_>, view: &str) -> PyResult<String> {
        py.detach(|| self.0.svg(choose("view", view, VIEWS)?)).raise()
    }

    /// The answer with its instance, for [`restore`](Self::restore).
    fn store(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| serde_json::to_string(&self.0)).map_err(Error::input).raise()
    }

    #[staticmethod]
    fn restore(py: Python<'_>, stored: &str) -> PyResult<Self> {
        py.detach(|| serde_json::from_str(stored)).map(Self).map_err(Error::input).raise()
    }
}
