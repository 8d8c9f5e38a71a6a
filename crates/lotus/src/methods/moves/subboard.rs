//! Some pegs of a board, as a board of their own.

use trefoil_answer::InvalidInstance;

use crate::rules::{Board, Turn};

/// Some pegs of a board. Pointing at any other peg counts as pointing off this part.
pub struct Subboard {
    pub board: Board,
    /// For each peg of the part, its number on the whole board.
    pub pegs: Vec<usize>,
}

impl Subboard {
    /// Fails only if there are no pegs.
    pub fn new(whole: &Board, mut pegs: Vec<usize>) -> Result<Self, InvalidInstance> {
        pegs.sort_unstable();
        let top = pegs.first().map_or(0, |&peg| whole.place(peg).0);
        let left = pegs.iter().map(|&peg| whole.place(peg).1).min().unwrap_or(0);
        let mut grid = Vec::new();
        for &peg in &pegs {
            let (row, col) = whole.place(peg);
            grid.resize(row - top + 1, Vec::new());
            grid[row - top].resize(col - left, None);
            grid[row - top].push(Some(whole.kind(peg)));
        }
        let held = pegs.iter().map(|&peg| whole.held(peg)).collect();
        Ok(Self { board: Board::new(*whole.design(), &grid)?.holding(held), pegs })
    }

    /// The part's share of a layout of the whole board.
    pub fn share<T: Copy>(&self, layout: &[T]) -> Vec<T> {
        self.pegs.iter().map(|&peg| layout[peg]).collect()
    }

    /// A move on the part, as a move on the whole board.
    pub fn lift(&self, turn: Turn) -> Turn {
        Turn { peg: self.pegs[turn.peg], ..turn }
    }
}

/// How many directions [`along`] tells apart.
pub const BEARINGS: usize = 12;

/// Sorts pegs along one of twelve directions, 30 degrees apart, and across it where they tie.
pub fn along(board: &Board, pegs: &mut [usize], bearing: usize) {
    // Each direction as weights on a lattice point, in the honeycomb's units. On other lattices the angles are uneven.
    const WEIGHTS: [(i64, i64); 6] = [(1, 0), (3, 1), (1, 1), (0, 1), (-1, 1), (-3, 1)];
    let height = |peg: usize, bearing: usize| {
        let ((x, y), (a, b)) = (board.lattice_point(peg), WEIGHTS[bearing % 6]);
        if bearing % BEARINGS < 6 { a * x + b * y } else { -a * x - b * y }
    };
    pegs.sort_unstable_by_key(|&peg| (height(peg, bearing), height(peg, bearing + 3)));
}

/// Cuts a board into as few compact regions of at most `size` pegs as will do, first across `bearing`.
pub fn regions(board: &Board, size: usize, bearing: usize) -> Vec<Vec<usize>> {
    let mut waiting = vec![((0..board.len()).collect::<Vec<_>>(), bearing)];
    let mut regions = Vec::new();
    while let Some((mut pegs, bearing)) = waiting.pop() {
        let count = pegs.len().div_ceil(size);
        if count == 1 {
            pegs.sort_unstable();
            regions.push(pegs);
        } else {
            along(board, &mut pegs, bearing);
            let rest = pegs.split_off(pegs.len() * (count / 2) / count);
            waiting.extend([(pegs, bearing + 3), (rest, bearing + 3)]);
        }
    }
    regions
}

/// The connected pieces of the pegs that `keep` marks.
pub fn pieces(board: &Board, mut keep: Vec<bool>) -> Vec<Vec<usize>> {
    let mut pieces = Vec::new();
    for first in 0..board.len() {
        let (mut piece, mut waiting) = (Vec::new(), vec![first]);
        while let Some(peg) = waiting.pop() {
            if std::mem::take(&mut keep[peg]) {
                piece.push(peg);
                waiting.extend(board.neighbours(peg).map(|(_, other)| other));
            }
        }
        if !piece.is_empty() {
            pieces.push(piece);
        }
    }
    pieces
}
