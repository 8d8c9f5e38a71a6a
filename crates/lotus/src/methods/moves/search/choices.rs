//! The moves that a shortest plan has to consider.
//!
//! A piece is *home* when it stands as the goal asks, and every piece that it blocks is home. Some shortest plan keeps
//! these three rules, as each can be imposed on a plan without lengthening it:
//!
//! 1. A piece that is home never turns again.
//! 2. A piece that the goal names, and that can get home in one move, does so at once.
//! 3. A piece that has a position in which it blocks nothing that will move turns only there or home.

use crate::methods::moves::packed::{Packed, Wiring, bits, others};
use crate::rules::{Board, Dir, Turn};

/// A layout, with what is known of it.
#[derive(Clone, Copy)]
pub struct Position<const N: usize> {
    pub layout: Packed<N>,
    home: u64,
    /// The pieces that in the goal block only pieces that are home.
    due: u64,
}

/// The rules above, for one goal.
pub struct Choices<const N: usize> {
    wiring: Wiring,
    goal: Packed<N>,
    /// The pieces for which any position will do.
    open: u64,
    /// The pieces that block none in the goal.
    roots: u64,
    /// For each peg, the pieces that block it in the goal.
    children: Vec<u64>,
    blocks_one: bool,
}

impl<const N: usize> Choices<N> {
    pub fn new(board: &Board, goal: &[Option<Dir>]) -> Self {
        let mut choices = Self {
            wiring: Wiring::new(board),
            goal: Packed::ZERO,
            open: 0,
            roots: 0,
            children: vec![0; board.len()],
            blocks_one: board.design().blocks_one(),
        };
        for (peg, &wanted) in goal.iter().enumerate() {
            let Some(dir) = wanted else {
                choices.open |= 1 << peg;
                continue;
            };
            choices.goal = choices.goal.with(peg, dir);
            choices.roots |= u64::from(board.is_outwards(peg, dir)) << peg;
            board.targets(peg, dir).for_each(|target| choices.children[target] |= 1 << peg);
        }
        choices
    }

    /// The pieces that do not stand as the goal asks.
    #[inline]
    pub fn astray(&self, layout: Packed<N>) -> u64 {
        layout.differences(self.goal) & !self.open
    }

    /// A lower bound that pattern databases miss where the goal leaves pieces open, and 0 where it does not. A piece that
    /// is astray must turn, and so must its dependents: twice, if the goal wants them as they are.
    #[inline]
    pub fn least_moves(&self, layout: Packed<N>) -> u32 {
        if self.open == 0 {
            return 0;
        }
        let (astray, mut turning, mut before) = (self.astray(layout), self.astray(layout), 0);
        while std::mem::replace(&mut before, turning) != turning {
            for peg in 0..self.children.len() {
                turning |= u64::from(self.wiring.targets(peg, layout.dir(peg)) & turning != 0) << peg;
            }
        }
        turning.count_ones() + (turning & !astray & !self.open).count_ones()
    }

    /// The position after the moves that rule 2 forces, each of which is passed to `record`.
    #[inline]
    pub fn enter(&self, layout: Packed<N>, record: impl FnMut(Turn)) -> Position<N> {
        self.force(Position { layout, home: 0, due: self.roots }, record)
    }

    /// The position after `turn` and the moves that it forces, each of which is passed to `record`.
    #[inline]
    pub fn play(&self, position: Position<N>, turn: Turn, mut record: impl FnMut(Turn)) -> Position<N> {
        record(turn);
        self.force(Position { layout: position.layout.with(turn.peg, turn.to), ..position }, record)
    }

    /// Visits the moves that rules 1 and 3 leave.
    #[inline]
    pub fn each_move(&self, Position { layout, home, .. }: Position<N>, mut visit: impl FnMut(Turn)) {
        for peg in bits(self.wiring.free(layout) & !home) {
            let harmless = |&dir: &Dir| self.wiring.targets(peg, dir) & !home == 0;
            let dirs = others(self.wiring.positions, layout.dir(peg));
            match dirs.clone().find(harmless) {
                _ if harmless(&layout.dir(peg)) => {}
                Some(to) => visit(Turn { peg, to }),
                None => dirs.for_each(|to| visit(Turn { peg, to })),
            }
        }
    }

    #[inline]
    fn force(&self, mut position: Position<N>, mut record: impl FnMut(Turn)) -> Position<N> {
        loop {
            let (waiting, astray) = (position.due & !position.home, self.astray(position.layout));
            let resting = self.harmless(self.open & !position.home, position.layout, position.home);
            let arriving = match waiting & !astray | resting {
                0 => waiting & self.wiring.free(position.layout),
                in_place => in_place,
            };
            if arriving == 0 {
                return position;
            }
            position.home |= arriving;
            let mut children = 0;
            for peg in bits(arriving) {
                children |= self.children[peg];
                if astray >> peg & 1 == 1 {
                    record(Turn { peg, to: self.goal.dir(peg) });
                    position.layout = position.layout.with(peg, self.goal.dir(peg));
                }
            }
            position.due |=
                if self.blocks_one { children } else { self.harmless(children, self.goal, position.home) };
        }
    }

    /// Those of some pieces that in a layout block only pieces that are home.
    #[inline]
    fn harmless(&self, pieces: u64, layout: Packed<N>, home: u64) -> u64 {
        let is_harmless = |peg| self.wiring.targets(peg, layout.dir(peg)) & !home == 0;
        bits(pieces).fold(0, |set, peg| set | u64::from(is_harmless(peg)) << peg)
    }
}
