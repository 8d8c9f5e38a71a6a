//! The compiled part of trefoil's Python package, `trefoil._native`. What users call is in `python/trefoil`.

mod answer;
mod attend;
mod error;
mod graph;
mod instance;
mod job;
mod options;
mod reading;
mod solution;
mod solving;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::Answer;
    use crate::error::Raise;
    #[pymodule_export]
    use crate::graph::{chain, lights};
    #[pymodule_export]
    use crate::instance::Instance;
    #[pymodule_export]
    use crate::job::{merge, split};
    #[pymodule_export]
    use crate::reading::{parse, read};
    #[pymodule_export]
    use crate::solving::{Optima, check, export, import_output, optima, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn backends() -> Vec<&'static str> {
        crate::options::routes().iter().map(trefoil::Route::name).collect()
    }

    #[pyfunction]
    fn examples() -> Vec<&'static str> {
        trefoil::examples::all().map(|(name, _)| name).collect()
    }

    #[pyfunction]
    fn example(name: &str) -> PyResult<&'static str> {
        trefoil::examples::named(name).raise()
    }

    #[pyfunction]
    fn set_memory_limit(bytes: u64) {
        trefoil::system::set_memory_limit(bytes);
    }

    #[pyfunction]
    fn run_command_line(py: Python<'_>, launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| trefoil::run_hosted_command_line(launcher, arguments))
    }
}
