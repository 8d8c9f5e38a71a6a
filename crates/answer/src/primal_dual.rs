//! The best solution and the best bound of independent parts, and what they add up to.

use crate::Sense;

/// What is known of one part. `S` is a solution and `P` the provenance of a bound.
#[derive(Clone, Debug)]
pub struct Gap<S, P> {
    /// The best solution, with its value.
    pub primal: Option<(i64, S)>,
    /// The tightest bound.
    pub dual: Option<(i64, P)>,
}

impl<S, P> Gap<S, P> {
    /// The value of the best solution.
    pub fn value(&self) -> Option<i64> {
        self.primal.as_ref().map(|primal| primal.0)
    }

    /// No solution is better than this.
    pub fn bound(&self) -> Option<i64> {
        self.dual.as_ref().map(|dual| dual.0)
    }
}

/// A sum, and how many of its terms are not known yet.
#[derive(Clone, Copy, Debug)]
struct Sum {
    known: i64,
    missing: usize,
}

impl Sum {
    fn replace(&mut self, old: Option<i64>, new: i64) {
        self.missing -= usize::from(old.is_none());
        self.known = self.known.saturating_add(new.saturating_sub(old.unwrap_or(0)));
    }

    fn total(self) -> Option<i64> {
        (self.missing == 0).then_some(self.known)
    }
}

/// The parts of a problem whose value is an offset plus the values of the parts. No offer or proof makes it worse.
#[derive(Clone, Debug)]
pub struct PrimalDual<S, P> {
    sense: Sense,
    parts: Vec<Gap<S, P>>,
    value: Sum,
    bound: Sum,
}

impl<S, P> PrimalDual<S, P> {
    /// So many parts, of which nothing is known.
    pub fn new(sense: Sense, offset: i64, parts: usize) -> Self {
        let sum = Sum { known: offset, missing: parts };
        let parts = (0..parts).map(|_| Gap { primal: None, dual: None }).collect();
        Self { sense, parts, value: sum, bound: sum }
    }

    /// The parts.
    pub fn parts(&self) -> &[Gap<S, P>] {
        &self.parts
    }

    /// The value of the whole, once each part has a solution.
    pub fn value(&self) -> Option<i64> {
        self.value.total()
    }

    /// The bound on the whole, once each part has one.
    pub fn bound(&self) -> Option<i64> {
        self.bound.total()
    }

    /// Keeps a solution of a part if it is better than the best, and says whether it is.
    pub fn offer(&mut self, part: usize, value: i64, solution: S) -> bool {
        self.parts[part].value() != Some(value) && self.offer_again(part, value, solution)
    }

    /// Like [`offer`](Self::offer), but a solution as good as the best takes its place too.
    pub fn offer_again(&mut self, part: usize, value: i64, solution: S) -> bool {
        let before = self.parts[part].value();
        let kept = before.is_none_or(|best| !self.sense.better(best, value));
        if kept {
            self.value.replace(before, value);
            self.parts[part].primal = Some((value, solution));
        }
        kept
    }

    /// Keeps a bound on a part if it is tighter than the tightest, and says whether it is.
    pub fn prove(&mut self, part: usize, bound: i64, provenance: P) -> bool {
        self.parts[part].bound() != Some(bound) && self.prove_again(part, bound, provenance)
    }

    /// Takes a part's bound back to its value, if a solution has passed it.
    pub fn yield_to_value(&mut self, part: usize) {
        if let Gap { primal: Some((value, _)), dual: Some((bound, _)) } = &mut self.parts[part]
            && self.sense.better(*value, *bound)
        {
            self.bound.replace(Some(std::mem::replace(bound, *value)), *value);
        }
    }

    /// Like [`prove`](Self::prove), but a bound as tight as the tightest takes its place too.
    pub fn prove_again(&mut self, part: usize, bound: i64, provenance: P) -> bool {
        let before = self.parts[part].bound();
        let kept = before.is_none_or(|tightest| !self.sense.better(bound, tightest));
        if kept {
            self.bound.replace(before, bound);
            self.parts[part].dual = Some((bound, provenance));
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_add_up_and_never_get_worse() {
        let mut known = PrimalDual::new(Sense::Maximize, 100, 2);
        assert!(known.offer(0, 3, "first") && known.prove(0, 9, "count"));
        assert_eq!((known.value(), known.bound()), (None, None));
        assert!(known.offer(1, 20, "only") && known.prove(1, 30, "count") && known.offer(0, 4, "better"));
        assert!(
            !known.offer(0, 4, "equal") && !known.prove(0, 9, "equal") && !known.prove_again(0, 10, "loose")
        );
        assert_eq!((known.value(), known.bound()), (Some(124), Some(139)));
        assert!(known.prove_again(0, 9, "search"));
        assert_eq!(
            (known.parts()[0].primal, known.parts()[0].dual),
            (Some((4, "better")), Some((9, "search")))
        );
    }
}
