//! The calls that can take long.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};
use trefoil::flips::Flips;
use trefoil::system::lock;
use trefoil::{Control, Solution, Solving, StoredAnswer};

use crate::answer::Answer;
use crate::attend::{Event, attend, attend_search, wait};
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
    // Waiting for a solution must not keep Python from its signals, and the search's own iterator would.
    let (sender, found) = sync_channel(1);
    let all = search.map(|solution| solution.map(Some)).chain([Ok(None)]);
    std::thread::Builder::new()
        .spawn(move || all.map(Event::Done).try_for_each(|event| sender.send(event)).is_ok())?;
    Ok(Optima { flips: Flips::of(&instance.0), found: Some(found).into(), control })
}

#[pyclass(frozen, module = "trefoil._native")]
pub(crate) struct Optima {
    flips: Option<Flips>,
    /// It is taken out while a thread waits, and stays out after the end.
    found: Mutex<Option<Receiver<Event<Option<Solution>>>>>,
    control: Control,
}

#[pymethods]
impl Optima {
    /// The next solution, or `None` after the last or after an exception.
    fn next<'py>(
        &self,
        py: Python<'py>,
        nodes: Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(mut found) = lock(&self.found).take() else { return Ok(None) };
        let next = wait(py, &mut found, &mut |_| Ok(())).inspect_err(|_| self.control.stop())?;
        let Some(solution) = next.raise()? else { return Ok(None) };
        *lock(&self.found) = Some(found);
        Converter::new(py, self.flips.as_ref(), nodes)?.solution(solution).map(Some)
    }
}

impl Drop for Optima {
    fn drop(&mut self) {
        self.control.stop();
    }
}
