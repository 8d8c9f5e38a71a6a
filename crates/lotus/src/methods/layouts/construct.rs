//! Good layouts in linear time, for the searches to start from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use trefoil_answer::Sense;

use super::shape::turned_places;
use super::space::{Aim, Measure, Space};
use crate::rules::{Dir, Layout};

/// Valid layouts that keep the pins and the wanted symmetry, and suit the aim. They ignore the limits.
/// For other pieces than flowers they keep only the pins. There are none only if no valid layout keeps those.
pub(crate) fn layouts<'a>(space: &'a Space<'a>, aim: Aim) -> impl Iterator<Item = Layout> + 'a {
    let variants = if aim == Aim::MAX_INDEPENDENT && space.board.is_lotus() { 6 } else { 1 };
    (0..variants).map_while(move |variant| match (aim.measure, aim.sense) {
        _ if !space.board.is_lotus() => space.board.complete(|peg, dir| space.allows(peg, dir), None),
        // Every other row is a spine, and the flowers of the rows between point at it.
        (Measure::Independent, Sense::Maximize) => {
            let places = turned_places(space.board, variant / 2);
            grow(space, |offer| match offer.target {
                None => -1,
                Some(_) if offer.target_blocked => 0,
                Some(target) => 1 + (places[target].0 + variant as i64).rem_euclid(2),
            })
        }
        // The smallest tree grows first.
        (Measure::Dependents, Sense::Minimize) => grow(space, |offer| offer.tree_size),
        // The newest flower is built on, and a new tree is the last resort.
        _ => {
            let mut age = 0;
            grow(space, |offer| {
                age -= 1;
                if offer.target.is_some() { age } else { 0 }
            })
        }
    })
}

/// A way to join one more flower to the forest.
struct Offer {
    /// The flower that it would block.
    target: Option<usize>,
    target_blocked: bool,
    /// The flowers so far of the tree that it would join.
    tree_size: i64,
}

/// Grows a forest inwards from the rim, always by the cheapest offer. An offer is costed when it is made,
/// and again when its tree has grown or its target has been blocked.
fn grow(space: &Space<'_>, mut cost_of: impl FnMut(&Offer) -> i64) -> Option<Layout> {
    let board = space.board;
    let mut layout: Vec<Option<Dir>> = vec![None; board.len()];
    let (mut root, mut size) = (vec![0; board.len()], vec![0; board.len()]);
    let mut blocked = vec![false; board.len()];
    let mut offers = BinaryHeap::new();
    for peg in 0..board.len() {
        for dir in space.choices(peg).filter(|&dir| board.neighbour(peg, dir).is_none()) {
            offers.push(Reverse((
                cost_of(&Offer { target: None, target_blocked: false, tree_size: 0 }),
                peg,
                dir,
            )));
        }
    }
    while let Some(Reverse((cost, peg, dir))) = offers.pop() {
        if layout[peg].is_some() {
            continue;
        }
        let target = board.neighbour(peg, dir);
        let tree_size = target.map_or(0, |target| size[root[target]]);
        let target_blocked = target.is_some_and(|target| blocked[target]);
        let now = cost_of(&Offer { target, target_blocked, tree_size });
        if now > cost {
            offers.push(Reverse((now, peg, dir)));
            continue;
        }
        for (peg, dir) in space.orbit(peg, dir) {
            let target = board.neighbour(peg, dir);
            (layout[peg], root[peg]) = (Some(dir), target.map_or(peg, |target| root[target]));
            size[root[peg]] += 1;
            if let Some(target) = target {
                blocked[target] = true;
            }
            for target in target.into_iter().chain([peg]) {
                let offer = Offer {
                    target: Some(target),
                    target_blocked: blocked[target],
                    tree_size: size[root[peg]],
                };
                for (other, dir) in space.sources(target).filter(|&(other, _)| layout[other].is_none()) {
                    offers.push(Reverse((cost_of(&offer), other, dir)));
                }
            }
        }
    }
    layout.into_iter().collect()
}
