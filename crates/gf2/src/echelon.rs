//! Gauss-Jordan elimination by the method of the four Russians.

use trefoil_control::{Control, Stopped};

use crate::Bits;
use crate::bits::add;
use crate::isa::Isa;

/// Rows in reduced row echelon form.
///
/// The form is unique, so models built from it are the same however it is computed.
#[derive(Clone, Debug)]
pub struct Echelon {
    /// The rows with a pivot, in the order of `pivots`, and then those that are zero in the first columns.
    pub rows: Vec<Bits>,
    /// The pivot column of each leading row, increasing.
    pub pivots: Vec<usize>,
}

impl Echelon {
    /// Eliminates over the first `columns` columns. Later ones, such as a right-hand side, are carried along.
    pub fn new(mut rows: Vec<Bits>, columns: usize, control: &Control) -> Result<Self, Stopped> {
        // A stripe of pivots is cleared from every other row at once, by a table of all their sums.
        let stripe = (rows.len() / 4).clamp(2, 256).ilog2() as usize;
        let (mut pivots, mut sums, mut column) = (Vec::new(), Vec::new(), 0);
        while column < columns && pivots.len() < rows.len() {
            let rank = pivots.len();
            while column < columns && pivots.len() < rows.len().min(rank + stripe) {
                control.check()?;
                if find_pivot(&mut rows[rank..], &pivots[rank..], column) {
                    pivots.push(column);
                }
                column += 1;
            }
            Isa::best().run(
                #[inline(always)]
                || clear_stripe(&mut rows, rank, &pivots[rank..], &mut sums),
            );
            if rows.len() >= REPORTED_ROWS {
                control.report_stage("eliminating", column as u64, columns as u64);
            }
        }
        Ok(Self { rows, pivots })
    }

    /// The solution that is zero on every free unknown, if the equations whose right-hand side is column
    /// `unknowns` have any.
    pub fn solution(&self, unknowns: usize) -> Option<Bits> {
        let consistent = self.rows[self.pivots.len()..].iter().all(|row| !row.get(unknowns));
        consistent.then(|| Bits::from_ones(unknowns, self.pivots_with(unknowns)))
    }

    /// The pivots of the rows that hold `column`.
    pub(crate) fn pivots_with(&self, column: usize) -> impl Iterator<Item = usize> {
        self.rows.iter().zip(&self.pivots).filter(move |(row, _)| row.get(column)).map(|(_, &pivot)| pivot)
    }
}

/// Smaller systems are solved too soon for progress to matter.
const REPORTED_ROWS: usize = 4096;

/// `rows` starts with the reduced rows of the pivots `stripe`. Puts one for `column` after them, if there is one.
fn find_pivot(rows: &mut [Bits], stripe: &[usize], column: usize) -> bool {
    let (leading, rest) = rows.split_at_mut(stripe.len());
    let crossing: Vec<usize> =
        leading.iter().zip(stripe).filter(|(row, _)| row.get(column)).map(|(_, &pivot)| pivot).collect();
    let reduces_to_one =
        |row: &Bits| crossing.iter().fold(row.get(column), |bit, &pivot| bit ^ row.get(pivot));
    let Some(found) = rest.iter().position(reduces_to_one) else { return false };
    rest.swap(0, found);
    for (row, &pivot) in leading.iter().zip(stripe) {
        if rest[0].get(pivot) {
            rest[0] ^= row;
        }
    }
    leading.iter_mut().filter(|row| row.get(column)).for_each(|row| *row ^= &rest[0]);
    true
}

/// Clears the columns `stripe`, whose rows start at `rank`, from all other rows.
#[inline(always)]
fn clear_stripe(rows: &mut [Bits], rank: usize, stripe: &[usize], sums: &mut Vec<u64>) {
    let Some(skipped) = stripe.first().map(|column| column / 64) else { return };
    let width = rows[rank].words().len() - skipped;
    sums.clear();
    sums.resize(width, 0);
    for row in &rows[rank..rank + stripe.len()] {
        let half = sums.len();
        sums.extend_from_within(..);
        for sum in sums[half..].chunks_exact_mut(width) {
            add(sum, &row.words()[skipped..]);
        }
    }
    let (above, rest) = rows.split_at_mut(rank);
    for row in above.iter_mut().chain(&mut rest[stripe.len()..]) {
        let sum = stripe.iter().rev().fold(0, |sum, &pivot| sum << 1 | usize::from(row.get(pivot)));
        if sum != 0 {
            add(&mut row.words_mut()[skipped..], &sums[sum * width..][..width]);
        }
    }
}
