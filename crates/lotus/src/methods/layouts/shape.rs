//! A board's connected components, its hexagons, and the order in which to sweep it.

use crate::rules::{Board, Dir, PegKind};

/// A connected component of a board.
#[derive(Debug)]
pub(crate) struct Component {
    pub pegs: Vec<usize>,
    /// By type: the pegs whose flowers cannot point off the board.
    pub inner: [i64; 2],
    /// By type: how many more pegs the component has of that type than of the other.
    pub surplus: [i64; 2],
    /// By type: the neighbours that its pegs lack to have two each.
    pub loose_ends: [i64; 2],
}

impl Component {
    pub fn size(&self) -> i64 {
        self.pegs.len() as i64
    }

    /// The pegs whose flowers can point off the board.
    pub fn rim(&self) -> i64 {
        self.size() - self.inner[0] - self.inner[1]
    }

    /// The fewest blocked flowers: each inner one blocks one of the other type, at most two the same.
    pub fn blocked_at_least(&self) -> i64 {
        self.inner.iter().map(|inner| (inner + 1) / 2).sum()
    }

    /// By type: whether to count its independent flowers by the balance of the two types. That is the one for which
    /// it proves more, or both if neither proves anything.
    pub fn sides_to_balance(&self) -> [bool; 2] {
        let needed = [0, 1].map(|side| self.chains_needed(side));
        let better = usize::from(needed[1] > needed[0]);
        [0, 1].map(|side| side == better || needed[better] < 1)
    }

    /// The fewest chains of flowers that cover the component, given that types alternate along a chain: one for
    /// each surplus peg of type `side`, and one more for each chain end of the other type.
    pub fn chains_needed(&self, side: usize) -> i64 {
        self.surplus[side] + self.loose_ends[1 - side]
    }
}

/// 0 for a peg of type A, 1 for type B.
#[inline]
pub(crate) fn side(board: &Board, peg: usize) -> usize {
    usize::from(board.kind(peg) == PegKind::B)
}

/// The components, in the order of their first pegs.
pub(crate) fn components(board: &Board) -> Vec<Component> {
    let mut seen = vec![false; board.len()];
    let mut components = Vec::new();
    for first in 0..board.len() {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let mut component =
            Component { pegs: vec![first], inner: [0; 2], surplus: [0; 2], loose_ends: [0; 2] };
        let mut next = 0;
        while let Some(&peg) = component.pegs.get(next) {
            next += 1;
            let side = side(board, peg);
            component.inner[side] += i64::from(!board.is_on_rim(peg));
            component.surplus[side] += 1;
            component.surplus[1 - side] -= 1;
            component.loose_ends[side] += (2 - board.neighbours(peg).count() as i64).max(0);
            let others = board.neighbours(peg).map(|(_, other)| other);
            component.pegs.extend(others.filter(|&other| !std::mem::replace(&mut seen[other], true)));
        }
        components.push(component);
    }
    components
}

/// Each hexagon, as its pegs with the direction from each to the next.
pub(crate) fn hexagons(board: &Board) -> impl Iterator<Item = [(usize, Dir); 6]> + '_ {
    (0..board.len()).filter(|&peg| board.kind(peg) == PegKind::A).filter_map(|mut peg| {
        let mut ring =
            [Dir::RIGHT, Dir::RIGHT, Dir::VERTICAL, Dir::LEFT, Dir::LEFT, Dir::VERTICAL].map(|dir| (0, dir));
        for (at, dir) in &mut ring {
            (*at, peg) = (peg, board.neighbour(peg, *dir)?);
        }
        Some(ring)
    })
}

/// Each peg's row and its place along the row, with the board turned by `thirds` of a circle.
pub(crate) fn turned_places(board: &Board, thirds: usize) -> Vec<(i64, i64)> {
    // Turning about a place of type A keeps every peg's type, so rows are again zigzags.
    let (x0, y0) = board.lattice_point(0);
    let y0 = y0 - 2 * side(board, 0) as i64;
    let place = |peg| {
        let (x, y) = board.lattice_point(peg);
        let (x, y) = (0..2 * thirds).fold((x - x0, y - y0), |(x, y), _| ((x - y) / 2, (3 * x + y) / 2));
        ((-y).div_euclid(3), x)
    };
    (0..board.len()).map(place).collect()
}

/// An order of the pegs, component by component and row by row, that few edges cross at any one time.
#[derive(Debug)]
pub(crate) struct PegOrder {
    /// Each peg, with its place along its row.
    pub order: Vec<(usize, i64)>,
    /// Each peg's index in the order.
    pub rank: Vec<usize>,
}

impl PegOrder {
    pub fn new(board: &Board) -> Self {
        let turns = [0, 1, 2].map(|thirds| turned_places(board, thirds));
        let mut sweep = Self { order: Vec::with_capacity(board.len()), rank: vec![0; board.len()] };
        for component in components(board) {
            let orders = turns.iter().map(|places| {
                let mut pegs = component.pegs.clone();
                pegs.sort_unstable_by_key(|&peg| places[peg]);
                (crossings(board, &pegs, places), pegs, places)
            });
            if let Some((_, pegs, places)) = orders.min_by_key(|order| order.0) {
                for peg in pegs {
                    sweep.rank[peg] = sweep.order.len();
                    sweep.order.push((peg, places[peg].1));
                }
            }
        }
        sweep
    }
}

/// The most edges that cross the sweep at once, and their total over all steps.
fn crossings(board: &Board, pegs: &[usize], places: &[(i64, i64)]) -> (i64, i64) {
    let (mut open, mut most, mut total) = (0, 0, 0);
    for &peg in pegs {
        for (_, other) in board.neighbours(peg) {
            open += if places[other] > places[peg] { 1 } else { -1 };
        }
        (most, total) = (most.max(open), total + open);
    }
    (most, total)
}
