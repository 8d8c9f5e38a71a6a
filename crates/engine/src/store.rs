//! All that a search knows: the best solution and the tightest bound of the whole and of its parts, and whose they are.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use trefoil_answer::{
    Answer, DIRECT, Effort, Gap, ModelSize, PrimalDual, Sense, Stats, Status, TracePoint, Violation, require,
};

use crate::Provenance;

/// Changes that come closer together than this share of the time so far make one point of the trace.
const TRACE_RESOLUTION: f64 = 0.002;

/// A solution, and who found it.
pub(crate) type Found<S> = (Arc<S>, &'static str);

/// The whole problem, or one part of its reduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Whole,
    Part(usize),
}

/// The best solution: one of the whole, or one of each part.
pub(crate) enum Best<S> {
    Whole(Arc<S>),
    Parts(Vec<Arc<S>>),
}

/// A task without a value is held as one whose every solution has the value 0.
pub(crate) struct Store<S> {
    sense: Option<Sense>,
    whole: PrimalDual<Found<S>, Provenance>,
    /// The parts, and the reduction that made them. They compete with the whole.
    reduced: Option<(PrimalDual<Found<S>, Provenance>, Provenance)>,
    /// Why there is no solution, in words.
    refutation: Option<(String, Provenance)>,
    /// The slots that have been shown to have none.
    refuted: Vec<Slot>,
    /// What the answer says of itself, whatever its status.
    pub notes: Vec<String>,
    /// Whether a solver's model was derived by the puzzle's own methods.
    pub derived: bool,
    model: Option<ModelSize>,
    lowered: BTreeMap<Slot, ModelSize>,
    effort: Effort,
    started: Instant,
    trace: Vec<TracePoint>,
}

impl<S> Store<S> {
    pub fn new(sense: Option<Sense>) -> Self {
        Self {
            sense,
            whole: PrimalDual::new(sense.unwrap_or(Sense::Minimize), 0, 1),
            reduced: None,
            refutation: None,
            refuted: Vec::new(),
            notes: Vec::new(),
            derived: false,
            model: None,
            lowered: BTreeMap::new(),
            effort: Effort::default(),
            started: Instant::now(),
            trace: Vec::new(),
        }
    }

    pub fn sense(&self) -> Sense {
        self.sense.unwrap_or(Sense::Minimize)
    }

    /// Adds the parts of a reduction.
    pub fn split(&mut self, offset: i64, parts: usize, reduction: Provenance) {
        self.reduced = Some((PrimalDual::new(self.sense(), offset, parts), reduction));
    }

    pub fn is_split(&self) -> bool {
        self.reduced.is_some()
    }

    pub fn get(&self, slot: Slot) -> &Gap<Found<S>, Provenance> {
        match (slot, &self.reduced) {
            (Slot::Part(part), Some((parts, _))) => &parts.parts()[part],
            _ => &self.whole.parts()[0],
        }
    }

    /// What holds a slot, and the slot's place in it.
    pub fn holder(&mut self, slot: Slot) -> (&mut PrimalDual<Found<S>, Provenance>, usize) {
        match (slot, &mut self.reduced) {
            (Slot::Part(part), Some((parts, _))) => (parts, part),
            _ => (&mut self.whole, 0),
        }
    }

    /// Keeps the first proof that a slot, and so the whole, has no solution.
    pub fn refute(&mut self, slot: Slot, reason: String, provenance: Provenance) {
        let provenance = match (slot, &self.reduced) {
            (Slot::Part(_), Some((_, reduction))) => reduction.with([&provenance]),
            _ => provenance,
        };
        self.refutation.get_or_insert((reason, provenance));
        self.refuted.push(slot);
    }

    /// The parts, if their sum is at least as good as `own`, which is the whole's.
    fn parts_unless_beaten(
        &self,
        own: Option<i64>,
        sum: impl Fn(&PrimalDual<Found<S>, Provenance>) -> Option<i64>,
        beats: impl Fn(i64, i64) -> bool,
    ) -> Option<&(PrimalDual<Found<S>, Provenance>, Provenance)> {
        let stands = |sum| own.is_none_or(|own| !beats(own, sum));
        self.reduced.as_ref().filter(|(parts, _)| sum(parts).is_some_and(stands))
    }

    /// The parts, if they hold the best solution. On a tie the whole's stays, which came first.
    fn best_parts(&self) -> Option<&PrimalDual<Found<S>, Provenance>> {
        let stays = |own, sum| !self.sense().better(sum, own);
        Some(&self.parts_unless_beaten(self.whole.value(), PrimalDual::value, stays)?.0)
    }

    /// The parts, if they hold the tightest bound.
    fn tightest_parts(&self) -> Option<&(PrimalDual<Found<S>, Provenance>, Provenance)> {
        self.parts_unless_beaten(self.whole.bound(), PrimalDual::bound, |own, sum| {
            self.sense().better(sum, own)
        })
    }

    pub fn value(&self) -> Option<i64> {
        self.best_parts().unwrap_or(&self.whole).value()
    }

    pub fn bound(&self) -> Option<i64> {
        self.tightest_parts().map_or(&self.whole, |(parts, _)| parts).bound()
    }

    /// Whether a slot needs no more work.
    pub fn is_settled(&self, slot: Slot) -> bool {
        let meet = |value: Option<i64>, bound| value.is_some() && value == bound;
        self.refutation.is_some()
            || meet(self.value(), self.bound())
            || meet(self.get(slot).value(), self.get(slot).bound())
    }

    /// Where only a cube is searched, a solution from outside may beat what is proven of it. The cube has nothing better then.
    pub fn yield_to_solution(&mut self) {
        if let Some(value) = self.value()
            && let Some((_, provenance)) = self.refutation.take()
        {
            self.refuted.clear();
            self.whole.prove_again(0, value, provenance);
        }
        self.whole.yield_to_value(0);
    }

    /// Fails if a solution is better than a bound, in this slot or in the whole.
    pub fn require_consistent(&self, slot: Slot) -> Result<(), Violation> {
        if let Some((_, refutation)) = &self.refutation
            && (self.value().is_some() || self.refuted.contains(&slot) && self.get(slot).value().is_some())
        {
            let method = &refutation.method;
            return Err(Violation::new(format!(
                "two methods disagree: one found a solution, but {method} shows none"
            )));
        }
        if let Gap { primal: Some((value, _)), dual: Some((bound, Provenance { method, .. })) } =
            self.get(slot)
        {
            let place = if slot == Slot::Whole { "" } else { " in one part" };
            require!(
                !self.sense().better(*value, *bound),
                "two methods disagree{place}: one found {value}, but {method} gives the bound {bound}"
            );
        }
        if let (Some(value), Some(bound)) = (self.value(), self.bound()) {
            require!(
                !self.sense().better(value, bound),
                "two methods disagree: one found {value}, but another gives the bound {bound}"
            );
        }
        Ok(())
    }

    /// The value and the bound, as the user sees them.
    pub fn progress(&self) -> (Option<i64>, Option<i64>) {
        let bound = self.bound().filter(|_| self.refutation.is_none());
        if self.sense.is_some() { (self.value(), bound) } else { (None, None) }
    }

    /// Adds the value and the bound to the trace, if they have changed.
    pub fn trace(&mut self) {
        let (seconds, (value, bound)) = (self.started.elapsed().as_secs_f64(), self.progress());
        if self.trace.last().map_or((None, None), |last| (last.value, last.bound)) == (value, bound) {
            return;
        }
        if let [.., kept, _] = self.trace[..]
            && seconds - kept.seconds < TRACE_RESOLUTION * seconds
        {
            self.trace.pop();
        }
        self.trace.push(TracePoint { seconds, value, bound });
    }

    /// Records a model that was built for a slot, what it was lowered to, and the solver's work on it.
    pub fn add_model(&mut self, slot: Slot, stated: ModelSize, lowered: ModelSize, effort: Effort) {
        self.model = self.model.max(Some(stated));
        let largest = self.lowered.entry(slot).or_default();
        *largest = lowered.max(*largest);
        self.effort = self.effort + effort;
    }

    pub fn stats(&self) -> Stats {
        let lowered = self.lowered.values().fold(ModelSize::default(), |sum, &size| sum + size);
        Stats { lowered, effort: self.effort, trace: self.trace.clone() }
    }

    /// The answer so far without its solution, and what the solution is made of.
    pub fn snapshot(&self) -> (Answer<S>, Option<Best<S>>) {
        let (found_by, best) = match (self.best_parts(), &self.whole.parts()[0].primal) {
            (Some(parts), _) => {
                let found = || parts.parts().iter().flat_map(|part| &part.primal).map(|(_, found)| found);
                // A solution that a solver had a part in is credited to it.
                let solver = found().map(|&(_, by)| by).find(|&by| by != DIRECT);
                let solutions = found().map(|(solution, _)| Arc::clone(solution)).collect();
                (Some(solver.unwrap_or(DIRECT)), Some(Best::Parts(solutions)))
            }
            (None, Some((_, (solution, by)))) => (Some(*by), Some(Best::Whole(Arc::clone(solution)))),
            (None, None) => (None, None),
        };
        let status = match (self.is_settled(Slot::Whole), best.is_some()) {
            (true, true) => Status::Optimal,
            (true, false) => Status::Infeasible,
            (false, true) => Status::Feasible,
            (false, false) => Status::Unknown,
        };
        let (provenance, (value, bound)) = (self.provenance(), self.progress());
        let provenance = provenance.filter(|_| bound.is_some() || status.is_proven());
        let answer = Answer {
            status,
            value,
            bound,
            reason: self.refutation.as_ref().map(|(reason, _)| reason.clone()),
            backend: provenance.as_ref().map_or(DIRECT, |provenance| provenance.by).to_owned(),
            found_by: found_by.map(str::to_owned),
            proved_by: provenance.as_ref().map(|provenance| provenance.by.to_owned()),
            evidence: provenance.as_ref().map(|provenance| provenance.evidence),
            method: provenance.map(|provenance| provenance.method.into_owned()),
            model: self.model,
            seconds: self.started.elapsed().as_secs_f64(),
            ..Answer::default()
        };
        (answer, best)
    }

    fn provenance(&self) -> Option<Provenance> {
        match (&self.refutation, self.tightest_parts()) {
            (Some((_, refutation)), _) => Some(refutation.clone()),
            (None, Some((parts, reduction))) => {
                Some(reduction.with(parts.parts().iter().flat_map(|part| &part.dual).map(|(_, step)| step)))
            }
            (None, None) => self.whole.parts()[0].dual.as_ref().map(|(_, provenance)| provenance.clone()),
        }
    }
}
