//! Many independent flowers on a large round board, among the layouts that a third of a turn keeps but for their middle.
//!
//! The rim is the hard part of such a layout, and the symmetry leaves a SAT solver a third of it. The middle is free to
//! take the one or two faults that parity forces.

use trefoil_engine::{Budget, Member, Role, Step};

use crate::encodings::layout::{Objective, Stated};
use crate::methods::layouts::members::{QUICK, layout_of, offer};
use crate::methods::layouts::space::{Aim, Measure, Space};
use crate::rules::Solution;

/// Dynamic programming settles smaller boards, and the solver finds nothing in time on larger ones.
const PEGS: std::ops::RangeInclusive<usize> = 350..=5_000;
/// The radius of the middle in each try, in edges, and whether it asks for the bound or for any better layout.
const TRIES: [(f64, bool); 3] = [(5.0, true), (0.0, false), (5.0, false)];
/// What a conflict counts for. The tries of a round share its budget.
const CONFLICT: Budget = Budget::nanos(10_000);

/// The search, if it suits the task. No layout is better than `bound`.
pub(super) fn member<'a>(space: &'a Space<'a>, aim: Aim, bound: i64) -> Option<Member<'a, Solution>> {
    let board = space.board;
    let is_free = space.symmetry.is_none() && !space.restricts(Measure::Dependents);
    let suits = aim == Aim::MAX_INDEPENDENT && is_free && board.is_lotus() && PEGS.contains(&board.len());
    let turn = suits.then(|| board.third_turn())??;
    Some(Member::from_fn("a symmetric rim", Role::Prover, move |budget, incumbent| {
        for (radius, wants_bound) in TRIES.into_iter().filter(|_| budget >= QUICK) {
            if !incumbent.is_improved_by(bound) {
                return Ok(Step::Finished);
            }
            // A peg is √3 times as far from its image as from the centre.
            let is_excused = |peg| {
                let ((x, y), (right, up)) = (board.point(peg), board.point(turn.peg(peg)));
                board.is_on_rim(peg) || (x - right).hypot(y - up) <= radius * 3f64.sqrt() + 1e-6
            };
            let mut part = space.rim_outwards(aim);
            part.symmetry = Some(turn.excusing(is_excused));
            part.limits =
                part.limits.better_than(aim, if wants_bound { Some(bound - 1) } else { incumbent.value() });
            let encoding = Stated::new(&part, Objective::None, incumbent.control())?.into_encoding();
            let conflicts = budget.count(CONFLICT) / TRIES.len() as u64;
            let found = incumbent.portfolio().nested(incumbent.control()).satisfy(&encoding.model, conflicts);
            if let Some(layout) = found.and_then(|found| encoding.decode(&found)).as_ref().and_then(layout_of)
            {
                offer(space, aim, layout, incumbent);
            }
            incumbent.control().check()?;
        }
        Ok(Step::Paused)
    }))
}
