//! A board: where its pegs are, which are neighbours, and which pieces are held still.

use std::collections::BTreeSet;

use trefoil_answer::InvalidInstance;

use super::design::Design;
use super::lattice::{Dir, Lattice, PegKind};
use super::limits::{MAX_BOARD_CELLS, MAX_BRANCHING_PEGS, MAX_RADIUS};

const NONE: u32 = u32::MAX;

/// A set of pegs in a grid of rows and columns, numbered in reading order, with a piece on each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    design: Design,
    is_lotus: bool,
    rows: usize,
    cols: usize,
    /// The parity of `row + col` at pegs of type A.
    parity_of_a: usize,
    places: Vec<(u32, u32)>,
    peg_at: Vec<u32>,
    degree: usize,
    /// By peg and then by edge.
    neighbours: Vec<u32>,
    /// By peg: the position of a piece that can never turn. It is empty if there is none.
    held: Vec<Option<Dir>>,
}

impl Board {
    /// The radius of the classic boards, which have 25 pegs.
    pub const CLASSIC_RADIUS: u32 = 3;

    /// A disc of Lotus.
    pub fn disc(radius: u32) -> Result<Self, InvalidInstance> {
        Self::disc_of(Design::LOTUS, radius)
    }

    /// The pegs within `radius` of a peg of type A.
    pub fn disc_of(design: Design, radius: u32) -> Result<Self, InvalidInstance> {
        if radius > MAX_RADIUS {
            return Err(InvalidInstance::new(format!(
                "the radius can be at most {MAX_RADIUS}, not {radius}"
            )));
        }
        let r = i64::from(radius);
        let kind = |x: i64, y: i64| design.lattice().in_disc(r, x, y);
        let ys: Vec<i64> = (-r..=r).rev().filter(|&y| (0..2).any(|x| kind(x, y).is_some())).collect();
        let reach = (0..=2 * r).rfind(|&x| ys.iter().any(|&y| kind(x, y).is_some())).unwrap_or(0);
        let grid: Vec<Vec<_>> = ys.iter().map(|&y| (-reach..=reach).map(|x| kind(x, y)).collect()).collect();
        Self::new(design, &grid)
    }

    /// The board of Lotus that a grid draws.
    pub fn from_grid(grid: &[Vec<Option<PegKind>>]) -> Result<Self, InvalidInstance> {
        Self::new(Design::LOTUS, grid)
    }

    /// The board drawn by a grid, with `None` where there is no peg. Short rows end in empty places.
    pub fn new(design: Design, grid: &[Vec<Option<PegKind>>]) -> Result<Self, InvalidInstance> {
        let (rows, cols) = (grid.len(), grid.iter().map(Vec::len).max().unwrap_or(0));
        if rows.saturating_mul(cols) > MAX_BOARD_CELLS {
            return Err(InvalidInstance::new(format!(
                "the grid is {rows} by {cols}; it can have at most {MAX_BOARD_CELLS} places"
            )));
        }
        let mut board = Self {
            design,
            is_lotus: design == Design::LOTUS,
            rows,
            cols,
            parity_of_a: 0,
            places: Vec::new(),
            peg_at: vec![NONE; rows * cols],
            degree: design.lattice().degree(),
            neighbours: Vec::new(),
            held: Vec::new(),
        };
        for (row, line) in grid.iter().enumerate() {
            for (col, kind) in line.iter().enumerate().filter_map(|(col, kind)| Some((col, (*kind)?))) {
                board.add_peg(row, col, kind).map_err(|cause| InvalidInstance::new(cause).in_row(row))?;
            }
        }
        if board.places.is_empty() {
            return Err(InvalidInstance::new("the board has no pegs"));
        } else if board.len() > MAX_BRANCHING_PEGS && !design.blocks_one() {
            return Err(InvalidInstance::new(format!(
                "the board has {} pegs; where a piece blocks several places, it can have at most {MAX_BRANCHING_PEGS}",
                board.len()
            )));
        }
        board.neighbours = (0..board.len()).flat_map(|peg| board.find_neighbours(peg)).collect();
        Ok(board)
    }

    fn add_peg(&mut self, row: usize, col: usize, kind: PegKind) -> Result<(), String> {
        let (peg, lattice) = (self.places.len(), self.lattice());
        if peg == 0 {
            self.parity_of_a =
                (row + col + usize::from(kind == PegKind::B && lattice == Lattice::Honeycomb)) % 2;
        }
        self.peg_at[row * self.cols + col] = peg as u32;
        self.places.push((row as u32, col as u32));
        if lattice == Lattice::Honeycomb && self.kind(peg) != kind {
            Err(format!(
                "types A and B alternate like a chessboard, so given the peg at {}, the one at {} must be of type {:?} \
                 (a {} at {} degrees)",
                self.describe(0),
                self.describe(peg),
                self.kind(peg),
                self.noun(),
                alternatives(self.positions().map(|dir| self.degrees(peg, dir)))
            ))
        } else if lattice.is_staggered() && (row + col) % 2 != self.parity_of_a {
            Err(format!(
                "the pegs of the {} lattice stand on one colour of a chessboard, so given the one at {}, there can be \
                 none at {}; write `.` between them",
                lattice.name(),
                self.describe(0),
                self.describe(peg)
            ))
        } else {
            Ok(())
        }
    }

    fn find_neighbours(&self, peg: usize) -> impl Iterator<Item = u32> {
        let (row, col) = self.place(peg);
        self.lattice().edges(self.kind(peg)).iter().map(move |&(_, [down, right])| {
            let other = self.peg_at(row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            other.map_or(NONE, |other| other as u32)
        })
    }

    /// The same board with these pieces held in these positions, and no others. They must block only each other.
    #[must_use]
    pub(crate) fn holding(self, mut held: Vec<Option<Dir>>) -> Self {
        if held.iter().all(Option::is_none) {
            held.clear();
        }
        Self { held, ..self }
    }

    /// The position of a piece that can never turn: it is locked, or a piece that can never turn blocks it.
    #[inline]
    pub fn held(&self, peg: usize) -> Option<Dir> {
        *self.held.get(peg)?
    }

    /// Whether any piece is held.
    pub fn holds_any(&self) -> bool {
        !self.held.is_empty()
    }

    /// The lattice and the piece.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// The lattice.
    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.design.lattice()
    }

    /// Whether the pieces are flowers on a honeycomb, which some methods need.
    #[inline]
    pub fn is_lotus(&self) -> bool {
        self.is_lotus
    }

    /// Whether the piece shows that every layout can reach every other. If not, that depends on the board.
    pub fn is_reconfigurable(&self) -> bool {
        self.is_lotus || self.design.ways().is_some()
    }

    /// What a piece is called.
    pub fn noun(&self) -> &'static str {
        self.design.noun()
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
        if (row + col) % 2 == self.parity_of_a || self.lattice() != Lattice::Honeycomb {
            PegKind::A
        } else {
            PegKind::B
        }
    }

    /// A piece's positions.
    #[inline]
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Dir> + Clone + use<> {
        Dir::first(self.design.positions())
    }

    /// The angle of the tip of a piece on `peg` that is in the position `dir`.
    pub fn degrees(&self, peg: usize, dir: Dir) -> u16 {
        self.design.tip(self.kind(peg), dir)
    }

    /// The peg that an edge leads to, or `None` off the board. A flower blocks the one that its position leads to.
    #[inline]
    pub fn neighbour(&self, peg: usize, edge: Dir) -> Option<usize> {
        known(self.neighbours[peg * self.degree + edge.index()])
    }

    /// The neighbouring pegs, each with the edge that leads to it.
    #[inline]
    pub fn neighbours(&self, peg: usize) -> impl Iterator<Item = (Dir, usize)> + Clone + '_ {
        let others = self.neighbours[peg * self.degree..][..self.degree].iter().enumerate();
        others.filter_map(|(edge, &other)| Some((Dir::new(edge), known(other)?)))
    }

    /// Whether the piece on a peg, in a position, blocks the place that an edge leads to.
    #[inline]
    pub fn blocks(&self, peg: usize, position: Dir, edge: Dir) -> bool {
        if self.is_lotus {
            position == edge
        } else {
            self.design.blocks(self.kind(peg), position) & edge.bit() != 0
        }
    }

    /// The pegs whose pieces the one on `peg` blocks in a position.
    #[inline]
    pub fn targets(&self, peg: usize, position: Dir) -> impl Iterator<Item = usize> + Clone + '_ {
        self.neighbours(peg)
            .filter(move |&(edge, _)| self.blocks(peg, position, edge))
            .map(|(_, other)| other)
    }

    /// Whether a position blocks no piece.
    #[inline]
    pub fn is_outwards(&self, peg: usize, position: Dir) -> bool {
        self.targets(peg, position).next().is_none()
    }

    /// Whether a peg's piece can stand so that it blocks none.
    pub fn is_on_rim(&self, peg: usize) -> bool {
        if self.is_lotus {
            self.neighbours(peg).count() < self.degree
        } else {
            self.positions().any(|position| self.is_outwards(peg, position))
        }
    }

    /// A peg's exact position, right and up, in the lattice's [units](Lattice::units).
    pub fn lattice_point(&self, peg: usize) -> (i64, i64) {
        let (row, col) = self.place(peg);
        let height = if self.lattice() == Lattice::Honeycomb { 3 } else { 1 };
        (col as i64, -height * row as i64 - i64::from(self.kind(peg) == PegKind::B))
    }

    /// The same in edges.
    pub fn point(&self, peg: usize) -> (f64, f64) {
        let ((x, y), [width, height]) = (self.lattice_point(peg), self.lattice().units());
        (x as f64 * width, y as f64 * height)
    }

    /// Each peg's distance from the nearest that is on the rim.
    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![NONE; self.len()];
        let mut queue: Vec<usize> = (0..self.len()).filter(|&peg| self.is_on_rim(peg)).collect();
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

    /// A peg as files name it: `row 2, column 5`.
    pub fn describe(&self, peg: usize) -> String {
        let (row, col) = self.place(peg);
        format!("row {}, column {}", row + 1, col + 1)
    }

    /// A peg's piece likewise: `the flower at row 2, column 5`.
    pub fn describe_piece(&self, peg: usize) -> String {
        format!("the {} at {}", self.noun(), self.describe(peg))
    }
}

/// A peg as pictures and instructions name it: A to Z in reading order, then AA, AB and so on.
pub fn label(peg: usize) -> String {
    let places = std::iter::successors(Some(peg), |rest| (rest / 26).checked_sub(1));
    let letters = Vec::from_iter(places.map(|place| char::from(b'A' + (place % 26) as u8)));
    letters.into_iter().rev().collect()
}

/// `0, 120 or 240`.
pub(crate) fn alternatives(angles: impl Iterator<Item = u16>) -> String {
    let mut angles = Vec::from_iter(BTreeSet::from_iter(angles).iter().map(u16::to_string));
    let last = angles.pop().unwrap_or_default();
    format!("{} or {last}", angles.join(", "))
}

#[inline]
fn known(peg: u32) -> Option<usize> {
    (peg != NONE).then_some(peg as usize)
}
