//! Instances from text and from files.

use std::path::PathBuf;

use pyo3::prelude::*;
use trefoil::{Error, Reader, Setting};

use crate::error::Raise;
use crate::instance::Instance;

/// A dictionary with every key, as `trefoil._reading` makes it.
#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Keywords {
    puzzle: Option<String>,
    task: Option<String>,
    rule: Option<String>,
    format: Option<String>,
    directed: Option<bool>,
    source: Option<String>,
    target: Option<String>,
    header: Option<bool>,
    columns: Option<[usize; 2]>,
    set: Vec<(String, String)>,
}

impl Keywords {
    fn reader(self) -> Result<Reader, Error> {
        let mut reader = Reader::new().ends(self.source.as_deref(), self.target.as_deref());
        if let Some(puzzle) = self.puzzle {
            reader = reader.puzzle(&puzzle)?;
        }
        if let Some(task) = self.task {
            reader = reader.task(task.parse()?);
        }
        if let Some(rule) = self.rule {
            reader = reader.rule(rule.parse()?);
        }
        if let Some(format) = self.format {
            reader = reader.format(format.parse()?);
        }
        if self.directed == Some(true) {
            reader = reader.directed();
        }
        if let Some(header) = self.header {
            reader = reader.header(header);
        }
        if let Some([first, second]) = self.columns {
            reader = reader.columns(first, second);
        }
        self.set.iter().try_fold(reader, |reader, (key, value)| Ok(reader.set(Setting::new(key, value)?)))
    }
}

#[pyfunction]
pub(crate) fn parse(
    py: Python<'_>,
    data: &[u8],
    name: &str,
    keywords: Option<Keywords>,
) -> PyResult<Vec<Instance>> {
    Ok(py
        .detach(|| keywords.unwrap_or_default().reader()?.parse(data, name))
        .raise()?
        .into_iter()
        .map(Instance)
        .collect())
}

#[pyfunction]
pub(crate) fn read(py: Python<'_>, path: PathBuf, keywords: Keywords) -> PyResult<Vec<Instance>> {
    Ok(py.detach(|| keywords.reader()?.read(path)).raise()?.into_iter().map(Instance).collect())
}
