//! Work, which is counted and never timed, so that one thread and one seed give the same run.

/// An amount of work. Its unit is about a nanosecond, so that unlike methods get like shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(u64);

impl Budget {
    /// No work.
    pub const ZERO: Self = Self(0);
    /// As much as it takes.
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// The work of about so many nanoseconds.
    pub const fn nanos(nanos: u64) -> Self {
        Self(nanos)
    }

    /// The work of about so many milliseconds.
    pub const fn millis(millis: u64) -> Self {
        Self(millis * 1_000_000)
    }

    /// So many times this work.
    #[must_use]
    pub const fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// This work and that.
    #[must_use]
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// What is left after that work. An unlimited budget stays so.
    pub(crate) fn minus(self, spent: Self) -> Self {
        if self == Self::UNLIMITED { self } else { Self(self.0.saturating_sub(spent.0)) }
    }

    /// How many operations it pays for that cost so much each.
    pub fn count(self, each: Self) -> u64 {
        self.0 / each.0.max(1)
    }

    /// Like [`count`](Self::count), but `None` if it is unlimited.
    pub fn limit(self, each: Self) -> Option<u64> {
        (self != Self::UNLIMITED).then(|| self.count(each))
    }
}

/// How long a search goes on when no time limit ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Until there is a proof.
    Endless,
    /// No step is larger than this.
    UpTo(Budget),
    /// Until there is a proof if a solver takes part, since it can finish. Otherwise no step is larger than this.
    EndlessWithSolver(Budget),
}

/// What a problem tells the portfolio about its size. The problem's own methods step in rounds, and each
/// round's budget is four times the one before.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The budget of the first round.
    pub first: Budget,
    /// Whether rounds serve only to share time with a solver, so that without one the first is unlimited.
    pub rounds_only_to_share: bool,
    /// The rounds up to this budget are the warm start of a named backend.
    pub warm_start: Budget,
    /// The rounds up to this budget run before any solver or thread is started, since most instances need none.
    pub head_start: Budget,
    /// The work of getting a SAT solver going, if one is of use beside the problem's own methods.
    pub sat: Option<Budget>,
    /// The same for an ILP solver.
    pub ilp: Option<Budget>,
    /// When to give up without a time limit.
    pub patience: Patience,
}

impl Schedule {
    /// For methods that run to their end in one step, with no solver beside them.
    pub const ONE_STEP: Self = Self {
        first: Budget::UNLIMITED,
        rounds_only_to_share: false,
        warm_start: Budget::UNLIMITED,
        head_start: Budget::UNLIMITED,
        sat: None,
        ilp: None,
        patience: Patience::Endless,
    };
}
