//! A wheel's histogram from its cycles.
//!
//! Up to inversion, a cycle holds at most half its moves. With the polynomial `q` that counts those patterns,
//! the starts that need no inverted cycle are counted by `q` to the power of the cycles. If the cycles are
//! paired, each has a twin that needs one cycle inverted, and the cheapest to invert is the fullest.

use num_bigint::{BigInt, BigUint};
use trefoil_control::{Control, Stopped};

use super::counts::{Histogram, binomials};
use crate::methods::cycles::Cycles;

/// About the word operations that [`histogram`] takes.
pub(super) fn cost(cycles: Cycles) -> f64 {
    let (count, half) = (cycles.count as f64, (cycles.length / 2) as f64);
    let products = count * half * half * if cycles.paired { half / 3.0 } else { 1.0 };
    if cycles.count == 1 { 0.0 } else { products * (count * half / 64.0 + 8.0) * (half / 64.0 + 4.0) }
}

pub(super) fn histogram(cycles: Cycles, control: &Control) -> Result<Histogram, Stopped> {
    let (length, half) = (cycles.length, cycles.length / 2);
    let mut patterns = binomials(length);
    if cycles.dimension() == 0 {
        return Ok(patterns);
    }
    patterns.truncate(half + 1);
    if length % 2 == 0 {
        patterns[half] /= 2u8;
    }
    let mut histogram = power(&patterns, cycles.count, control)?;
    if cycles.paired {
        histogram.resize(histogram.len() + length % 2, BigUint::ZERO);
        let mut emptier = Vec::new();
        for fullest in 0..=half {
            control.report_stage("counting by cycles", fullest as u64, half as u64);
            let at_most = power(&patterns[..=fullest], cycles.count, control)?;
            for (moves, count) in at_most.iter().enumerate() {
                histogram[moves + length - 2 * fullest] +=
                    count - emptier.get(moves).unwrap_or(&BigUint::ZERO);
            }
            emptier = at_most;
        }
    }
    Ok(histogram)
}

/// A power `p` of a polynomial `q` whose constant is 1, by comparing coefficients in `p' q = exponent p q'`.
fn power(base: &[BigUint], exponent: usize, control: &Control) -> Result<Histogram, Stopped> {
    if exponent == 1 {
        return Ok(base.to_vec());
    }
    let base: Vec<BigInt> = base.iter().cloned().map(BigInt::from).collect();
    let mut power = vec![BigInt::from(1)];
    for degree in 1..=(base.len() - 1) * exponent {
        control.check()?;
        let term =
            |at: usize| &base[at] * (((exponent + 1) * at) as i64 - degree as i64) * &power[degree - at];
        let sum: BigInt = (1..base.len().min(degree + 1)).map(term).sum();
        power.push(sum / degree);
    }
    Ok(power.into_iter().map(|count| count.into_parts().1).collect())
}
