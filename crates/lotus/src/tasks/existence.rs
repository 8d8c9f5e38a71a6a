//! Whether a space holds any layout.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_answer::{Rules, Sense, Status, Violation, require};
use trefoil_engine::{
    Budget, Encoding, Incumbent, Member, Portfolio, Problem, Provenance, Request, Role, Schedule, SolveError,
    Step,
};

use crate::encodings::layout::{Objective, Stated, building_work};
use crate::methods::layouts::anneal::Annealer;
use crate::methods::layouts::backtrack::{Backtracked, backtracking};
use crate::methods::layouts::members::{STEP, backtracking_steps, layout_of};
use crate::methods::layouts::space::{Aim, Measure, Space};
use crate::methods::layouts::{bounds, construct};
use crate::rules::{Dir, Layout, Solution};

/// This aim narrows a space by symmetry alone, and constructs a layout for any pins.
const AIM: Aim = Aim::MIN_INDEPENDENT;
const NONE: &str = "no layout meets the conditions";

/// What is known about whether a layout with some properties exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// This one has them.
    Found(Layout),
    /// It is proven that none has them.
    Impossible,
    /// The search stopped first.
    Open,
}

/// Searches in rounds from the `first` budget on. `start` is valid, and keeps the pins and the symmetry.
pub(crate) fn find(
    space: &Space<'_>,
    start: Option<&[Dir]>,
    first: Budget,
    portfolio: &Portfolio,
) -> Result<Finding, SolveError> {
    let start = start.map(<[Dir]>::to_vec).or_else(|| construct::layouts(space, AIM).next());
    let answer = portfolio.solve(&Existence { space, narrowed: space.narrowed(AIM), start, first })?;
    Ok(match answer.solution {
        Some(Solution::Layout(layout)) => Finding::Found(layout),
        _ if answer.status == Status::Infeasible => Finding::Impossible,
        _ => Finding::Open,
    })
}

struct Existence<'a> {
    space: &'a Space<'a>,
    narrowed: Space<'a>,
    start: Option<Layout>,
    first: Budget,
}

impl Rules for Existence<'_> {
    type Solution = Solution;

    fn sense(&self) -> Option<Sense> {
        None
    }

    fn replay(&self, solution: &Solution) -> Result<Option<i64>, Violation> {
        let value = layout_of(solution).and_then(|layout| self.space.value(layout, Measure::Independent));
        require!(value.is_some(), "a layout that was found breaks its conditions");
        Ok(None)
    }
}

impl Problem<Solution> for Existence<'_> {
    fn rules(&self) -> &dyn Rules<Solution = Solution> {
        self
    }

    fn schedule(&self) -> Schedule {
        Schedule {
            first: self.first,
            head_start: self.first,
            sat: building_work(self.space),
            ..Schedule::ONE_STEP
        }
    }

    fn methods(&self) -> Vec<Member<'_, Solution>> {
        let space = self.space;
        let is_possible = !space.limits.is_empty() && bounds::contradiction(space).is_none();
        let Some(start) = self.start.as_ref().filter(|_| is_possible) else {
            return vec![Member::once("counting", Role::Prover, |incumbent| {
                incumbent.prove_infeasible(NONE, Provenance::argument("counting"));
                Ok(())
            })];
        };
        let (mut rng, mut search) = (None, None);
        let anneal = Member::from_fn("annealing", Role::Prover, move |budget, incumbent| {
            let rng = rng.get_or_insert_with(|| ChaCha8Rng::seed_from_u64(incumbent.control().seed()));
            let Some(mut annealer) = Annealer::new(space, start.clone(), budget.count(STEP), rng) else {
                return Ok(Step::Finished);
            };
            if annealer.reach(space.limits, incumbent.control())? {
                found(annealer.layout(), incumbent);
            }
            Ok(Step::Paused)
        });
        let backtrack = Member::from_fn("backtracking", Role::Prover, move |budget, incumbent| {
            let search = match &mut search {
                Some(search) => search,
                None => search.insert(backtracking(&self.narrowed, None)?),
            };
            match search.advance(
                space.limits,
                &mut backtracking_steps(space.board, budget),
                incumbent.control(),
            )? {
                Backtracked::Found => found(search.layout(), incumbent),
                Backtracked::Exhausted => {
                    incumbent.prove_infeasible(NONE, Provenance::search("backtracking"))
                }
                Backtracked::Paused => return Ok(Step::Paused),
            }
            Ok(Step::Finished)
        });
        vec![anneal, backtrack]
    }

    fn encode(&self, request: &Request<'_, Solution>) -> Result<Encoding<'_, Solution>, SolveError> {
        Ok(Stated::new(&self.narrowed, Objective::None, request.control())?.into_encoding())
    }
}

fn found(layout: &[Dir], incumbent: &Incumbent<'_, Solution>) {
    incumbent.complete(Solution::Layout(layout.to_vec()), Provenance::argument("an example"));
}
