//! The variables that say how each piece stands.

use trefoil_model::{Assignment, Lit};
use trefoil_proof::{Fact, Statement, unit};

use crate::encodings::layout::position;
use crate::rules::{Board, Dir, Layout};

/// A peg in a variable's name: its row and column.
pub(super) fn suffix(board: &Board, peg: usize) -> String {
    let (row, col) = board.place(peg);
    format!("{}_{}", row + 1, col + 1)
}

/// A peg in a comment.
pub(super) fn place(board: &Board, peg: usize) -> String {
    let (row, col) = board.place(peg);
    format!("[{}, {}]", row + 1, col + 1)
}

/// Adds the board to the legend: what each position of each piece blocks.
pub(super) fn explain_board(statement: &mut Statement, board: &Board) {
    statement.explain(
        "The board",
        "each peg's [row, column] from the top left, and the pegs that its piece blocks at each angle.",
    );
    for peg in 0..board.len() {
        let blocked = |dir| {
            let targets = Vec::from_iter(board.targets(peg, dir).map(|target| place(board, target)));
            format!(
                "at {}, {}",
                board.degrees(peg, dir),
                if targets.is_empty() { "none".into() } else { targets.join(" ") }
            )
        };
        statement.explain(
            format_args!("  {}", place(board, peg)),
            Vec::from_iter(board.positions().map(blocked)).join("; "),
        );
    }
}

/// One layout.
pub(super) struct Positions<'a> {
    pub board: &'a Board,
    /// By peg and position.
    pub lits: Vec<Vec<Lit>>,
    /// By peg: it has at least one position, and at most one.
    pub one_each: Vec<[Fact; 2]>,
}

impl<'a> Positions<'a> {
    /// Variables whose names begin with `prefix`, and that are true as in `layout`.
    pub fn new(statement: &mut Statement, board: &'a Board, prefix: &str, layout: Option<&[Dir]>) -> Self {
        let of_peg = |peg| {
            let (place, stands) = (suffix(board, peg), layout.map(|layout| layout[peg]));
            let var = |dir| {
                statement
                    .var(format_args!("{prefix}_{place}_{}", board.degrees(peg, dir)), stands == Some(dir))
            };
            Vec::from_iter(board.positions().map(var))
        };
        let lits = Vec::from_iter((0..board.len()).map(of_peg));
        let one_each = lits.iter().map(|own| statement.exactly(unit(own.iter().copied()), 1)).collect();
        Self { board, lits, one_each }
    }

    pub fn lit(&self, peg: usize, dir: Dir) -> Lit {
        self.lits[peg][dir.index()]
    }

    /// The positions in which the piece on `peg` blocks that on `target`.
    pub fn blocking(&self, peg: usize, target: usize) -> impl Iterator<Item = Lit> + '_ {
        let blocks = move |&dir: &Dir| self.board.targets(peg, dir).any(|other| other == target);
        self.board.positions().filter(blocks).map(move |dir| self.lit(peg, dir))
    }

    /// The positions of other pieces that block the one on a peg.
    pub fn incoming(&self, peg: usize) -> impl Iterator<Item = Lit> + '_ {
        self.board.neighbours(peg).flat_map(move |(_, other)| self.blocking(other, peg))
    }

    /// The layout of an assignment.
    pub fn layout(&self, assignment: &Assignment) -> Layout {
        self.lits.iter().map(|lits| position(lits, assignment).unwrap_or(Dir::new(0))).collect()
    }
}
