//! The number of valid layouts of Lotus, by the matrix-tree theorem: the determinant of 3I less the adjacency matrix.
//!
//! No two pegs of one type are neighbours, so the commoner type is eliminated in closed form. What is left
//! is a banded matrix of half the size. Its determinant is taken modulo many primes, and put together by the
//! Chinese remainder theorem.

use num_bigint::BigUint;
use trefoil_control::{Control, Stopped, ensure_memory, parallel_map};
use trefoil_engine::SolveError;

use super::shape::{PegOrder, side};
use crate::rules::Board;

const PRIME_BITS: u32 = 58;
/// So many products of residues fit in 128 bits.
const MAX_BAND: usize = 1 << (128 - 2 * PRIME_BITS);
/// The most multiplications that are attempted: about an hour on one core.
const MAX_WORK: f64 = 8e12;

/// The number of valid layouts of a board with no piece held.
///
/// Refuses a board that would take hours, such as a disc of radius 300.
pub(super) fn count(board: &Board, control: &Control) -> Result<BigUint, SolveError> {
    let matrix = BandMatrix::new(board);
    let (bits, each) = (matrix.bits(), matrix.work());
    let needed = (bits / f64::from(PRIME_BITS - 1)).ceil() as usize;
    if each * needed as f64 > MAX_WORK {
        return Err(SolveError::Refused(format!(
            "counting the layouts of {} pegs exactly would take about {:.0e} multiplications, and the limit \
             is {MAX_WORK:.0e}; the count is at most 3^{}",
            board.len(),
            each * needed as f64,
            board.len()
        )));
    }
    let threads = if each > 1e5 { control.threads() } else { 1 };
    ensure_memory("counting the layouts", threads as u128 * matrix.bytes())?;
    let (mut value, mut modulus) = (BigUint::ZERO, BigUint::from(1u8));
    let (mut primes, mut done) = (primes(), 0);
    while done < needed {
        let batch: Vec<u64> = primes.by_ref().take(threads.min(needed - done)).collect();
        let residues =
            parallel_map(batch.iter(), threads, control, |&prime| matrix.determinant(Field(prime), control))?;
        for (prime, residue) in batch.iter().zip(residues) {
            let Some(residue) = residue? else { continue };
            let field = Field(*prime);
            let missing = field.sub(residue, field.of(&value));
            value += &modulus * field.mul(missing, field.inverse(field.of(&modulus)));
            modulus *= *prime;
            done += 1;
        }
        control.report_stage("counting layouts", done as u64, needed as u64);
    }
    Ok(value * BigUint::from(3u8).pow(matrix.surplus))
}

/// Whether a number agrees with the count modulo a prime that [`count`] does not use.
pub(crate) fn agrees_modulo_a_prime(board: &Board, claimed: &BigUint, control: &Control) -> Option<bool> {
    const PRIME: u64 = (1 << 57) - 13;
    let (matrix, field) = (BandMatrix::new(board), Field(PRIME));
    ensure_memory("checking the count", matrix.bytes()).ok().filter(|()| matrix.work() < 1e10)?;
    let determinant = matrix.determinant(field, control).ok()??;
    Some(field.of(claimed) == field.mul(determinant, field.pow(3, matrix.surplus.into())))
}

/// The primes of `PRIME_BITS` bits, from the top.
fn primes() -> impl Iterator<Item = u64> {
    (0..1 << PRIME_BITS).rev().filter(|&number| primal_check::miller_rabin(number))
}

/// 9I less the number of common neighbours, over the pegs of the rarer type. It is symmetric.
struct BandMatrix {
    rows: Vec<Row>,
    /// How many more pegs the commoner type has.
    surplus: u32,
}

struct Row {
    diagonal: u64,
    /// The earlier columns that hold -1.
    columns: Vec<usize>,
    /// The first column of the row's band.
    first: usize,
}

impl BandMatrix {
    fn new(board: &Board) -> Self {
        let of_b = (0..board.len()).filter(|&peg| side(board, peg) == 1).count();
        let rarer = usize::from(2 * of_b < board.len());
        let order = PegOrder::new(board).order.into_iter().map(|(peg, _)| peg);
        let mut index = vec![usize::MAX; board.len()];
        let mut rows = Vec::new();
        for peg in order.filter(|&peg| side(board, peg) == rarer) {
            let beyond = board.neighbours(peg).flat_map(|(_, between)| board.neighbours(between));
            let columns: Vec<_> =
                beyond.map(|(_, other)| index[other]).filter(|&at| at != usize::MAX).collect();
            index[peg] = rows.len();
            let first = columns.iter().copied().min().unwrap_or(rows.len());
            rows.push(Row { diagonal: 9 - board.neighbours(peg).count() as u64, columns, first });
        }
        Self { surplus: (board.len() - 2 * rows.len()) as u32, rows }
    }

    /// More bits than the determinant has: it is at most the product of the diagonal (Hadamard).
    fn bits(&self) -> f64 {
        self.rows.iter().map(|row| (row.diagonal as f64).log2()).sum::<f64>() + 1.0
    }

    fn bands(&self) -> impl Iterator<Item = usize> + '_ {
        self.rows.iter().enumerate().map(|(at, row)| at - row.first)
    }

    /// The multiplications for one prime.
    fn work(&self) -> f64 {
        self.bands().map(|band| (band * band / 2 + 100) as f64).sum()
    }

    fn bytes(&self) -> u128 {
        8 * (self.bands().max().unwrap_or(0) as u128 + 1).pow(2)
    }

    /// The determinant by LDLᵀ factoring, or `None` for the rare prime that divides a leading minor.
    fn determinant(&self, field: Field, control: &Control) -> Result<Option<u64>, Stopped> {
        // The latest rows of L within the band, each with the inverse of its pivot.
        let window = self.bands().max().unwrap_or(0) + 1;
        let mut lower: Vec<(Vec<u64>, u64)> = vec![(Vec::new(), 0); window];
        let (mut scaled, mut determinant) = (Vec::new(), 1);
        for (at, row) in self.rows.iter().enumerate() {
            if at % 32 == 0 {
                control.check()?;
            }
            scaled.clear();
            scaled.resize(at - row.first, 0);
            row.columns.iter().for_each(|&column| scaled[column - row.first] = field.0 - 1);
            let mut own = std::mem::take(&mut lower[at % window].0);
            own.clear();
            for done in 0..scaled.len() {
                let (other, inverse) = &lower[(row.first + done) % window];
                let shared = other.len().min(done);
                let known = field.dot(&scaled[done - shared..done], &other[other.len() - shared..]);
                scaled[done] = field.sub(scaled[done], known);
                own.push(field.mul(scaled[done], *inverse));
            }
            let pivot = field.sub(row.diagonal, field.dot(&scaled, &own));
            if pivot == 0 {
                return Ok(None);
            }
            determinant = field.mul(determinant, pivot);
            lower[at % window] = (own, field.inverse(pivot));
        }
        Ok(Some(determinant))
    }
}

/// Arithmetic modulo a prime of at most `PRIME_BITS` bits.
#[derive(Clone, Copy)]
struct Field(u64);

impl Field {
    fn of(self, number: &BigUint) -> u64 {
        (number % self.0).iter_u64_digits().next().unwrap_or(0)
    }

    fn sub(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + self.0 - b }
    }

    fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        a.chunks(MAX_BAND).zip(b.chunks(MAX_BAND)).fold(0, |total, (a, b)| {
            let sum: u128 = a.iter().zip(b).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();
            ((sum + u128::from(total)) % u128::from(self.0)) as u64
        })
    }

    fn pow(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    fn inverse(self, a: u64) -> u64 {
        self.pow(a, self.0 - 2)
    }
}
