//! Layouts of up to 64 pegs as a few words, and moves on them.

use crate::rules::{Board, Dir, Layout};

/// The most pegs that a [`Packed`] holds.
pub const MAX_PEGS: usize = 64;

/// A word for each of `N` binary digits of the positions, with a bit for each peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed<const N: usize>([u64; N]);

/// One that holds any piece's positions.
pub type Wide = Packed<3>;

/// Whether two digits are enough for the positions on a board. Searches are then quicker.
pub fn is_narrow(board: &Board) -> bool {
    board.design().positions() <= 4
}

impl<const N: usize> std::hash::Hash for Packed<N> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const N: usize> Packed<N> {
    /// Every piece in its first position.
    pub const ZERO: Self = Self([0; N]);

    pub fn new(layout: &[Dir]) -> Self {
        layout.iter().enumerate().fold(Self::ZERO, |packed, (peg, &dir)| packed.with(peg, dir))
    }

    pub fn layout(self, pegs: usize) -> Layout {
        (0..pegs).map(|peg| self.dir(peg)).collect()
    }

    #[inline]
    pub fn dir(self, peg: usize) -> Dir {
        Dir::new((0..N).fold(0, |index, digit| index | (self.0[digit] >> peg & 1) << digit) as usize)
    }

    #[inline]
    pub fn with(self, peg: usize, dir: Dir) -> Self {
        Self(std::array::from_fn(|digit| {
            self.0[digit] & !(1 << peg) | (dir.index() as u64 >> digit & 1) << peg
        }))
    }

    /// The pegs at which two layouts differ.
    #[inline]
    pub fn differences(self, other: Self) -> u64 {
        (0..N).fold(0, |pegs, digit| pegs | self.0[digit] ^ other.0[digit])
    }
}

/// The numbers of the set bits, from the lowest.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The positions, of so many, that a piece is not in.
#[inline]
pub fn others(positions: usize, dir: Dir) -> impl Iterator<Item = Dir> + Clone {
    (0..positions - 1).map(move |index| Dir::new(index + usize::from(index >= dir.index())))
}

/// A board's edges as bit masks.
pub struct Wiring {
    pub positions: usize,
    /// For each peg and position, the pegs that it blocks.
    targets: Vec<[u64; 8]>,
    /// The pegs whose pieces are not held.
    loose: u64,
    /// In Lotus, for each direction, the pegs that have a neighbour there.
    joined: Option<[u64; 3]>,
}

impl Wiring {
    /// The board has at most [`MAX_PEGS`] pegs.
    pub fn new(board: &Board) -> Self {
        let set = |pegs: &mut dyn Iterator<Item = usize>| pegs.fold(0, |set, peg| set | 1u64 << peg);
        let those = |test: &dyn Fn(usize) -> bool| set(&mut (0..board.len()).filter(|&peg| test(peg)));
        let mut targets = vec![[0; 8]; board.len()];
        for (peg, targets) in targets.iter_mut().enumerate() {
            board.positions().for_each(|dir| targets[dir.index()] = set(&mut board.targets(peg, dir)));
        }
        let joined = || Dir::ALL.map(|dir| those(&|peg| board.neighbour(peg, dir).is_some()));
        Self {
            positions: board.design().positions(),
            targets,
            loose: those(&|peg| board.held(peg).is_none()),
            joined: board.is_lotus().then(joined),
        }
    }

    /// The pegs that a piece blocks in a position.
    #[inline]
    pub fn targets(&self, peg: usize, dir: Dir) -> u64 {
        self.targets[peg][dir.index() % 8]
    }

    /// The pieces that can turn.
    #[inline]
    pub fn free<const N: usize>(&self, layout: Packed<N>) -> u64 {
        let blocked = match self.joined {
            // Pegs are numbered in reading order, so a neighbour in the same row is one bit away.
            Some([to_left, to_right, across]) => {
                let (right, vertical) = (layout.0[0], layout.0[1]);
                let sideways = (!(right | vertical) & to_left) >> 1 | (right & to_right) << 1;
                bits(vertical & across)
                    .fold(sideways, |blocked, peg| blocked | self.targets(peg, Dir::VERTICAL))
            }
            None => {
                (0..self.targets.len()).fold(0, |blocked, peg| blocked | self.targets(peg, layout.dir(peg)))
            }
        };
        !blocked & self.loose
    }

    /// Every move, as its peg and the layout after it.
    #[inline]
    pub fn moves<const N: usize>(
        &self,
        layout: Packed<N>,
    ) -> impl Iterator<Item = (usize, Packed<N>)> + use<N> {
        let positions = self.positions;
        bits(self.free(layout)).flat_map(move |peg| {
            others(positions, layout.dir(peg)).map(move |dir| (peg, layout.with(peg, dir)))
        })
    }
}

/// Positions, of so many, as the digits of a number, the first the lowest. It must fit.
pub fn code(positions: usize, dirs: impl DoubleEndedIterator<Item = Dir>) -> u64 {
    dirs.rev().fold(0, |code, dir| code * positions as u64 + dir.index() as u64)
}

/// The most pegs of a board whose layouts have no more codes than those of so many flowers.
pub fn pegs_like(board: &Board, flowers: usize) -> usize {
    (3u64.pow(flowers as u32).ilog(board.design().positions().max(3) as u64) as usize).max(1)
}
