//! The stop condition of a search, and what it reports.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What a search reports while it runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A named piece of work has reached `done` of `total` units. A `total` of 0 means unknown.
    #[non_exhaustive]
    Stage {
        /// What is being done.
        name: &'a str,
        /// Units finished.
        done: u64,
        /// Units in all.
        total: u64,
    },
    /// The best value or the proven bound has changed.
    #[non_exhaustive]
    Bounds {
        /// The best value found.
        value: Option<i64>,
        /// No value is better than this.
        bound: Option<i64>,
    },
}

type Listener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

#[derive(Default)]
struct Flag {
    raised: AtomicBool,
    parent: Option<Arc<Flag>>,
}

/// One stop condition for deadline and signal, with the threads and the seed that a search may use.
///
/// Clones share their stop flag, so a clone on another thread can stop a running search.
#[derive(Clone)]
pub struct Control {
    flag: Arc<Flag>,
    deadline: Option<Instant>,
    threads: usize,
    seed: u64,
    listener: Option<Listener>,
}

impl Default for Control {
    fn default() -> Self {
        Self { flag: Arc::default(), deadline: None, threads: 1, seed: 0, listener: None }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("remaining", &self.remaining())
            .field("threads", &self.threads)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl Control {
    /// No limit, one thread, seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops `limit` after this call, however many searches run by then, unless an earlier deadline is already set.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// [`with_time_limit`](Self::with_time_limit), if there is a limit.
    #[must_use]
    pub fn limited_to(self, limit: Option<Duration>) -> Self {
        match limit {
            Some(limit) => self.with_time_limit(limit),
            None => self,
        }
    }

    /// Allows this many threads, and at least one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Seeds every random choice.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Calls `listener` as the search advances: from any thread, and with no lock held.
    #[must_use]
    pub fn with_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// A control that stops when this one does, and can be stopped without stopping this one.
    #[must_use]
    pub fn child(&self) -> Self {
        let flag = Flag { raised: AtomicBool::new(false), parent: Some(Arc::clone(&self.flag)) };
        Self { flag: Arc::new(flag), ..self.clone() }
    }

    /// Asks every search under this control to return.
    pub fn stop(&self) {
        self.flag.raised.store(true, Ordering::Relaxed);
    }

    /// Whether to return now. Reads the clock when there is a deadline, so hot loops ask now and then.
    pub fn stopped(&self) -> bool {
        std::iter::successors(Some(&self.flag), |flag| flag.parent.as_ref())
            .any(|flag| flag.raised.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// [`stopped`](Self::stopped) as an error, for use with `?`.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// [`check`](Self::check) at every 1,024th `step` of a loop, the first included.
    #[doc(hidden)]
    pub fn check_every(&self, step: usize) -> Result<(), Stopped> {
        if step.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// The time left, if there is a deadline.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// What has stopped it, in words.
    #[doc(hidden)]
    pub fn stop_name(&self) -> &'static str {
        if self.remaining().is_some_and(|left| left.is_zero()) { "the time limit" } else { "an interrupt" }
    }

    /// How many threads the search may keep busy.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Reports that the work called `name` has reached `done` of `total` units (0 if unknown).
    pub fn report_stage(&self, name: &str, done: u64, total: u64) {
        self.report(Progress::Stage { name, done, total });
    }

    /// Reports the best value and the proven bound.
    #[doc(hidden)]
    pub fn report_bounds(&self, value: Option<i64>, bound: Option<i64>) {
        self.report(Progress::Bounds { value, bound });
    }

    fn report(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }
}

/// The deadline passed, or a stop was asked for, before the work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stopped by the time limit or an interrupt")
    }
}

impl std::error::Error for Stopped {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stopping_flows_down_and_not_up() {
        let parent = Control::new();
        let (first, second) = (parent.child(), parent.child());
        first.stop();
        assert!(first.stopped() && !parent.stopped() && !second.stopped());
        parent.stop();
        assert!(second.stopped());
    }

    #[test]
    fn the_earlier_deadline_wins() {
        assert!(Control::new().with_time_limit(Duration::ZERO).with_time_limit(Duration::MAX).stopped());
        assert!(!Control::new().with_time_limit(Duration::MAX).stopped());
    }
}
