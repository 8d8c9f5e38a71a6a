//! A binary adder whose cost does not grow with its bound, as rustsat's does.

use std::collections::VecDeque;

use crate::{Clauses, Lit};

/// Appends clauses that keep a sum of positive weights at or below `bound`, on new variables from `variables`.
pub(crate) fn lower_sum(terms: &[(i64, Lit)], bound: i64, variables: &mut usize, clauses: &mut Clauses) {
    let mut column = VecDeque::new();
    // The bits of the sum, from the lowest. One that nothing adds to is `None`.
    let bits = Vec::from_iter((0..i64::BITS - 1).map(|place| {
        column.extend(terms.iter().filter(|term| term.0 >> place & 1 == 1).map(|term| term.1));
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let inputs = Vec::from_iter(column.drain(..column.len().min(3)));
            let [sum, carry] = add(&inputs, variables, clauses);
            column.push_back(sum);
            carries.push_back(carry);
        }
        std::mem::replace(&mut column, carries).pop_front()
    }));
    // The sum is too large if it has a bit that the bound lacks, and all of the bound's above that.
    let mut above = Vec::new();
    for (place, bit) in bits.into_iter().enumerate().rev() {
        match (bound >> place & 1 == 1, bit) {
            (true, None) => break,
            (true, Some(bit)) => above.push(!bit),
            (false, Some(bit)) => clauses.push(above.iter().copied().chain([!bit])),
            (false, None) => {}
        }
    }
}

/// The sum and the carry of two or three bits, by their truth table.
fn add(inputs: &[Lit], variables: &mut usize, clauses: &mut Clauses) -> [Lit; 2] {
    let outputs = [0, 1].map(|at| Lit::new(*variables + at, true));
    *variables += outputs.len();
    for row in 0u32..1 << inputs.len() {
        let differs = (0..).zip(inputs).map(|(at, lit)| lit.is(row >> at & 1 == 0));
        for (place, output) in (0..).zip(outputs) {
            clauses.push(differs.clone().chain([output.is(row.count_ones() >> place & 1 == 1)]));
        }
    }
    outputs
}
