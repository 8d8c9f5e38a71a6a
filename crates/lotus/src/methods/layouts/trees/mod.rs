//! Many independent flowers and few dependents at once, by set partitioning into trees.
//!
//! Turning the rim outwards loses no independent flower and adds no dependent. A layout is then one small tree for each
//! peg of the rim. Other conditions than pins are ignored, so for those the result is a bound.

mod columns;
mod partition;

use trefoil_engine::{Budget, Incumbent, Method, Provenance, SolveError, Step};

use super::members::{QUICK, offer};
use super::space::{Aim, Space};
use crate::rules::Solution;
use columns::{Columns, MAX_DEPENDENTS, Pegs};
use partition::Partition;

/// Pricing one tree.
const PRICING: Budget = Budget::nanos(3);

/// Refutes the incumbent's bound, again and again.
pub(crate) struct Trees<'a> {
    space: &'a Space<'a>,
    aim: Aim,
    /// The value that is in question, and its search.
    search: Option<(i64, Partition<'a>)>,
}

impl<'a> Trees<'a> {
    /// The method, if one measure is optimised against a limit on the other, on a small board of Lotus.
    pub fn new(space: &'a Space<'a>, aim: Aim) -> Option<Self> {
        let suits = match aim {
            Aim::MAX_INDEPENDENT => space.limits.dependents.high <= MAX_DEPENDENTS as i64,
            Aim::MIN_DEPENDENTS => space.limits.independent.low > 1,
            _ => false,
        };
        (suits && space.board.is_lotus() && space.board.len() <= Pegs::BITS as usize).then_some(Self {
            space,
            aim,
            search: None,
        })
    }

    /// The search for a layout with this value, unless its trees are too many.
    fn begin(
        &self,
        value: i64,
        incumbent: &Incumbent<'_, Solution>,
    ) -> Result<Option<Partition<'a>>, SolveError> {
        let limits = self.space.limits;
        let (independent, dependents) = match self.aim {
            Aim::MAX_INDEPENDENT => (value, limits.dependents.high),
            _ => (limits.independent.low, value),
        };
        let is_open =
            limits.of(self.aim.measure).miss(value) == 0 && (0..=MAX_DEPENDENTS as i64).contains(&dependents);
        let columns = is_open
            .then(|| Columns::new(self.space, dependents as usize, incumbent.control()))
            .transpose()?;
        Ok(columns.flatten().map(|columns| Partition::new(columns, self.space.board.depths(), independent)))
    }
}

impl Method<Solution> for Trees<'_> {
    fn step(&mut self, budget: Budget, incumbent: &Incumbent<'_, Solution>) -> Result<Step, SolveError> {
        // Listing the trees takes longer than the quick rounds, which settle most boards.
        let mut work = if budget < QUICK { 0 } else { budget.count(PRICING) };
        while work > 0
            && !incumbent.is_settled()
            && let Some(bound) = incumbent.bound()
        {
            incumbent.control().check()?;
            self.search.take_if(|(value, _)| *value != bound);
            let (_, search) = match &mut self.search {
                Some(search) => search,
                None => {
                    let Some(search) = self.begin(bound, incumbent)? else { return Ok(Step::Finished) };
                    self.search.insert((bound, search))
                }
            };
            if let Some(chosen) = search.step() {
                offer(self.space, self.aim, &search.columns.layout(&chosen), incumbent);
                return Ok(Step::Finished);
            } else if search.is_exhausted() {
                let worse = if self.aim == Aim::MAX_INDEPENDENT { -1 } else { 1 };
                incumbent.prove_bound(
                    bound + worse,
                    Provenance::search("branch and bound over the trees at the rim"),
                );
            }
            work = work.saturating_sub(std::mem::take(&mut search.work) + 1);
        }
        Ok(Step::Paused)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use trefoil_control::Control;

    use super::*;
    use crate::methods::layouts::listing::layouts;
    use crate::rules::{Board, Dir, Require};

    #[test]
    fn a_partition_exists_where_the_listing_has_a_layout() {
        let (board, control) = (Board::disc(3).unwrap(), Control::new());
        let (mut rng, mut outcomes) = (ChaCha8Rng::seed_from_u64(1), [0; 2]);
        for _ in 0..80 {
            let pins = rng.random_range(0..4);
            let pinned = Vec::from_iter((0..pins).map(|pin| {
                (8 * pin + rng.random_range(0..8), Dir::first(3).nth(rng.random_range(0..3)).unwrap())
            }));
            let (least, most) = (rng.random_range(14..18), rng.random_range(2..7));
            let require =
                Require { independent: Some(least..=25), dependents: Some(0..=most), pinned, symmetry: None };
            let is_none = layouts(&board, &require, &control, &mut |_| ControlFlow::Break(())).unwrap();

            let space = Space::new(&board, &require);
            let columns = Columns::new(&space, most as usize, &control).unwrap().unwrap();
            let (mut search, mut chosen) = (Partition::new(columns, board.depths(), least.into()), None);
            while chosen.is_none() && !search.is_exhausted() {
                chosen = search.step();
            }
            assert_eq!(chosen.is_none(), is_none, "{require:?}");
            if let Some(layout) = chosen.map(|chosen| search.columns.layout(&chosen)) {
                require.check(&board, &layout, &board.measure(&layout).unwrap()).unwrap();
            }
            outcomes[usize::from(is_none)] += 1;
        }
        assert!(outcomes.iter().all(|&cases| cases >= 10), "{outcomes:?}");
    }
}
