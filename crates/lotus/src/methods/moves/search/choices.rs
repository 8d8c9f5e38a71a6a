//! The moves that a shortest plan has to consider.
//!
//! A flower is *home* when it, and every flower that its pointers lead to, stands as in the goal. Some
//! shortest plan keeps these three rules, as each can be imposed on a plan without lengthening it:
//!
//! 1. A flower that is home never turns again.
//! 2. A flower that can get home in one move does so at once.
//! 3. A flower that can point off the board or at a flower that is home, where it blocks nothing that will
//!    move, turns only there or home.

use crate::methods::moves::packed::{Packed, Wiring, bits, others};
use crate::rules::{Board, Dir, Turn};

/// A layout, with what is known of it.
#[derive(Clone, Copy)]
pub struct Position {
    pub layout: Packed,
    home: u64,
    /// The flowers that in the goal point off the board or at one that is home.
    due: u64,
}

/// The rules above, for one goal.
pub struct Choices {
    wiring: Wiring,
    goal: Packed,
    /// The flowers that point off the board in the goal.
    roots: u64,
    /// For each peg, the flowers that point at it in the goal.
    children: Vec<u64>,
}

impl Choices {
    pub fn new(board: &Board, goal: &[Dir]) -> Self {
        let pegs = 0..board.len();
        let roots = pegs.clone().filter(|&peg| board.neighbour(peg, goal[peg]).is_none());
        Self {
            wiring: Wiring::new(board),
            goal: Packed::new(goal),
            roots: roots.map(|peg| 1 << peg).sum(),
            children: pegs.map(|peg| board.blockers(goal, peg).map(|child| 1 << child).sum()).collect(),
        }
    }

    /// The position after the moves that rule 2 forces, each of which is passed to `record`.
    #[inline]
    pub fn enter(&self, layout: Packed, record: impl FnMut(Turn)) -> Position {
        self.force(Position { layout, home: 0, due: self.roots }, record)
    }

    /// The position after `turn` and the moves that it forces, each of which is passed to `record`.
    #[inline]
    pub fn play(&self, position: Position, turn: Turn, mut record: impl FnMut(Turn)) -> Position {
        record(turn);
        self.force(Position { layout: position.layout.with(turn.peg, turn.to), ..position }, record)
    }

    /// The moves that rules 1 and 3 leave.
    #[inline]
    pub fn open(&self, Position { layout, home, .. }: Position) -> impl Iterator<Item = Turn> + '_ {
        bits(self.wiring.free(layout) & !home).flat_map(move |peg| {
            let harmless = |dir| self.wiring.target(peg, dir) & !home == 0;
            let dirs = match others(layout.dir(peg)) {
                _ if harmless(layout.dir(peg)) => [None, None],
                [dir, _] if harmless(dir) => [Some(dir), None],
                [_, dir] if harmless(dir) => [Some(dir), None],
                both => both.map(Some),
            };
            dirs.into_iter().flatten().map(move |to| Turn { peg, to })
        })
    }

    #[inline]
    fn force(&self, mut position: Position, mut record: impl FnMut(Turn)) -> Position {
        loop {
            let (waiting, astray) = (position.due & !position.home, position.layout.differences(self.goal));
            let arriving = match waiting & !astray {
                0 => waiting & self.wiring.free(position.layout),
                in_place => in_place,
            };
            if arriving == 0 {
                return position;
            }
            position.home |= arriving;
            for peg in bits(arriving) {
                position.due |= self.children[peg];
                if astray >> peg & 1 == 1 {
                    record(Turn { peg, to: self.goal.dir(peg) });
                    position.layout = position.layout.with(peg, self.goal.dir(peg));
                }
            }
        }
    }
}
