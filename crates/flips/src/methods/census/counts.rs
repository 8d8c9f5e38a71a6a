//! Arithmetic on counts of starts by their moves.

use num_bigint::BigUint;
use trefoil_control::{Control, Stopped};

pub(super) type Histogram = Vec<BigUint>;

/// The ways to choose none, one, two and so on of `things`.
pub(super) fn binomials(things: usize) -> Histogram {
    let mut ways = vec![BigUint::from(1u8)];
    for chosen in 0..things {
        ways.push(&ways[chosen] * (things - chosen) / (chosen + 1));
    }
    ways
}

/// The histogram of two independent puzzles played side by side.
pub(super) fn product(a: &[BigUint], b: &[BigUint], control: &Control) -> Result<Histogram, Stopped> {
    let mut sums = vec![BigUint::ZERO; a.len() + b.len() - 1];
    for (moves, count) in a.iter().enumerate() {
        control.check()?;
        sums[moves..].iter_mut().zip(b).for_each(|(sum, other)| *sum += count * other);
    }
    Ok(sums)
}
