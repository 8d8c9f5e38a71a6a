//! Gaussian elimination that remembers which cells' equations each row is the sum of.

use trefoil_control::{Control, Stopped};
use trefoil_gf2::{Bits, Echelon};
use trefoil_proof::{Fact, Parity, Prover};

use crate::rules::Shape;

pub(super) struct Elimination<'a> {
    cells: &'a [Parity],
    /// A row has the moves, and then the cells.
    echelon: Echelon,
    moves: usize,
}

impl<'a> Elimination<'a> {
    pub fn new(shape: &Shape, cells: &'a [Parity], control: &Control) -> Result<Self, Stopped> {
        let (moves, width) = (shape.moves(), shape.moves() + cells.len());
        let mut rows = Vec::from_iter((0..cells.len()).map(|cell| Bits::from_ones(width, [moves + cell])));
        for index in 0..moves {
            shape.flipped_by(index).into_iter().for_each(|cell| rows[cell as usize].flip(index));
        }
        Ok(Self { cells, echelon: Echelon::new(rows, moves, control)?, moves })
    }

    /// The clauses of the XOR of some moves, whose sum is the same in every solution. They come as from
    /// [`Parity::clauses`], with the moves in order.
    pub fn clauses(&self, prover: &mut Prover<'_>, moves: &[usize]) -> Vec<(u32, Fact)> {
        let Echelon { rows, pivots } = &self.echelon;
        let mut row = Bits::zeros(self.moves + self.cells.len());
        moves
            .iter()
            .filter_map(|index| pivots.binary_search(index).ok())
            .for_each(|at| row.add_at(0, &rows[at]));
        let cells =
            Vec::from_iter(row.ones().filter_map(|column| self.cells.get(column.checked_sub(self.moves)?)));
        let Some((first, others)) = cells.split_first() else { return Vec::new() };
        let sum = prover.add_parities(first, others.iter().copied());
        let clauses = sum.clauses().map(|(set, lits)| (set, prover.parity_clause(&sum, &lits))).collect();
        sum.0.into_iter().for_each(|half| prover.forget(half));
        clauses
    }
}
