//! Solving an instance.

use std::fmt;
use std::sync::Mutex;

use trefoil_control::lock;
use trefoil_engine::Listeners;

use crate::answer::Answer;
use crate::error::Error;
use crate::instance::Instance;
use crate::options::Options;
use crate::stored::StoredAnswer;

/// Solves an instance, and checks the answer by the rules and by an independent method.
///
/// At the limit that the options set, or when their [`Control`](crate::Control) is stopped, this returns the best answer so
/// far, usually within a second. It leaves no thread behind, so it waits for a solver that is slow to notice.
pub fn solve(instance: &Instance, options: &Options) -> Result<Answer, Error> {
    Solving::new(instance, options).run()
}

type Listener<'a> = Mutex<Box<dyn FnMut(Answer) + Send + 'a>>;

/// One call of [`solve`], with a start and with callbacks. These run on the search's threads, one call at a time.
///
/// ```
/// use trefoil::{Instance, Options, Solving};
///
/// let board: Instance = "puzzle = 'lotus'\ntask = 'max-independent'".parse()?;
/// let mut values = Vec::new();
/// let answer = Solving::new(&board, &Options::new()).on_solution(|better| values.push(better.value())).run()?;
/// assert!(values.is_sorted() && values.last() == Some(&answer.value()));
/// # Ok::<(), trefoil::Error>(())
/// ```
#[must_use = "nothing is solved until it is run"]
pub struct Solving<'a> {
    instance: &'a Instance,
    options: &'a Options,
    start: Option<StoredAnswer>,
    on_solution: Option<Listener<'a>>,
    on_overdue: Option<Listener<'a>>,
}

impl<'a> Solving<'a> {
    /// The plain call.
    pub fn new(instance: &'a Instance, options: &'a Options) -> Self {
        Self { instance, options, start: None, on_solution: None, on_overdue: None }
    }

    /// Begins from the solution of an [`Answer`] or a [`StoredAnswer`] to this instance, once it has been replayed. The
    /// answer's bound is not taken.
    pub fn start_from(self, start: impl Into<StoredAnswer>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// Gives `listener` each better solution, replayed, as a `feasible` answer. To end the search from there, stop the
    /// options' [`Control`](crate::Control).
    pub fn on_solution(self, listener: impl FnMut(Answer) + Send + 'a) -> Self {
        Self { on_solution: Some(Mutex::new(Box::new(listener))), ..self }
    }

    /// Gives `listener` the answer so far, if a solver is slow to notice the limit or a stop. The call still waits for it.
    pub fn on_overdue(self, listener: impl FnMut(Answer) + Send + 'a) -> Self {
        Self { on_overdue: Some(Mutex::new(Box::new(listener))), ..self }
    }

    /// Solves.
    pub fn run(self) -> Result<Answer, Error> {
        let instance = self.instance;
        let start = self.start.as_ref().map(|start| start.as_start_for(instance)).transpose()?;
        let relays = [&self.on_solution, &self.on_overdue].map(|listener| {
            listener.as_ref().map(|listener| move |solved| lock(listener)(Answer::new(instance, solved)))
        });
        let [on_solution, on_overdue] = relays.each_ref().map(|relay| relay.as_ref().map(|relay| relay as _));
        let options = self.options.started();
        Ok(Answer::new(
            instance,
            instance.inner.solve(&options, start, Listeners { on_solution, on_overdue })?,
        ))
    }
}

impl fmt::Debug for Solving<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solving").field("options", self.options).finish_non_exhaustive()
    }
}
