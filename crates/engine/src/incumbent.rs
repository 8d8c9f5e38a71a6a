//! Where methods post what they find, and see what the others have found.

use std::sync::{Arc, Mutex, OnceLock};

use trefoil_answer::{DIRECT, Sense};
use trefoil_control::{Control, lock};

use crate::store::{Slot, Store};
use crate::{Portfolio, Provenance, SolveError};

/// What all the members of one search share.
pub(crate) struct Shared<S> {
    pub store: Mutex<Store<S>>,
    /// Stops with the user's control, and at a fault.
    pub alive: Control,
    /// Also stops once there is nothing left to find out.
    pub open: Control,
    /// The search only has to decide whether nothing is better than this.
    target: Option<i64>,
    /// Whether the problem [is confined](crate::Problem::is_confined).
    is_confined: bool,
    fault: Mutex<Option<SolveError>>,
}

impl<S> Shared<S> {
    pub fn new(sense: Option<Sense>, target: Option<i64>, is_confined: bool, control: &Control) -> Self {
        let alive = control.child();
        Self {
            store: Mutex::new(Store::new(sense)),
            open: alive.child(),
            alive,
            target,
            is_confined,
            fault: Mutex::default(),
        }
    }

    /// Stops everything, and makes the error the result of the search.
    pub fn fail(&self, error: SolveError) {
        let mut fault = lock(&self.fault);
        if fault.is_none() || matches!(error, SolveError::Mismatch(_)) && !is_mismatch(fault.as_ref()) {
            *fault = Some(error);
        }
        self.alive.stop();
    }

    pub fn has_failed(&self) -> bool {
        lock(&self.fault).is_some()
    }

    pub fn take_fault(&self) -> Result<(), SolveError> {
        lock(&self.fault).take().map_or(Ok(()), Err)
    }

    fn is_decided(&self, store: &Store<S>) -> bool {
        let better = |a, b| store.sense().better(a, b);
        store.is_settled(Slot::Whole)
            || self.target.is_some_and(|target| {
                store.value().is_some_and(|value| better(value, target))
                    || store.bound().is_some_and(|bound| !better(bound, target))
            })
    }
}

fn is_mismatch(error: Option<&SolveError>) -> bool {
    matches!(error, Some(SolveError::Mismatch(_)))
}

/// The best solution and the tightest bound of one problem, or of one part of it.
///
/// Whatever is posted here is part of the answer from that moment on. A solution that beats a bound stops the
/// search with a disagreement.
pub struct Incumbent<'a, S> {
    pub(crate) shared: &'a Shared<S>,
    pub(crate) slot: Slot,
    /// Stops when this slot is settled.
    settles: Control,
    /// What the method that holds this incumbent works under.
    control: Control,
    settings: &'a Portfolio,
    portfolio: OnceLock<Portfolio>,
    publish: &'a (dyn Fn() + Sync),
}

impl<'a, S> Incumbent<'a, S> {
    pub(crate) fn new(
        shared: &'a Shared<S>,
        slot: Slot,
        settings: &'a Portfolio,
        publish: &'a (dyn Fn() + Sync),
    ) -> Self {
        let settles = shared.open.child();
        Self {
            shared,
            slot,
            control: settles.clone(),
            settles,
            settings,
            portfolio: OnceLock::new(),
            publish,
        }
    }

    /// The same incumbent, for a method that works under another control.
    pub(crate) fn under(&self, control: Control) -> Self {
        Self { control, settles: self.settles.clone(), portfolio: OnceLock::new(), ..*self }
    }

    /// The limits. They also stop once the problem is settled.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The settings of this search, for solving a subproblem.
    pub fn portfolio(&self) -> &Portfolio {
        self.portfolio.get_or_init(|| self.settings.nested(&self.control))
    }

    /// The value of the best solution.
    pub fn value(&self) -> Option<i64> {
        lock(&self.shared.store).get(self.slot).value()
    }

    /// The tightest bound.
    pub fn bound(&self) -> Option<i64> {
        lock(&self.shared.store).get(self.slot).bound()
    }

    /// The best solution.
    pub fn solution(&self) -> Option<Arc<S>> {
        self.best().map(|(_, solution)| solution)
    }

    pub(crate) fn best(&self) -> Option<(i64, Arc<S>)> {
        let store = lock(&self.shared.store);
        store.get(self.slot).primal.as_ref().map(|(value, (solution, _))| (*value, Arc::clone(solution)))
    }

    /// Whether the answer is proven.
    pub fn is_settled(&self) -> bool {
        lock(&self.shared.store).is_settled(self.slot)
    }

    /// Whether a solution of this value would be kept.
    pub fn is_improved_by(&self, value: i64) -> bool {
        let store = lock(&self.shared.store);
        store.get(self.slot).value().is_none_or(|best| store.sense().better(value, best))
    }

    /// Posts a solution, which is kept if it is better than the best.
    pub fn offer(&self, value: i64, solution: S) {
        self.offer_from(DIRECT, value, solution);
    }

    pub(crate) fn offer_from(&self, finder: &'static str, value: i64, solution: S) {
        let found = (Arc::new(solution), finder);
        self.post(|store| {
            let (holder, place) = store.holder(self.slot);
            holder.offer(place, value, found)
        });
    }

    /// Posts a proof that no solution is better than `bound`, which is kept if it is tighter than the tightest.
    pub fn prove_bound(&self, bound: i64, provenance: Provenance) {
        self.post(|store| {
            let (holder, place) = store.holder(self.slot);
            holder.prove(place, bound, provenance)
        });
    }

    /// Like [`prove_bound`](Self::prove_bound), and also takes over the credit for an equal bound.
    pub(crate) fn prove_again(&self, bound: i64, provenance: Provenance) {
        self.post(|store| {
            let (holder, place) = store.holder(self.slot);
            holder.prove_again(place, bound, provenance)
        });
    }

    /// Posts a solution and the proof that it is best. It takes the place of one as good, which may say less.
    pub fn prove_optimal(&self, value: i64, solution: S, provenance: Provenance) {
        self.prove_optimal_from(DIRECT, value, solution, provenance);
    }

    pub(crate) fn prove_optimal_from(
        &self,
        finder: &'static str,
        value: i64,
        solution: S,
        provenance: Provenance,
    ) {
        let found = (Arc::new(solution), finder);
        self.post(|store| {
            let (holder, place) = store.holder(self.slot);
            holder.offer_again(place, value, found) | holder.prove(place, value, provenance)
        });
    }

    /// Posts a proof that there is no solution, with the reason in words.
    pub fn prove_infeasible(&self, reason: impl Into<String>, provenance: Provenance) {
        self.post(|store| {
            store.refute(self.slot, reason.into(), provenance);
            true
        });
    }

    /// Posts the exact result of a task that has no value.
    pub fn complete(&self, solution: S, provenance: Provenance) {
        self.prove_optimal(0, solution, provenance);
    }

    /// Says in words what the answer lacks, even if it is proven.
    pub fn note(&self, note: impl Into<String>) {
        lock(&self.shared.store).notes.push(note.into());
    }

    /// Makes a change, which says whether it changed anything, and draws the consequences.
    pub(crate) fn post(&self, change: impl FnOnce(&mut Store<S>) -> bool) {
        let mut store = lock(&self.shared.store);
        if !change(&mut store) {
            return;
        }
        if self.shared.is_confined {
            store.yield_to_solution();
        }
        if let Err(disagreement) = store.require_consistent(self.slot) {
            return self.shared.fail(disagreement.into());
        }
        if self.shared.is_decided(&store) {
            self.shared.open.stop();
        } else if store.is_settled(self.slot) {
            self.settles.stop();
        }
        if self.settings.stats {
            store.trace();
        }
        drop(store);
        (self.publish)();
    }
}
