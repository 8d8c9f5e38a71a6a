//! The calls that can take long.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};
use trefoil::system::lock;
use trefoil::{Control, Solving, StoredAnswer};

use crate::answer::Answer;
use crate::attend::{Event, attend, attend_search};
use crate::error::Raise;
use crate::instance::Instance;
use crate::options::{Keywords, model_format};
use crate::solution::Converter;

/// Returns the answer, and whether Ctrl-C ended the search. So does a callback that returns `True`.
#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    instance: &Instance,
    keywords: Keywords,
    start: Option<String>,
    on_solution: Option<Bound<'_, PyAny>>,
) -> PyResult<(Answer, bool)> {
    let ((options, control), instance, is_watched) =
        (keywords.resolve().raise()?, instance.0.clone(), on_solution.is_some());
    let mut relay = |answer| {
        if let Some(on_solution) = on_solution.as_ref().filter(|_| !control.stopped())
            && on_solution.call1((Answer(answer),))?.is(PyBool::new(py, true))
        {
            control.stop();
        }
        Ok(())
    };
    let (answer, is_interrupted) = attend_search(py, &control, &mut relay, move |events| {
        // A solver can take seconds to notice a stop, and the answer does not wait for it.
        let mut solving =
            Solving::new(&instance, &options).on_overdue(|answer| _ = events.send(Event::Done(Ok(answer))));
        if is_watched {
            solving = solving.on_solution(|answer| _ = events.send(Event::Better(Box::new(answer))));
        }
        if let Some(json) = start {
            solving = solving.start_from(StoredAnswer::parse(&instance, &json)?);
        }
        solving.run()
    })?;
    Ok((Answer(answer), is_interrupted))
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    instance: &Instance,
    json: String,
    keywords: Keywords,
) -> PyResult<Answer> {
    let ((options, control), instance) = (keywords.resolve().raise()?, instance.0.clone());
    attend(py, &control, move || trefoil::check(&instance, &json, &options)).map(Answer)
}

#[pyfunction]
pub(crate) fn export(
    py: Python<'_>,
    instance: &Instance,
    format: &str,
    bound: Option<i64>,
    keywords: Keywords,
) -> PyResult<String> {
    let ((options, control), instance) = (keywords.resolve().raise()?, instance.0.clone());
    let format = model_format(format).raise()?;
    attend(py, &control, move || Ok(trefoil::export(&instance, format, bound, &options)?.to_string()))
}

#[pyfunction]
pub(crate) fn import_output(py: Python<'_>, instance: &Instance, output: Vec<u8>) -> PyResult<Answer> {
    let (control, instance) = (Control::new(), instance.0.clone());
    let options = trefoil::Options::new().control(control.clone());
    attend(py, &control, move || trefoil::import(&instance, &output, "the output", &options)).map(Answer)
}

#[pyfunction]
pub(crate) fn optima(py: Python<'_>, instance: &Instance, keywords: Keywords) -> PyResult<Optima> {
    let ((options, control), own) = (keywords.resolve().raise()?, instance.0.clone());
    let search = attend(py, &control, move || trefoil::optima(&own, &options))?;
    Ok(Optima { instance: instance.0.clone(), search: Arc::new(Mutex::new(search)), control })
}

#[pyclass(frozen, module = "trefoil._native")]
pub(crate) struct Optima {
    instance: trefoil::Instance,
    search: Arc<Mutex<trefoil::Optima>>,
    control: Control,
}

#[pymethods]
impl Optima {
    /// The next solution, or `None` after the last.
    fn next<'py>(
        &self,
        py: Python<'py>,
        nodes: Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let search = Arc::clone(&self.search);
        let next = attend(py, &self.control, move || lock(&search).next().transpose())?;
        next.map(|solution| Converter::new(py, &self.instance, nodes)?.solution(solution)).transpose()
    }
}
