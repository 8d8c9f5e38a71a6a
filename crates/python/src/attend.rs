//! Waiting for work without the interpreter's lock, and with an ear for Ctrl-C.
//!
//! Python runs its signal handlers only on its main thread. So the work gets a thread of its own, and the caller's
//! wakes now and then to run them, and to run the user's callback.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use trefoil::{Answer, Control, Error, ErrorKind};

use crate::error::Raise;

/// How soon Ctrl-C is noticed.
const WAKE: Duration = Duration::from_millis(50);

/// What work tells the thread that waits for it.
pub(crate) enum Event<T> {
    Better(Box<Answer>),
    /// The work may send this before it ends, and is then left to end by itself.
    Done(Result<T, Error>),
}

/// Does work that has no partial result. An exception, such as Ctrl-C's, stops `control` and is raised at once.
pub(crate) fn attend<T: Send + 'static>(
    py: Python<'_>,
    control: &Control,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let mut events = start(|_| work())?;
    wait(py, &mut events, &mut |_| Ok(())).inspect_err(|_| control.stop())?.raise()
}

/// Does a search, and gives `on_solution` each better answer that it sends. The first Ctrl-C stops `control` and lets
/// the search end. Returns its result, and whether that happened.
pub(crate) fn attend_search<T: Send + 'static>(
    py: Python<'_>,
    control: &Control,
    on_solution: &mut dyn FnMut(Answer) -> PyResult<()>,
    work: impl FnOnce(&Sender<Event<T>>) -> Result<T, Error> + Send + 'static,
) -> PyResult<(T, bool)> {
    let mut events = start(work)?;
    match wait(py, &mut events, on_solution).inspect_err(|_| control.stop()) {
        Ok(result) => Ok((result.raise()?, false)),
        Err(interrupt) if interrupt.is_instance_of::<PyKeyboardInterrupt>(py) => {
            match wait(py, &mut events, &mut |_| Ok(()))? {
                Err(error) if error.kind() == ErrorKind::Stopped => Err(interrupt),
                result => Ok((result.raise()?, true)),
            }
        }
        Err(other) => Err(other),
    }
}

fn start<T: Send + 'static>(
    work: impl FnOnce(&Sender<Event<T>>) -> Result<T, Error> + Send + 'static,
) -> PyResult<mpsc::Receiver<Event<T>>> {
    let (sender, events) = mpsc::channel();
    // After an exception, nobody waits for the result.
    std::thread::Builder::new().spawn(move || _ = sender.send(Event::Done(work(&sender))))?;
    Ok(events)
}

/// The work's result, unless a signal's handler or the callback raises an exception first.
pub(crate) fn wait<T: Send>(
    py: Python<'_>,
    events: &mut mpsc::Receiver<Event<T>>,
    on_solution: &mut dyn FnMut(Answer) -> PyResult<()>,
) -> PyResult<Result<T, Error>> {
    loop {
        let events = &mut *events;
        match py.detach(move || events.recv_timeout(WAKE)) {
            Ok(Event::Done(result)) => return Ok(result),
            Ok(Event::Better(answer)) => on_solution(*answer)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Ok(Err(Error::new(ErrorKind::Solver, "the solver crashed")));
            }
        }
        py.check_signals()?;
    }
}
