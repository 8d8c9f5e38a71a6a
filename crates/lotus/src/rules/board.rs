//! The honeycomb: where the pegs are and which are neighbours.

use trefoil_answer::InvalidInstance;

use super::limits::{MAX_BOARD_CELLS, MAX_RADIUS};

/// Which of its three neighbouring places a flower points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Dir {
    /// The column before.
    Left,
    /// The column after.
    Right,
    /// The row above for type A, below for type B.
    Vertical,
}

impl Dir {
    /// The three directions; `dir as usize` is the index here.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Vertical];

    /// The direction in which the neighbour points back.
    pub fn back(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Vertical => Self::Vertical,
        }
    }
}

/// The two kinds of corner of a honeycomb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegKind {
    /// Points at 0, 120 or 240 degrees.
    A,
    /// Points at 60, 180 or 300 degrees.
    B,
}

impl PegKind {
    /// Degrees counter-clockwise from straight up.
    pub fn degrees(self, dir: Dir) -> u16 {
        match self {
            Self::A => [120, 240, 0][dir as usize],
            Self::B => [60, 300, 180][dir as usize],
        }
    }

    /// The kind of peg and the direction that an angle implies, if a flower can stand at it.
    pub fn from_degrees(degrees: u16) -> Option<(Self, Dir)> {
        [Self::A, Self::B]
            .into_iter()
            .flat_map(|kind| Dir::ALL.map(|dir| (kind, dir)))
            .find(|&(kind, dir)| kind.degrees(dir) == degrees)
    }
}

const NONE: u32 = u32::MAX;

/// A set of pegs in a grid of rows and columns, numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    cols: usize,
    /// The parity of `row + col` at pegs of type A.
    parity_of_a: usize,
    places: Vec<(u32, u32)>,
    peg_at: Vec<u32>,
    neighbours: Vec<[u32; 3]>,
}

impl Board {
    /// The radius of the classic board of 25 pegs.
    pub const CLASSIC_RADIUS: u32 = 3;

    /// The pegs within `radius` edge lengths of a peg of type A.
    pub fn disc(radius: u32) -> Result<Self, InvalidInstance> {
        if radius > MAX_RADIUS {
            return Err(InvalidInstance::new(format!(
                "the radius can be at most {MAX_RADIUS}, not {radius}"
            )));
        }
        let r = i64::from(radius);
        let kind = |x: i64, y: i64| {
            let m = (x + y).rem_euclid(2);
            (3 * x * x + (3 * y - m).pow(2) <= 4 * r * r).then_some(if m == 0 {
                PegKind::A
            } else {
                PegKind::B
            })
        };
        let ys: Vec<i64> = (-r..=r).rev().filter(|&y| (0..2).any(|x| kind(x, y).is_some())).collect();
        let reach = (0..=2 * r).rfind(|&x| ys.iter().any(|&y| kind(x, y).is_some())).unwrap_or(0);
        let grid: Vec<Vec<_>> = ys.iter().map(|&y| (-reach..=reach).map(|x| kind(x, y)).collect()).collect();
        Self::from_grid(&grid)
    }

    /// The board drawn by a grid, with `None` where there is no peg. Short rows end in empty places.
    pub fn from_grid(grid: &[Vec<Option<PegKind>>]) -> Result<Self, InvalidInstance> {
        let (rows, cols) = (grid.len(), grid.iter().map(Vec::len).max().unwrap_or(0));
        if rows.saturating_mul(cols) > MAX_BOARD_CELLS {
            return Err(InvalidInstance::new(format!(
                "the grid is {rows} by {cols}; it can have at most {MAX_BOARD_CELLS} places"
            )));
        }
        let mut board = Self {
            rows,
            cols,
            parity_of_a: 0,
            places: Vec::new(),
            peg_at: vec![NONE; rows * cols],
            neighbours: Vec::new(),
        };
        for (row, line) in grid.iter().enumerate() {
            for (col, kind) in line.iter().enumerate().filter_map(|(col, kind)| Some((col, (*kind)?))) {
                let peg = board.places.len();
                if peg == 0 {
                    board.parity_of_a = (row + col + usize::from(kind == PegKind::B)) % 2;
                }
                board.peg_at[row * cols + col] = peg as u32;
                board.places.push((row as u32, col as u32));
                if board.kind(peg) != kind {
                    let [a, b, c] = Dir::ALL.map(|dir| board.degrees(peg, dir));
                    return Err(InvalidInstance::new(format!(
                        "types A and B alternate like a chessboard, so given the peg at {}, the one at {} must be of type {:?} \
                         (a flower at {a}, {b} or {c} degrees)",
                        board.describe(0),
                        board.describe(peg),
                        board.kind(peg)
                    ))
                    .in_row(row));
                }
            }
        }
        if board.places.is_empty() {
            return Err(InvalidInstance::new("the board has no pegs"));
        }
        board.neighbours =
            (0..board.len()).map(|peg| Dir::ALL.map(|dir| board.find_neighbour(peg, dir))).collect();
        Ok(board)
    }

    fn find_neighbour(&self, peg: usize, dir: Dir) -> u32 {
        let (row, col) = self.place(peg);
        let (row, col) = match (dir, self.kind(peg)) {
            (Dir::Left, _) => (row, col.wrapping_sub(1)),
            (Dir::Right, _) => (row, col + 1),
            (Dir::Vertical, PegKind::A) => (row.wrapping_sub(1), col),
            (Dir::Vertical, PegKind::B) => (row + 1, col),
        };
        self.peg_at(row, col).map_or(NONE, |peg| peg as u32)
    }

    /// The number of pegs, which is at least 1.
    #[expect(clippy::len_without_is_empty, reason = "a board is never empty")]
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The rows of the grid.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The columns of the grid.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// A peg's row and column.
    pub fn place(&self, peg: usize) -> (usize, usize) {
        (self.places[peg].0 as usize, self.places[peg].1 as usize)
    }

    /// The peg in a row and column, if there is one.
    pub fn peg_at(&self, row: usize, col: usize) -> Option<usize> {
        (row < self.rows && col < self.cols).then(|| self.peg_at[row * self.cols + col]).and_then(known)
    }

    /// A peg's type.
    pub fn kind(&self, peg: usize) -> PegKind {
        let (row, col) = self.place(peg);
        if (row + col) % 2 == self.parity_of_a { PegKind::A } else { PegKind::B }
    }

    /// The angle of a flower on `peg` that points in `dir`.
    pub fn degrees(&self, peg: usize, dir: Dir) -> u16 {
        self.kind(peg).degrees(dir)
    }

    /// The peg that `dir` leads to, or `None` off the board.
    #[inline]
    pub fn neighbour(&self, peg: usize, dir: Dir) -> Option<usize> {
        known(self.neighbours[peg][dir as usize])
    }

    /// The neighbouring pegs, each with the direction that leads to it.
    pub fn neighbours(&self, peg: usize) -> impl Iterator<Item = (Dir, usize)> + '_ {
        Dir::ALL.into_iter().filter_map(move |dir| Some((dir, self.neighbour(peg, dir)?)))
    }

    /// A peg's exact position, right and up, in units of √3/2 and 1/2 of an edge.
    pub fn lattice_point(&self, peg: usize) -> (i64, i64) {
        let (row, col) = self.place(peg);
        (col as i64, -3 * row as i64 - i64::from(self.kind(peg) == PegKind::B))
    }

    /// Each peg's distance from the nearest peg that can point off the board.
    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![NONE; self.len()];
        let mut queue: Vec<usize> = (0..self.len()).filter(|&peg| self.neighbours(peg).count() < 3).collect();
        queue.iter().for_each(|&peg| depths[peg] = 0);
        let mut next = 0;
        while let Some(&peg) = queue.get(next) {
            next += 1;
            for (_, other) in self.neighbours(peg) {
                if depths[other] == NONE {
                    depths[other] = depths[peg] + 1;
                    queue.push(other);
                }
            }
        }
        depths
    }

    /// A peg as people name it: `row 2, column 5`.
    pub fn describe(&self, peg: usize) -> String {
        let (row, col) = self.place(peg);
        format!("row {}, column {}", row + 1, col + 1)
    }
}

#[inline]
fn known(peg: u32) -> Option<usize> {
    (peg != NONE).then_some(peg as usize)
}
