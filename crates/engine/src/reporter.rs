//! Telling the user of each improvement: in order, and with no lock held.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use trefoil_answer::{Answer, Rules, Status, check};
use trefoil_control::{Control, lock, spawn};

use crate::Portfolio;
use crate::incumbent::Shared;
use crate::store::Best;

/// Putting parts together takes time in proportion to the whole, so it rests so many times as long afterwards.
const REST_AFTER_LIFTING: u32 = 4;

/// How long after a stop the members are waited for before the answer counts as overdue.
const GRACE: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(20);

/// Who hears of answers `A` before the search returns.
pub struct Listeners<'a, A> {
    /// Receives each better solution, replayed, as a `feasible` answer.
    pub on_solution: Option<&'a (dyn Fn(A) + Sync)>,
    /// Receives the answer so far, replayed, if a member is slow to notice a stop. The search still waits for it.
    pub on_overdue: Option<&'a (dyn Fn(A) + Sync)>,
}

impl<A> Default for Listeners<'_, A> {
    fn default() -> Self {
        Self { on_solution: None, on_overdue: None }
    }
}

/// Makes a solution of the whole from one of each part.
pub(crate) type Lift<'a, S> = Box<dyn Fn(&[&S]) -> S + Sync + 'a>;

/// What the user has been told.
#[derive(Default)]
pub(crate) struct Told {
    progress: (Option<i64>, Option<i64>),
    solution: Option<i64>,
    rests_until: Option<Instant>,
}

pub(crate) struct Reporter<'a, S> {
    portfolio: &'a Portfolio,
    rules: &'a dyn Rules<Solution = S>,
    shared: &'a Shared<S>,
    told: &'a Mutex<Told>,
    on_solution: Option<&'a (dyn Fn(Answer<S>) + Sync)>,
    lift: Option<&'a Lift<'a, S>>,
    /// Whoever finds nobody `busy` reports until there is no more `news`. The others go back to work.
    news: AtomicBool,
    busy: AtomicBool,
}

impl<'a, S: Clone + Eq + Hash> Reporter<'a, S> {
    pub fn new(
        portfolio: &'a Portfolio,
        rules: &'a dyn Rules<Solution = S>,
        shared: &'a Shared<S>,
        told: &'a Mutex<Told>,
        on_solution: Option<&'a (dyn Fn(Answer<S>) + Sync)>,
        lift: Option<&'a Lift<'a, S>>,
    ) -> Self {
        Self {
            portfolio,
            rules,
            shared,
            told,
            on_solution,
            lift,
            news: AtomicBool::new(false),
            busy: AtomicBool::new(false),
        }
    }

    /// The answer so far.
    pub fn answer(&self) -> Answer<S> {
        let (mut answer, best) = lock(&self.shared.store).snapshot();
        answer.solution = best.and_then(|best| match best {
            Best::Whole(solution) => Some(Arc::unwrap_or_clone(solution)),
            Best::Parts(parts) => Some(self.lift?(&parts.iter().map(Arc::as_ref).collect::<Vec<_>>())),
        });
        if let Some(backend) = self.portfolio.named() {
            answer.backend = backend.name().to_owned();
        }
        answer
    }

    /// Reports what has changed.
    pub fn publish(&self) {
        self.news.store(self.portfolio.reports, SeqCst);
        while self.news.load(SeqCst) && !self.busy.swap(true, SeqCst) {
            self.news.store(false, SeqCst);
            self.report();
            self.busy.store(false, SeqCst);
        }
    }

    /// Like [`publish`](Self::publish), without waiting for the end of a rest.
    pub fn flush(&self) {
        lock(self.told).rests_until = None;
        self.publish();
    }

    fn report(&self) {
        let progress @ (value, bound) = lock(&self.shared.store).progress();
        let changed = std::mem::replace(&mut lock(self.told).progress, progress) != progress;
        if changed {
            self.portfolio.control.report_bounds(value, bound);
        }
        let started = Instant::now();
        let is_due =
            |told: &Told| told.solution != value && told.rests_until.is_none_or(|end| started >= end);
        let Some(on_solution) = self.on_solution.filter(|_| is_due(&lock(self.told))) else { return };
        let answer = Answer { status: Status::Feasible, ..self.answer() };
        lock(self.told).solution = answer.value;
        match check(self.rules, &answer) {
            Ok(()) => on_solution(answer),
            Err(violation) => self.shared.fail(violation.into()),
        }
        lock(self.told).rests_until =
            self.lift.map(|_| Instant::now() + REST_AFTER_LIFTING * started.elapsed());
    }
}

/// Does `work`, and calls `overdue` meanwhile if that has not returned soon after `control` stops.
pub(crate) fn watch(control: &Control, overdue: impl FnOnce() + Send, work: impl FnOnce()) {
    let (working, ended) = mpsc::channel::<()>();
    let goes_on = move |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    std::thread::scope(|scope| {
        // If the system has no thread to spare, the answer comes when the work ends.
        let _ = spawn(scope, move || {
            while !control.stopped() && goes_on(POLL) {}
            if goes_on(GRACE) {
                overdue();
            }
        });
        let _working = working;
        work();
    });
}
