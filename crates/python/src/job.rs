//! Splitting an instance, and merging its parts' answers.

use pyo3::prelude::*;
use trefoil::StoredAnswer;
use trefoil::job::{Merge, Split};

use crate::answer::Answer;
use crate::attend::attend;
use crate::error::Raise;
use crate::instance::Instance;
use crate::options::Keywords;

#[pyfunction]
pub(crate) fn split(
    py: Python<'_>,
    instance: &Instance,
    parts: usize,
    keywords: Keywords,
    start: Option<String>,
) -> PyResult<Vec<Instance>> {
    let ((options, control), instance) = (keywords.resolve().raise()?, instance.0.clone());
    let split = move || {
        let start = start.map(|json| StoredAnswer::parse(&instance, &json)).transpose()?;
        start.into_iter().fold(Split::new(&instance, &options), Split::start_from).run(parts)
    };
    Ok(attend(py, &control, split)?.into_iter().map(Instance).collect())
}

/// Each part comes with the JSON of its answer, if it has one.
#[pyfunction]
pub(crate) fn merge(
    py: Python<'_>,
    parts: Vec<(PyRef<'_, Instance>, Option<String>)>,
    keywords: Keywords,
) -> PyResult<Answer> {
    let (options, control) = keywords.resolve().raise()?;
    let parts = Vec::from_iter(parts.into_iter().map(|(part, json)| (part.0.clone(), json)));
    let merge = move || {
        let mut merge = Merge::new();
        for (number, (part, json)) in (1..).zip(parts) {
            let answer = json.map(|json| StoredAnswer::parse(&part, &json)).transpose()?;
            merge.add(format!("part {number}"), &part, answer)?;
        }
        merge.run(&options)
    };
    attend(py, &control, merge).map(Answer)
}
