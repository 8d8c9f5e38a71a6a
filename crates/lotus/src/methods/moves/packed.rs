//! Layouts of up to 64 pegs as two words, and moves on them.

use trefoil_control::{Control, Stopped};

use crate::rules::{Board, Dir, Layout};

/// The most pegs that a [`Packed`] holds.
pub const MAX_PEGS: usize = 64;

/// The flowers that point left, and those that point right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Packed {
    left: u64,
    right: u64,
}

impl Packed {
    pub fn new(layout: &[Dir]) -> Self {
        layout.iter().enumerate().fold(Self::default(), |packed, (peg, &dir)| packed.with(peg, dir))
    }

    pub fn layout(self, pegs: usize) -> Layout {
        (0..pegs).map(|peg| self.dir(peg)).collect()
    }

    #[inline]
    pub fn dir(self, peg: usize) -> Dir {
        [Dir::Vertical, Dir::Left, Dir::Right, Dir::Right]
            [(self.left >> peg & 1 | (self.right >> peg & 1) << 1) as usize]
    }

    #[inline]
    pub fn with(self, peg: usize, dir: Dir) -> Self {
        let set = |word: u64, on: bool| word & !(1 << peg) | u64::from(on) << peg;
        Self { left: set(self.left, dir == Dir::Left), right: set(self.right, dir == Dir::Right) }
    }

    /// The pegs at which two layouts differ.
    #[inline]
    pub fn differences(self, other: Self) -> u64 {
        (self.left ^ other.left) | (self.right ^ other.right)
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

/// The two directions in which a flower does not point.
#[inline]
pub fn others(dir: Dir) -> [Dir; 2] {
    [[Dir::Right, Dir::Vertical], [Dir::Left, Dir::Vertical], [Dir::Left, Dir::Right]][dir as usize]
}

/// A board's edges as bit masks.
pub struct Wiring {
    /// For each peg and direction, the bit of the peg there, or 0 off the board.
    targets: Vec<[u64; 3]>,
    /// For each direction, the pegs that have a neighbour there.
    joined: [u64; 3],
}

impl Wiring {
    /// The board has at most [`MAX_PEGS`] pegs.
    pub fn new(board: &Board) -> Self {
        let bit = |peg: Option<usize>| peg.map_or(0, |peg| 1u64 << peg);
        let pegs = 0..board.len();
        Self {
            targets: pegs.clone().map(|peg| Dir::ALL.map(|dir| bit(board.neighbour(peg, dir)))).collect(),
            joined: Dir::ALL
                .map(|dir| pegs.clone().map(|peg| bit(board.neighbour(peg, dir).and(Some(peg)))).sum()),
        }
    }

    /// The bit of the peg that `dir` leads to, or 0 off the board.
    #[inline]
    pub fn target(&self, peg: usize, dir: Dir) -> u64 {
        self.targets[peg][dir as usize]
    }

    /// The independent flowers.
    #[inline]
    pub fn free(&self, layout: Packed) -> u64 {
        // Pegs are numbered in reading order, so a neighbour in the same row is one bit away.
        let sideways = (layout.left & self.joined[0]) >> 1 | (layout.right & self.joined[1]) << 1;
        let blocked = bits(!(layout.left | layout.right) & self.joined[2])
            .fold(sideways, |blocked, peg| blocked | self.target(peg, Dir::Vertical));
        !blocked & u64::MAX >> (MAX_PEGS - self.targets.len())
    }

    /// Every move, as its peg and the layout after it.
    #[inline]
    pub fn moves(&self, layout: Packed) -> impl Iterator<Item = (usize, Packed)> + use<> {
        bits(self.free(layout))
            .flat_map(move |peg| others(layout.dir(peg)).map(|dir| (peg, layout.with(peg, dir))))
    }
}

/// A layout of at most 20 pegs as a number in base 3, with the first peg as the lowest digit.
pub fn ternary(dirs: impl DoubleEndedIterator<Item = Dir>) -> u32 {
    dirs.rev().fold(0, |code, dir| code * 3 + dir as u32)
}

/// Every layout of a board of at most 20 pegs, found breadth first from one of them.
pub struct Census {
    /// The distances, by [`ternary`] code. They stop growing at 254; an invalid layout has 255.
    pub distances: Vec<u8>,
    /// The layouts and their codes, nearest first.
    pub layouts: Vec<(Packed, u32)>,
}

impl Census {
    pub fn new(board: &Board, source: &[Dir], control: &Control) -> Result<Self, Stopped> {
        let wiring = Wiring::new(board);
        let powers: Vec<u32> = (0..=board.len() as u32).map(|peg| 3u32.pow(peg)).collect();
        let mut distances = vec![u8::MAX; powers[board.len()] as usize];
        let mut layouts = vec![(Packed::new(source), ternary(source.iter().copied()))];
        distances[layouts[0].1 as usize] = 0;
        let mut next = 0;
        while let Some(&(layout, code)) = layouts.get(next) {
            control.check_every(next)?;
            next += 1;
            let distance = (distances[code as usize] + 1).min(u8::MAX - 1);
            for peg in bits(wiring.free(layout)) {
                let base = code - layout.dir(peg) as u32 * powers[peg];
                for dir in others(layout.dir(peg)) {
                    let code = base + dir as u32 * powers[peg];
                    if distances[code as usize] == u8::MAX {
                        distances[code as usize] = distance;
                        layouts.push((layout.with(peg, dir), code));
                    }
                }
            }
        }
        Ok(Self { distances, layouts })
    }
}
