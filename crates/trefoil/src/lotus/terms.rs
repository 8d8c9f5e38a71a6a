//! Pieces, layouts and moves in rows, columns and degrees, and the way from and to the pegs that the rules number.

use trefoil_lotus::rules::{self, Board, Design, Dir, Pattern};

use crate::error::Error;
use crate::task::Task;

/// The angle of each piece's tip, in degrees counter-clockwise from straight up: row by row, with `None` for no peg.
pub type Layout = Vec<Vec<Option<u16>>>;

/// A move: the piece in a row and a column is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub col: usize,
    /// The angle of its tip afterwards.
    pub to: u16,
}

/// The measures of a layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Measures {
    /// The pieces that none blocks.
    pub independent: u32,
    /// The largest number of dependents.
    pub dependents: u32,
    /// Each piece's number of dependents: row by row, with `None` for no peg.
    pub grid: Vec<Vec<Option<u32>>>,
}

/// Where a [`Task::Transform`] must end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// This layout. Where it has `None` for a peg, any position will do.
    Layout(Layout),
    /// Lotus's layout of that name.
    Reverse,
    /// Lotus's layout of that name.
    Horizontal,
    /// The left-right image of the start.
    Mirror,
    /// Any layout that reaches the optimum of one of the four extremal tasks.
    Extremal(Task),
}

/// A symmetry that a layout can be asked to have, apart from the pieces on its axis or at its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The left-right reflection.
    Mirror,
    /// A third of a turn.
    ThreeFold,
}

/// Where the pegs stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// Neighbours at 0, 120 and 240 degrees, or for every other peg half a turn further.
    Honeycomb,
    /// Neighbours at 0, 90, 180 and 270.
    Square,
    /// Neighbours at 45, 135, 225 and 315.
    Diamond,
    /// Neighbours at 30, 90, 150, 210, 270 and 330.
    Triangular,
}

/// A kind of piece, and the lattice of its pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(pub(super) Design);

impl Piece {
    /// A flower, which blocks the one of three places that it points at.
    pub const LOTUS: Self = Self(Design::LOTUS);
    /// A fish scale, whose half disc blocks the two places behind its tip.
    pub const GINKGO: Self = Self(Design::GINKGO);

    /// A piece whose tip stands at one of 2 to 6 `positions`, and which blocks the places at the angles `blocks` from its tip.
    pub fn new(lattice: Lattice, positions: &[u16], blocks: &[u16]) -> Result<Self, Error> {
        let lattice = match lattice {
            Lattice::Honeycomb => rules::Lattice::Honeycomb,
            Lattice::Square => rules::Lattice::Square,
            Lattice::Diamond => rules::Lattice::Diamond,
            Lattice::Triangular => rules::Lattice::Triangular,
        };
        Ok(Self(Design::new(lattice, positions, blocks)?))
    }

    /// What it is called: `flower` or `piece`.
    pub fn noun(self) -> &'static str {
        self.0.noun()
    }

    /// Whether it blocks only one place, so that a layout is a forest.
    pub fn blocks_one(self) -> bool {
        self.0.blocks_one()
    }
}

fn grid<T>(board: &Board, of_peg: impl Fn(usize) -> T) -> Vec<Vec<Option<T>>> {
    let row = |row| (0..board.cols()).map(|col| board.peg_at(row, col).map(&of_peg)).collect();
    (0..board.rows()).map(row).collect()
}

pub(crate) fn layout(board: &Board, layout: &[Dir]) -> Layout {
    grid(board, |peg| board.degrees(peg, layout[peg]))
}

pub(crate) fn measures(board: &Board, measures: &rules::Measures) -> Measures {
    let rules::Measures { independent, dependents, ref each } = *measures;
    Measures { independent, dependents, grid: grid(board, |peg| each[peg]) }
}

pub(crate) fn turn(board: &Board, rules::Turn { peg, to }: rules::Turn) -> Turn {
    let (row, col) = board.place(peg);
    Turn { row, col, to: board.degrees(peg, to) }
}

pub(super) fn peg(board: &Board, row: usize, col: usize) -> Result<usize, Error> {
    board
        .peg_at(row, col)
        .ok_or_else(|| Error::input(format!("there is no peg at the indices ({row}, {col})")))
}

/// A turn by its peg and its position.
pub(super) fn placed(board: &Board, Turn { row, col, to }: Turn) -> Result<rules::Turn, Error> {
    let peg = peg(board, row, col)?;
    let position = board.design().position_at(board.kind(peg), to % 360).ok_or_else(|| {
        let angles = Vec::from_iter(board.positions().map(|dir| board.degrees(peg, dir)));
        Error::input(format!("{} can stand at {angles:?}, but not at {to}", board.describe_piece(peg)))
    })?;
    Ok(rules::Turn { peg, to: position })
}

/// What a grid says of each peg.
pub(super) fn pattern(board: &Board, layout: &Layout) -> Result<Pattern, Error> {
    let mut pattern = vec![None; board.len()];
    for (row, line) in layout.iter().enumerate() {
        for (col, to) in line.iter().enumerate().filter_map(|(col, to)| Some((col, (*to)?))) {
            let turn = placed(board, Turn { row, col, to })?;
            pattern[turn.peg] = Some(turn.to);
        }
    }
    Ok(pattern)
}
