//! Question 2: the sets of layouts that cannot reach each other.

use num_bigint::BigUint;
use trefoil_answer::require;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use super::reply::{Reply, counted, grouped};
use crate::methods::moves::most_work::last_layers::LastLayers;
use crate::methods::moves::packed::Wide;
use crate::methods::moves::sets::each_set;
use crate::rules::Lotus;
use crate::rules::question::Exhibit;

const ONE: &str = "One: every layout can be turned into every other.";

/// The reply, and whether it proves that there is one set. `count` is that of all valid layouts.
pub fn sets(
    lotus: &Lotus,
    swept: &Result<LastLayers, SolveError>,
    count: Option<&BigUint>,
    control: &Control,
) -> Result<(Reply, bool), SolveError> {
    let board = lotus.board();
    let construction = format!(
        "construction: any layout can be built, {0} by {0} from the rim, out of one whose {0}s all point {1}",
        board.noun(),
        if board.is_lotus() { "along their rows" } else { "one way" }
    );
    let total = if board.is_lotus() { "the determinant" } else { "the count" };
    let reply = match (swept, count) {
        (Ok(LastLayers { reached, .. }), Some(count)) if *count == (*reached).into() => {
            let answer = format!("{ONE} Moves from any one reach {}, as many as {total}.", grouped(reached));
            Reply::new(
                true,
                answer,
                format!("a breadth-first sweep over every layout, compared with {total}"),
            )
            .figure("value", 1u8)
            .figure("reached", *reached)
            .figure("layouts", count.clone())
        }
        (Ok(LastLayers { reached, .. }), Some(count)) => {
            require!(!board.is_reconfigurable(), "a sweep reaches {reached} layouts, but {total} is {count}");
            return match listed(lotus, control) {
                Err(SolveError::Refused(_) | SolveError::Stopped(_) | SolveError::TooLarge(_)) => {
                    let answer = format!(
                        "At least two: one layout reaches only {} of the {}.",
                        grouped(reached),
                        grouped(count)
                    );
                    let reply = Reply::new(false, answer, "a breadth-first sweep").figure("value", 2u8);
                    Ok((reply.witness("the start", Exhibit::Layout(lotus.start().to_vec())), false))
                }
                reply => reply,
            };
        }
        _ if !board.is_reconfigurable() => return listed(lotus, control),
        (Err(error), _) => {
            let answer =
                format!("{ONE} This holds on every board, but was not confirmed by a sweep here: {error}.");
            Reply::new(true, answer, construction).figure("value", 1u8)
        }
        (Ok(_), None) => Reply::new(true, ONE, construction).figure("value", 1u8),
    };
    Ok((reply, true))
}

fn listed(lotus: &Lotus, control: &Control) -> Result<(Reply, bool), SolveError> {
    let (mut sets, mut layouts, mut largest, mut reached) = (0usize, 0usize, 0, 0);
    let mut beyond = None;
    each_set(lotus.board(), control, |set| {
        (sets, layouts, largest) = (sets + 1, layouts + set.layouts.len(), largest.max(set.layouts.len()));
        if set.index.contains_key(&Wide::new(lotus.start())) {
            reached = set.layouts.len();
        } else if beyond.is_none() {
            beyond = set.layouts.first().map(|(layout, _)| layout.layout(lotus.board().len()));
        }
        Ok(())
    })?;
    let several = format!(
        "{}. The largest has {}, and the start reaches {}.",
        counted(sets, "set"),
        counted(largest, "layout"),
        grouped(reached)
    );
    let mut reply = Reply::new(
        true,
        if sets == 1 { ONE } else { &several },
        "a breadth-first search of every set of layouts",
    );
    if let Some(beyond) = beyond {
        reply = reply
            .witness("the start", Exhibit::Layout(lotus.start().to_vec()))
            .witness("a layout that it cannot reach", Exhibit::Layout(beyond));
    }
    Ok((reply.figure("value", sets).figure("reached", reached).figure("layouts", layouts), sets == 1))
}
