//! The optimal solutions, one by one.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::JoinHandle;

use trefoil_control::{Control, spawn_owned};

use crate::answer::Answer;
use crate::error::Error;
use crate::instance::Instance;
use crate::options::Options;
use crate::pipeline::{crashed, no_thread, on_large_stack};
use crate::solution::Solution;

/// How many solutions the search may be ahead, so that the two threads need not take turns for each.
const AHEAD: usize = 16;

/// Solves an instance, and then finds its optimal solutions as they are asked for, each once and each replayed.
///
/// If the iterator ends without an error, those were all. It heeds [`Options::distinct`]. The time limit runs from
/// this call to the last solution.
///
/// ```
/// use trefoil::flips::{Flips, Grid};
/// use trefoil::{Options, Task};
///
/// let lights = Flips::lights(Grid::new(5, 5))?.all_lit().instance(Task::Solve)?;
/// let optima = trefoil::optima(&lights, &Options::new())?;
/// assert_eq!(optima.answer().value(), Some(15));
/// assert_eq!(optima.collect::<Result<Vec<_>, _>>()?.len(), 4);
/// # Ok::<(), trefoil::Error>(())
/// ```
pub fn optima(instance: &Instance, options: &Options) -> Result<Optima, Error> {
    let (options, own) = (options.started().without_listing(), instance.inner.clone());
    let control = options.control.child();
    let options = options.control(control.clone());
    let ((answered, answer), (found, solutions)) = (sync_channel(1), sync_channel(AHEAD));
    // A failure to send means that nobody is left to hear of it.
    let search = move || {
        let mut visit =
            |solution| found.send(Ok(solution)).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let on_answer = |solved| _ = answered.send(solved);
        if let Err(error) = on_large_stack(|| own.each_optimum(&options, &on_answer, &mut visit)) {
            _ = found.send(Err(error));
        }
    };
    let mut search = Search { control, running: Some((solutions, spawn_owned(search).map_err(no_thread)?)) };
    match answer.recv() {
        Ok(solved) => Ok(Optima { answer: Answer::new(instance, solved), search }),
        Err(_) => Err(search.next().and_then(Result::err).unwrap_or_else(|| crashed("it gave no answer"))),
    }
}

/// The iterator of [`optima`]. Its search runs on a thread, which ends when it is dropped.
#[derive(Debug)]
pub struct Optima {
    answer: Answer,
    search: Search,
}

impl Optima {
    /// The answer whose value they all have. If that is not proven, the iterator has just an error.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }
}

impl Iterator for Optima {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.search.next()
    }
}

impl std::iter::FusedIterator for Optima {}

type Found = Result<Solution, Error>;

/// A thread that sends solutions.
#[derive(Debug)]
struct Search {
    control: Control,
    running: Option<(Receiver<Found>, JoinHandle<()>)>,
}

impl Search {
    fn next(&mut self) -> Option<Found> {
        self.running.as_ref()?.0.recv().ok()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.stop();
        if let Some((receiver, thread)) = self.running.take() {
            drop(receiver);
            // It has caught any panic of its own.
            _ = thread.join();
        }
    }
}
