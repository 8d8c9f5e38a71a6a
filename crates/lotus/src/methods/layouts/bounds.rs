//! Bounds on the measures that follow from counting.

use trefoil_answer::Sense;

use super::shape::{Component, components};
use super::space::{Aim, Measure, Space};
use crate::rules::{Board, Dir};

/// A bound, and a phrase for its reason that can follow "proven by".
pub(crate) type Bound = (i64, &'static str);

/// The tightest bound on the aim's value that needs no search.
pub(crate) fn bound(space: &Space<'_>, aim: Aim) -> Bound {
    let required = (space.limits.of(aim.measure).best(aim.sense), "the required range");
    tighter(aim, counted(space, aim), required)
}

fn tighter(aim: Aim, first: Bound, second: Bound) -> Bound {
    if aim.sense.better(first.0, second.0) { second } else { first }
}

fn counted(space: &Space<'_>, aim: Aim) -> Bound {
    if space.board.is_lotus() { of_flowers(space, aim) } else { of_any_piece(space.board, aim) }
}

fn of_any_piece(board: &Board, aim: Aim) -> Bound {
    let (components, pegs) = (components(board), board.len() as i64);
    match (aim.measure, aim.sense) {
        (Measure::Independent, Sense::Minimize) => (
            components.len() as i64,
            "counting the parts of the board, each of which has an independent piece",
        ),
        (Measure::Independent, Sense::Maximize) => {
            let inner = pegs - components.iter().map(Component::rim).sum::<i64>();
            (
                pegs - share(inner, board.lattice().degree() as i64),
                "counting the pieces that must block another",
            )
        }
        (Measure::Dependents, Sense::Minimize) => depth(board),
        (Measure::Dependents, Sense::Maximize) => {
            let largest = components.iter().map(Component::size).max().unwrap_or(1);
            (largest - 1, "counting the pieces of the largest connected part")
        }
    }
}

fn depth(board: &Board) -> Bound {
    (board.depths().into_iter().max().unwrap_or(0).into(), "the distance from the deepest peg to the rim")
}

fn of_flowers(space: &Space<'_>, aim: Aim) -> Bound {
    let components = components(space.board);
    let total = |each: &dyn Fn(&Component) -> i64| components.iter().map(each).sum::<i64>();
    let most = |each: &dyn Fn(&Component) -> i64| components.iter().map(each).max().unwrap_or(0);
    let (independent, dependents) = (space.limits.independent, space.limits.dependents);
    let pegs = space.board.len() as i64;
    let (trees, pointers) = (
        "counting trees, each of which has an independent flower",
        "counting pointers, at most two of which block any flower",
    );
    match (aim.measure, aim.sense) {
        (Measure::Independent, Sense::Minimize) => {
            let chains =
                total(&|component| component.chains_needed(0).max(component.chains_needed(1)).max(1));
            let chains = (chains, "counting the ends of chains, along which types A and B alternate");
            tighter(aim, chains, (total(&|component| share(component.size(), dependents.high + 1)), trees))
        }

        (Measure::Independent, Sense::Maximize) => (pegs - total(&Component::blocked_at_least), pointers),
        (Measure::Dependents, Sense::Minimize) => {
            let crowd = most(&|component| share(component.size(), component.rim())) - 1;
            let crowd = (crowd, "sharing the flowers among the pegs of the rim");
            tighter(aim, tighter(aim, depth(space.board), crowd), (share(pegs, independent.high) - 1, trees))
        }
        (Measure::Dependents, Sense::Maximize) => {
            let connected =
                (most(&Component::size) - 1, "counting the flowers of the largest connected piece");
            // A third of a turn maps each tree to another, but for the centre's flower.
            let orbit = (0..space.board.len().min(2)).map(|peg| space.orbit(peg, Dir::LEFT).count()).max();
            let thirds =
                (share(pegs, if orbit == Some(3) { 3 } else { 1 }) - 1, "the three images of each tree");
            tighter(aim, tighter(aim, connected, thirds), (2 * (pegs - independent.low).max(0), pointers))
        }
    }
}

/// Why the space holds no layout, if counting shows that: the reason in words, and the proof's phrase.
pub(crate) fn contradiction(space: &Space<'_>) -> Option<(String, &'static str)> {
    let aims = [Aim::MIN_INDEPENDENT, Aim::MAX_INDEPENDENT, Aim::MIN_DEPENDENTS, Aim::MAX_DEPENDENTS];
    aims.into_iter().filter(|aim| space.restricts(aim.measure)).find_map(|aim| {
        let (span, (value, why)) = (space.limits.of(aim.measure), counted(space, aim));
        let (beyond, side) = match aim.sense {
            Sense::Minimize => (value > span.high, "least"),
            Sense::Maximize => (value < span.low, "most"),
        };
        let what = if aim.measure == Measure::Independent {
            format!("independent {}s", space.board.noun())
        } else {
            "dependents".into()
        };
        beyond.then(|| (format!("under the conditions, the number of {what} is at {side} {value}"), why))
    })
}

/// The largest part when `total` is split into at most `parts`, or the fewest parts of that size.
fn share(total: i64, parts: i64) -> i64 {
    (total + parts.max(1) - 1) / parts.max(1)
}
