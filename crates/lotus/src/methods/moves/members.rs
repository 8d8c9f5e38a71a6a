//! The methods for a shortest plan that need no solver, as members of the portfolio.

use trefoil_engine::{Budget, Incumbent, Member, Provenance, Role, SolveError, Step};

use super::packed::MAX_PEGS;
use super::pair::{Pair, moves_of, plan_solution};
use super::plan::{FIRST_PASSES, Neighbourhoods, Piece, Planner};
use super::search::{Cutoffs, EASY_PEGS, MAX_POSITIONS, positions_for};
use crate::rules::{Solution, Turn};

/// One pass of the neighbourhood search over a piece of middling size.
const PASS: Budget = Budget::millis(1);
/// The first round, which settles every pair of the classic board.
pub const FIRST_ROUND: Budget = PASS.times(FIRST_PASSES as u64);
/// The most passes in one round, which on a large piece are slow.
const MAX_PASSES: u64 = 400;
/// The pegs of a region, in each round that cuts a piece into regions. The last goes for all later rounds.
const REGION_PEGS: [usize; 3] = [20, 28, 36];

/// Posts a plan of a pair, if it is the best so far.
pub fn offer(pair: Pair<'_>, plan: &[Turn], incumbent: &Incumbent<'_, Solution>) {
    if incumbent.is_improved_by(plan.len() as i64) {
        incumbent.offer(plan.len() as i64, plan_solution(pair.start, plan.to_vec()));
    }
}

/// Posts a planner's plan, and then each shorter one that so many passes find.
pub fn polish(
    pair: Pair<'_>,
    planner: &mut Planner,
    passes: usize,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<(), SolveError> {
    for pass in 0..=passes {
        if incumbent.is_improved_by(planner.moves().into()) {
            offer(pair, &planner.plan(), incumbent);
        }
        if pass == passes || planner.is_proven() {
            break;
        }
        planner.polish(1, 0, incumbent.control())?;
    }
    Ok(())
}

/// The members for one piece.
pub fn all(piece: &Piece) -> Vec<Member<'_, Solution>> {
    let (mut state, mut rounds) = (None, 0);
    vec![
        Member::from_fn("neighbourhood search", Role::WarmStart, move |budget, incumbent| {
            let state = state.get_or_insert_with(|| (Vec::new(), Neighbourhoods::new(incumbent.control())));
            shorten(piece, state, budget, incumbent)
        }),
        Member::from_fn("the bound by regions", Role::Prover, move |budget, incumbent| {
            if budget > FIRST_ROUND {
                let bound = piece.bound_by_regions(
                    REGION_PEGS[rounds.min(REGION_PEGS.len() - 1)],
                    rounds,
                    incumbent.control(),
                )?;
                let provenance =
                    Provenance::search("adding up the fewest moves in separate regions of the board");
                incumbent.prove_bound(bound.into(), provenance);
                rounds += 1;
            }
            Ok(Step::Paused)
        }),
        Member::from_fn("A* search", Role::Prover, |budget, incumbent| search(piece, budget, incumbent)),
    ]
}

/// It goes on from the plan that it has wandered to, unless another member has found a shorter one.
fn shorten(
    piece: &Piece,
    (plan, neighbourhoods): &mut (Vec<Turn>, Neighbourhoods),
    budget: Budget,
    incumbent: &Incumbent<'_, Solution>,
) -> Result<Step, SolveError> {
    let Some(best) = incumbent.solution() else { return Ok(Step::Finished) };
    if plan.is_empty() || moves_of(&best).len() < plan.len() {
        *plan = moves_of(&best).to_vec();
    }
    for _ in 0..budget.count(PASS).min(MAX_PASSES) {
        neighbourhoods.pass([(piece.pair(), &mut *plan)], incumbent.control())?;
        offer(piece.pair(), plan, incumbent);
    }
    Ok(Step::Paused)
}

fn search(piece: &Piece, budget: Budget, incumbent: &Incumbent<'_, Solution>) -> Result<Step, SolveError> {
    let positions = match piece.pegs() {
        pegs if pegs > MAX_PEGS => return Ok(Step::Finished),
        pegs if pegs > EASY_PEGS && budget <= FIRST_ROUND => return Ok(Step::Paused),
        pegs => positions_for(pegs, budget),
    };
    let limits = Cutoffs { cutoff: incumbent.value().map_or(u32::MAX, |moves| moves as u32), positions };
    let mut raise = |moves: u32| {
        incumbent.prove_bound(moves.into(), Provenance::search("A* search with pattern databases"))
    };
    if let Some(plan) = piece.search(limits, incumbent.control(), &mut raise)? {
        offer(piece.pair(), &plan, incumbent);
        raise(plan.len() as u32);
    }
    // Once it has had all its memory, running it again would show nothing new.
    Ok(if positions == MAX_POSITIONS { Step::Finished } else { Step::Paused })
}
