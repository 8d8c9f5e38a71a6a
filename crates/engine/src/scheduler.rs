//! Rounds, budgets and threads: who works next, and for how long.
//!
//! Members sit in queues: one for the problem's own methods, and one for each solver. A worker thread gives
//! its queues equal shares. With one thread the shares are counted in budgets, so the order of steps never
//! depends on the clock, and a longer limit only adds steps at the end. With more, they are measured.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use trefoil_backends::{Backend, BackendError, Capabilities, Paradigm};
use trefoil_control::{lock, panic_message, spawn};

use crate::backend_method::BackendMethod;
use crate::store::Slot;
use crate::{
    Budget, Incumbent, Member, Method, Patience, Portfolio, Problem, Purpose, Role, Route, Schedule,
    SolveError, Step,
};

/// Most of a problem's own methods start afresh in each round, so a round has to outweigh all before it.
const ROUND_GROWTH: u64 = 4;
/// A solver resumes, so its steps grow only to keep their number small.
const SOLVER_GROWTH: u64 = 2;
/// A solver's first step: a few hundred conflicts.
const FIRST_SOLVER_STEP: Budget = Budget::millis(8);
/// A named backend tries a part that is settled already only if getting going takes no more than this.
const MAX_SECOND_PROOF: Budget = Budget::millis(1_000);
/// Before a step of this size, the user is told of any solution that is still held back.
const LONG_STEP: Budget = Budget::millis(100);

/// A problem or a part, with its incumbent.
pub(crate) struct Subject<'a, S> {
    pub problem: &'a dyn Problem<S>,
    pub incumbent: Incumbent<'a, S>,
    schedule: Schedule,
    /// How many solvers have left it.
    solvers_gone: AtomicUsize,
}

impl<'a, S> Subject<'a, S> {
    pub fn new(problem: &'a dyn Problem<S>, incumbent: Incumbent<'a, S>) -> Self {
        Self { problem, incumbent, schedule: problem.schedule(), solvers_gone: AtomicUsize::new(0) }
    }
}

/// What became of the members, apart from what they posted.
#[derive(Default)]
pub(crate) struct Ending {
    /// The names of the problem's own methods that had a step.
    pub ran: Vec<&'static str>,
    /// Why members that came to their end have no proof.
    pub out_of_reach: Vec<String>,
    /// The members that were dropped, and why.
    pub dropped: Vec<(&'static str, SolveError)>,
    /// Whether some member would have gone on, but for the patience or the largest step.
    pub gave_up: bool,
}

enum Work<'a, S> {
    Own(Member<'a, S>),
    Solver(&'static str, Box<BackendMethod<'a, S>>),
}

/// A member at work on one subject.
struct Seat<'a, S> {
    work: Work<'a, S>,
    subject: &'a Subject<'a, S>,
    incumbent: Incumbent<'a, S>,
    /// The budget of its next step.
    budget: Budget,
    /// It waits out the steps that are smaller than this.
    least: Budget,
}

impl<S> Drop for Seat<'_, S> {
    fn drop(&mut self) {
        if let Work::Solver(_, method) = &mut self.work {
            method.unload(&self.incumbent);
            self.subject.solvers_gone.fetch_add(1, Relaxed);
        }
    }
}

/// Members that take turns, and the work that they have had between them.
struct Queue<'a, S> {
    seats: VecDeque<Seat<'a, S>>,
    spent: Budget,
}

impl<'a, S> FromIterator<Seat<'a, S>> for Queue<'a, S> {
    fn from_iter<I: IntoIterator<Item = Seat<'a, S>>>(seats: I) -> Self {
        Self { seats: seats.into_iter().collect(), spent: Budget::ZERO }
    }
}

pub(crate) struct Scheduler<'a, S> {
    pub portfolio: &'a Portfolio,
    pub subjects: &'a [Subject<'a, S>],
    /// Own methods that must take no part.
    pub excluded: &'a [&'static str],
    pub flush: &'a (dyn Fn() + Sync),
    pub ending: &'a Mutex<Ending>,
}

impl<'a, S: Send + Sync> Scheduler<'a, S> {
    /// Runs the members that the route allows, until none is left. Every thread has ended by then.
    pub fn run(&self) {
        match &self.portfolio.route {
            Route::Backend(backend) => {
                if !self.portfolio.pure {
                    let mut warm_start = self.own_methods(|role| role == Role::WarmStart);
                    self.open(&mut warm_start, |schedule| schedule.warm_start);
                }
                self.run_named(backend);
            }
            Route::Direct => self.work(vec![self.own_methods(|_| true)]),
            Route::Auto => {
                let mut own = self.own_methods(|_| true);
                self.open(&mut own, |schedule| schedule.head_start);
                self.share_threads(own);
            }
        }
    }

    /// Runs a named backend on each formulation. The first has a moment alone, in which most problems end.
    fn run_named(&self, backend: &Backend) {
        let mut first = self.named(backend);
        if self.subjects.iter().any(|subject| formulations(subject, backend) > 1) {
            self.open(&mut first, |_| FIRST_SOLVER_STEP);
        }
        let others = |formulation| -> Queue<'a, S> {
            let subjects = self.unsettled().filter(|subject| formulation < formulations(subject, backend));
            subjects.map(|subject| self.solver_seat(subject, backend, formulation)).collect()
        };
        let most = self.unsettled().map(|subject| formulations(subject, backend)).max().unwrap_or(1);
        std::thread::scope(|scope| {
            let mut queues = vec![first];
            for formulation in 1..most {
                let is_spare = formulation < self.portfolio.control.threads();
                if !is_spare || spawn(scope, move || self.work(vec![others(formulation)])).is_err() {
                    queues.push(others(formulation));
                }
            }
            self.work(queues);
        });
    }

    /// Gives each solver a thread of its own while there are any, the SAT solver first. The problem's own methods
    /// share the calling thread with the solvers that are left, and may fan out over the threads that are left.
    fn share_threads(&self, mut own: Queue<'a, S>) {
        let threads = self.portfolio.control.threads();
        let is_wanted =
            |&paradigm: &Paradigm| self.unsettled().any(|subject| entry(subject, paradigm).is_some());
        std::thread::scope(|scope| {
            let (mut queues, mut spare) = (Vec::new(), threads - 1);
            for paradigm in [Paradigm::Sat, Paradigm::Ilp].into_iter().filter(is_wanted) {
                // If the system has no thread to spare, this one takes the solver on.
                if spare > 0 && spawn(scope, move || self.work(vec![self.solver(paradigm)])).is_ok() {
                    spare -= 1;
                } else {
                    queues.push(self.solver(paradigm));
                }
            }
            for seat in &mut own.seats {
                seat.incumbent =
                    seat.incumbent.under(seat.incumbent.control().clone().with_threads(1 + spare));
            }
            // The solvers catch up with the last round of the head start, and from then on keep pace.
            let next_round = own.seats.iter().map(|seat| seat.budget).max().unwrap_or_default();
            own.spent = own.spent.min(Budget::nanos(next_round.count(Budget::nanos(ROUND_GROWTH))));
            queues.insert(0, own);
            self.work(queues);
        });
    }

    fn unsettled(&self) -> impl Iterator<Item = &'a Subject<'a, S>> + use<'a, S> {
        self.subjects.iter().filter(|subject| !subject.incumbent.control().stopped())
    }

    fn own_methods(&self, takes: impl Fn(Role) -> bool) -> Queue<'a, S> {
        let members = self
            .unsettled()
            .flat_map(|subject| subject.problem.methods().into_iter().map(move |member| (subject, member)));
        let taken = members.filter(|(_, member)| takes(member.role) && !self.excluded.contains(&member.name));
        taken.map(|(subject, member)| self.seat(subject, Work::Own(member), subject.schedule.first)).collect()
    }

    /// The default solver of a kind, on each subject that has a use for one.
    fn solver(&self, paradigm: Paradigm) -> Queue<'a, S> {
        let backend = Backend::default_for(paradigm);
        let seat = |subject: &'a Subject<'a, S>| {
            let least = entry(subject, paradigm)?;
            let mut seat = self.solver_seat(subject, &backend, 0);
            seat.least = least;
            Some(seat)
        };
        self.unsettled().filter_map(seat).collect()
    }

    /// A named backend comes to its own end on every subject, but for large parts that the warm start has settled.
    fn named(&self, backend: &Backend) -> Queue<'a, S> {
        let seat = |subject: &'a Subject<'a, S>| {
            let mut seat = self.solver_seat(subject, backend, 0);
            if formulations(subject, backend) > 1 {
                return seat;
            }
            seat.incumbent = subject.incumbent.under(subject.incumbent.shared.alive.clone());
            if self.subjects.len() == 1 {
                seat.budget = self.portfolio.largest_step;
            }
            seat
        };
        let paradigm = backend.capabilities().paradigm;
        let is_worthwhile = |subject: &&Subject<'a, S>| {
            let is_quick = || entry(subject, paradigm).is_some_and(|entry| entry <= MAX_SECOND_PROOF);
            subject.incumbent.slot == Slot::Whole || !subject.incumbent.is_settled() || is_quick()
        };
        self.subjects.iter().filter(is_worthwhile).map(seat).collect()
    }

    fn solver_seat(&self, subject: &'a Subject<'a, S>, backend: &Backend, formulation: usize) -> Seat<'a, S> {
        let purpose = match self.portfolio.named() {
            None => Purpose::Portfolio,
            Some(_) if self.portfolio.pure => Purpose::Pure,
            Some(_) => Purpose::WarmStarted,
        };
        let method = Box::new(BackendMethod::new(subject.problem, backend.clone(), purpose, formulation));
        self.seat(subject, Work::Solver(backend.name(), method), FIRST_SOLVER_STEP)
    }

    fn seat(&self, subject: &'a Subject<'a, S>, work: Work<'a, S>, first: Budget) -> Seat<'a, S> {
        let is_shared = self.portfolio.named().is_some() || self.has_solver(subject);
        let alone = subject.schedule.rounds_only_to_share && !is_shared;
        let budget = if alone { Budget::UNLIMITED } else { first }.min(self.largest_step(subject, &work));
        let incumbent = subject.incumbent.under(subject.incumbent.control().clone());
        Seat { work, subject, incumbent, budget, least: Budget::ZERO }
    }

    /// Whether a solver works beside a subject's own methods, or is yet to.
    fn has_solver(&self, subject: &Subject<'a, S>) -> bool {
        let wanted = subject.schedule.sat.iter().chain(&subject.schedule.ilp).count();
        self.portfolio.route == Route::Auto && subject.solvers_gone.load(Relaxed) < wanted
    }

    /// A member gives up before a step that is larger than this.
    fn largest_step(&self, subject: &Subject<'a, S>, work: &Work<'a, S>) -> Budget {
        let is_named = matches!(work, Work::Solver(..)) && self.portfolio.named().is_some();
        let patience = match subject.schedule.patience {
            _ if is_named || self.portfolio.control.remaining().is_some() => Budget::UNLIMITED,
            Patience::Endless => Budget::UNLIMITED,
            Patience::EndlessWithSolver(_) if self.has_solver(subject) => Budget::UNLIMITED,
            Patience::UpTo(most) | Patience::EndlessWithSolver(most) => most,
        };
        patience.min(self.portfolio.largest_step)
    }

    /// Runs a queue's rounds up to a budget, and leaves in it the members that could go on.
    fn open(&self, queue: &mut Queue<'a, S>, up_to: impl Fn(&Schedule) -> Budget) {
        let mut later = VecDeque::new();
        while let Some(seat) = queue.seats.pop_front() {
            if seat.budget > up_to(&seat.subject.schedule) {
                later.push_back(seat);
            } else {
                self.turn(seat, queue);
            }
        }
        queue.seats = later;
    }

    /// Gives the next turn to the queue that has had least, until all are empty.
    fn work(&self, mut queues: Vec<Queue<'a, S>>) {
        while let Some(queue) =
            queues.iter_mut().filter(|queue| !queue.seats.is_empty()).min_by_key(|queue| queue.spent)
            && let Some(seat) = queue.seats.pop_front()
        {
            self.turn(seat, queue);
        }
    }

    /// Gives a member one step, and puts it back in its queue if it can go on.
    fn turn(&self, mut seat: Seat<'a, S>, queue: &mut Queue<'a, S>) {
        if seat.incumbent.control().stopped() {
            return;
        }
        let (started, waits) = (Instant::now(), seat.budget < seat.least);
        let goes_on = waits || self.step(&mut seat);
        let counted = waits || self.portfolio.control.threads() == 1;
        let cost = if counted { seat.budget } else { Budget::nanos(started.elapsed().as_nanos() as u64) };
        queue.spent = queue.spent.plus(cost);
        let growth = if matches!(seat.work, Work::Own(_)) { ROUND_GROWTH } else { SOLVER_GROWTH };
        let next = seat.budget.times(growth).max(Budget::nanos(1));
        if goes_on && next <= self.largest_step(seat.subject, &seat.work) {
            seat.budget = next;
            queue.seats.push_back(seat);
        } else if goes_on && !seat.incumbent.is_settled() {
            lock(self.ending).gave_up = true;
        }
    }

    /// Returns whether the member can go on.
    fn step(&self, seat: &mut Seat<'a, S>) -> bool {
        let (name, method, is_solver): (_, &mut dyn Method<S>, _) = match &mut seat.work {
            Work::Own(member) => (member.name, member.method.as_mut(), false),
            Work::Solver(name, method) => (*name, method.as_mut(), true),
        };
        let result = catch_unwind(AssertUnwindSafe(|| {
            if seat.budget >= LONG_STEP {
                (self.flush)();
            }
            method.step(seat.budget, &seat.incumbent)
        }));
        let crash = |said: &str| SolveError::Backend(BackendError::Failed(format!("{name} crashed: {said}")));
        let mut ending = lock(self.ending);
        if !is_solver && !ending.ran.contains(&name) {
            ending.ran.push(name);
        }
        // Nobody takes over from a named backend, and a crash in our own code leaves its bounds in doubt.
        let is_fatal = if is_solver { self.portfolio.named().is_some() } else { result.is_err() };
        match result.unwrap_or_else(|panic| Err(crash(panic_message(&*panic)))) {
            Ok(Step::Paused) => return true,
            Ok(Step::Finished) | Err(SolveError::Stopped(_)) => {}
            Ok(Step::OutOfReach(reason)) => ending.out_of_reach.push(reason),
            Err(error @ SolveError::TooLarge(_)) => ending.dropped.push((name, error)),
            // What cannot be encoded for one solver, as a part with a wrong cube, makes no sense for any.
            Err(error @ SolveError::Invalid(_)) if is_solver => seat.incumbent.shared.fail(error),
            Err(error) if is_fatal || matches!(error, SolveError::Mismatch(_)) => {
                seat.incumbent.shared.fail(error)
            }
            Err(error) => ending.dropped.push((name, error)),
        }
        false
    }
}

/// The work of getting a solver going on a subject, if it has a use for one of this kind.
fn entry<S>(subject: &Subject<'_, S>, paradigm: Paradigm) -> Option<Budget> {
    match paradigm {
        Paradigm::Sat => subject.schedule.sat,
        Paradigm::Ilp => subject.schedule.ilp,
    }
}

/// How many models a named backend is to get of a subject. An outside solver cannot take turns.
fn formulations<S>(subject: &Subject<'_, S>, backend: &Backend) -> usize {
    let can_share = backend.capabilities() == Capabilities { paradigm: Paradigm::Sat, outside: false };
    if can_share && !subject.incumbent.is_settled() { subject.problem.formulations() } else { 1 }
}
