//! One search from end to end: begin, reduce, run the members, and replay the answer.

use std::sync::Mutex;

use trefoil_answer::{Answer, DIRECT, START, Status, check};
use trefoil_backends::Backend;
use trefoil_control::lock;

use crate::incumbent::Shared;
use crate::reporter::{Lift, Reporter, Told, watch};
use crate::scheduler::{Ending, Scheduler, Subject};
use crate::store::Slot;
use crate::{
    Incumbent, Listeners, Portfolio, Problem, Provenance, Purpose, Reduction, Route, SolveError, Witness,
};

/// What one search is given beside its problem.
pub(crate) struct Brief<'a, S> {
    /// An answer whose solution is known to have its value.
    pub start: Option<&'a Answer<S>>,
    /// It is enough to decide whether nothing is better than this.
    pub target: Option<i64>,
    /// Own methods that must take no part.
    pub excluded: &'a [&'static str],
    pub listeners: Listeners<'a, Answer<S>>,
}

impl<S> Default for Brief<'_, S> {
    fn default() -> Self {
        Self { start: None, target: None, excluded: &[], listeners: Listeners::default() }
    }
}

/// An answer, and the work that it rests on.
pub(crate) struct Solved<S> {
    pub answer: Answer<S>,
    /// The problem's own methods that took part.
    pub ran: Vec<&'static str>,
    /// Whether it rests on a reduction or a derivation, which the problem's other methods would repeat.
    pub prepared: bool,
}

impl Portfolio {
    /// Solves a problem to the end or to the limit. The answer has been replayed by the rules.
    pub fn solve<S: Witness>(&self, problem: &dyn Problem<S>) -> Result<Answer<S>, SolveError> {
        Ok(self.run(problem, &Brief::default())?.answer)
    }

    /// Like [`solve`](Self::solve), from the solution of an answer that is trusted.
    pub fn improve<S: Witness>(
        &self,
        problem: &dyn Problem<S>,
        start: &Answer<S>,
    ) -> Result<Answer<S>, SolveError> {
        Ok(self.run(problem, &Brief { start: Some(start), ..Brief::default() })?.answer)
    }

    pub(crate) fn run<S: Witness>(
        &self,
        problem: &dyn Problem<S>,
        brief: &Brief<'_, S>,
    ) -> Result<Solved<S>, SolveError> {
        let shared = Shared::new(problem.rules().sense(), brief.target, problem.is_confined(), &self.control);
        let run =
            Run { portfolio: self, problem, brief, shared, told: Mutex::default(), ending: Mutex::default() };
        let mut answer = match run.prepare() {
            Ok(reduction) => run.work(reduction.as_ref(), true),
            Err(error) => {
                run.set_aside("the preparation", error);
                run.work(None, false)
            }
        };
        run.shared.take_fault()?;
        let (mut ending, mut store) = (std::mem::take(&mut *lock(&run.ending)), lock(&run.shared.store));
        let could_go_on = ending.gave_up || self.control.stopped();
        if answer.status == Status::Unknown && !ending.dropped.is_empty() && !could_go_on {
            return Err(ending.dropped.swap_remove(0).1);
        }
        let mut reasons: Vec<String> =
            answer.reason.take().into_iter().chain(store.notes.drain(..)).collect();
        if !answer.status.is_proven() {
            reasons.extend(self.explain(&ending));
        }
        answer.reason = (!reasons.is_empty()).then(|| reasons.join("; "));
        answer.stats = self.stats.then(|| store.stats());
        let prepared = store.derived || store.is_split();
        drop(store);
        drop(run);
        check(problem.rules(), &answer)?;
        Ok(Solved { answer, ran: ending.ran, prepared })
    }

    /// Why a search has ended without a proof.
    fn explain(&self, ending: &Ending) -> Vec<String> {
        let dropped = ending.dropped.iter().map(|(name, error)| format!("{name} was given up: {error}"));
        let mut reasons = Vec::new();
        for reason in ending.out_of_reach.iter().cloned().chain(dropped) {
            // Many parts can fail alike, and the first few tell enough.
            if !reasons.contains(&reason) && reasons.len() < 3 {
                reasons.push(reason);
            }
        }
        if !self.control.stopped() {
            let prospect = match (ending.gave_up, &self.route) {
                (true, _) => "no quick proof was found; with a time limit, the search goes on until then",
                (false, Route::Direct) => "more time cannot help the direct methods",
                (false, _) => "more time cannot help",
            };
            reasons.push(prospect.into());
        }
        reasons
    }
}

struct Run<'a, S> {
    portfolio: &'a Portfolio,
    problem: &'a dyn Problem<S>,
    brief: &'a Brief<'a, S>,
    shared: Shared<S>,
    told: Mutex<Told>,
    ending: Mutex<Ending>,
}

impl<'a, S: Witness> Run<'a, S> {
    fn reporter<'r>(&'r self, lift: Option<&'r Lift<'r, S>>) -> Reporter<'r, S> {
        let Self { portfolio, problem, brief, shared, told, .. } = self;
        Reporter::new(portfolio, problem.rules(), shared, told, brief.listeners.on_solution, lift)
    }

    /// Posts the start and the problem's first solution, so that they are held whatever becomes of the reduction.
    fn prepare(&self) -> Result<Option<Reduction<'a, S>>, SolveError> {
        let reporter = self.reporter(None);
        let publish = || reporter.publish();
        let whole = Incumbent::new(&self.shared, Slot::Whole, self.portfolio, &publish);
        if let Some(Answer { value, solution: Some(solution), found_by, .. }) = self.brief.start {
            let finder = finder(found_by.as_deref());
            if self.problem.rules().is_decision() {
                whole.prove_optimal_from(
                    finder,
                    0,
                    solution.clone(),
                    Provenance::argument("the solution itself"),
                );
                return Ok(None);
            }
            value.iter().for_each(|&value| whole.offer_from(finder, value, solution.clone()));
        }
        if self.portfolio.pure {
            return Ok(None);
        }
        self.problem.begin(&whole)?;
        let purpose =
            if self.portfolio.named().is_some() { Purpose::WarmStarted } else { Purpose::Portfolio };
        self.problem.reduce(purpose, &self.shared.open)
    }

    /// Runs the members on the parts, or else on the whole if it is `workable`, and returns the answer.
    fn work(&self, reduction: Option<&Reduction<'a, S>>, workable: bool) -> Answer<S> {
        let Self { portfolio, problem, brief, shared, ending, .. } = self;
        let reporter = self.reporter(reduction.map(|reduction| &reduction.lift));
        let (publish, flush) = (|| reporter.publish(), || reporter.flush());
        let incumbent = |slot| Incumbent::new(shared, slot, portfolio, &publish);
        let whole = incumbent(Slot::Whole);
        let mut subjects = Vec::new();
        if let Some(reduction) = reduction {
            whole.post(|store| {
                store.split(reduction.offset, reduction.parts.len(), reduction.provenance.clone());
                true
            });
            for (part, problem) in reduction.parts.iter().enumerate() {
                subjects.push(Subject::new(problem.as_ref(), incumbent(Slot::Part(part))));
            }
            if let Err(error) = self.begin_parts(reduction, &subjects) {
                self.set_aside("the preparation", error);
            }
        } else if workable {
            subjects.push(Subject::new(*problem, incumbent(Slot::Whole)));
        }
        let scheduler =
            Scheduler { portfolio, subjects: &subjects, excluded: brief.excluded, flush: &flush, ending };
        let conclude = || {
            if let Some(bound) = problem.rules().bound_by_size() {
                whole.prove_bound(bound, Provenance::argument("the size of the instance"));
            }
            reporter.answer()
        };
        let hand_over = |on_overdue: &(dyn Fn(_) + Sync)| {
            let mut answer = conclude();
            answer.stats = portfolio.stats.then(|| lock(&shared.store).stats());
            if !shared.has_failed() && check(problem.rules(), &answer).is_ok() {
                on_overdue(answer);
            }
        };
        match brief.listeners.on_overdue {
            Some(on_overdue) => watch(&portfolio.control, || hand_over(on_overdue), || scheduler.run()),
            None => scheduler.run(),
        }
        conclude()
    }

    fn begin_parts(
        &self,
        reduction: &Reduction<'a, S>,
        subjects: &[Subject<'_, S>],
    ) -> Result<(), SolveError> {
        if let Some(Answer { solution: Some(start), found_by, .. }) = self.brief.start {
            for (subject, solution) in subjects.iter().zip((reduction.restrict)(start)) {
                let value = subject.problem.rules().replay(&solution)?.unwrap_or(0);
                subject.incumbent.offer_from(finder(found_by.as_deref()), value, solution);
            }
        }
        subjects.iter().try_for_each(|subject| subject.problem.begin(&subject.incumbent))
    }

    /// Takes the failure of a step outside the portfolio as that of a member.
    fn set_aside(&self, step: &'static str, error: SolveError) {
        match error {
            SolveError::Stopped(_) => {}
            SolveError::TooLarge(_) => lock(&self.ending).dropped.push((step, error)),
            other => self.shared.fail(other),
        }
    }
}

/// The credit for a start's solution: the one that it came with, if that is a name that we give.
fn finder(claimed: Option<&str>) -> &'static str {
    let backends = Backend::built_in().into_iter().chain([Backend::external([""])]);
    backends
        .map(|backend| backend.name())
        .chain([DIRECT])
        .find(|&name| Some(name) == claimed)
        .unwrap_or(START)
}
