//! Errors as the exceptions of `trefoil.errors`.

use std::io;

use pyo3::prelude::*;
use trefoil::{Error, ErrorKind};

pub(crate) trait Raise<T> {
    /// The same result, with an exception for its error.
    fn raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> Raise<T> for Result<T, E> {
    fn raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error.into()))
    }
}

pub(crate) fn exception(error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Input => "InputError",
        ErrorKind::Refused => "RefusedError",
        ErrorKind::Mismatch => "MismatchError",
        ErrorKind::Solver => "SolverError",
        ErrorKind::Io if error.io_kind() == Some(io::ErrorKind::NotFound) => "MissingFileError",
        ErrorKind::Io => "FileError",
        ErrorKind::Stopped => "StoppedError",
        _ => "Error",
    };
    let arguments =
        (error.to_string(), error.reason(), error.file(), error.line(), Vec::from_iter(error.excerpt()));
    Python::attach(|py| {
        let raised = py.import("trefoil.errors").and_then(|errors| errors.call_method1(class, arguments));
        raised.map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// The choice that a word names, in any letter case and with `_` for `-`.
pub(crate) fn choose<T>(
    what: &str,
    word: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, Error> {
    let (names, choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(&word.replace('_', "-")));
    place
        .and_then(|place| choices.into_iter().nth(place))
        .ok_or_else(|| Error::input(format!("unknown {what} `{word}`; the choices are {}", names.join(", "))))
}
