//! A tabu search for biases whose largest Walsh coefficient is low.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_gf2::walsh_hadamard;

use crate::methods::tied::Tied;

/// The word operations that the search takes at most.
const MAX_EFFORT: u64 = 1 << 31;
const STEPS_PER_GROUP: u64 = 100;
/// The most steps for which a changed group is tabu, so that most groups stay free to change.
const MAX_TENURE: u64 = 12;

fn step_cost(tied: &Tied) -> u64 {
    (tied.dimension as u64 + 4) << tied.dimension
}

/// The word operations of a run that nothing cuts short.
pub(super) fn full_effort(tied: &Tied) -> u64 {
    MAX_EFFORT.min(step_cost(tied) * STEPS_PER_GROUP * tied.columns.len() as u64)
}

/// The best biases met in about `effort` word operations, or until `control` stops.
///
/// It lowers a soft maximum, the sum of exponentials of the Walsh coefficients. One transform of those
/// gives the effect of every step at once.
pub(crate) fn climb(tied: &Tied, effort: Option<u64>, control: &Control) -> Vec<i32> {
    let steps = effort.unwrap_or(u64::MAX).min(full_effort(tied)) / step_cost(tied);
    let mut rng = ChaCha8Rng::seed_from_u64(control.seed());
    let mut biases: Vec<i32> = tied.sizes.iter().map(|size| (size % 2) as i32).collect();
    let spread = f64::from(biases.iter().sum::<i32>().max(4)).sqrt();
    let softened: Vec<f32> =
        (0..(8.0 * spread) as i32).map(|gap| (-3.0 * f64::from(gap) / spread).exp() as f32).collect();
    let (mut best, mut barred_until) = ((i32::MAX, biases.clone()), vec![0; biases.len()]);
    let mut coefficients = tied.walsh_coefficients(&biases);
    for step in (1..=steps).take_while(|_| !control.stopped()) {
        control.report_stage("looking for a hard start", step, steps);
        let largest = coefficients.iter().copied().max().unwrap_or(0);
        if largest < best.0 {
            best = (largest, biases.clone());
        }
        // The coefficients average to nothing, so the largest is never lower.
        if largest <= 1 {
            break;
        }
        let soften =
            |coefficient: &i32| softened.get((largest - coefficient) as usize).copied().unwrap_or(0.0);
        let mut slopes: Vec<f32> = coefficients.iter().map(soften).collect();
        walsh_hadamard(&mut slopes);
        let open = (0..biases.len()).filter(|&group| barred_until[group] < step);
        let changes = open.flat_map(|group| [(group, -2), (group, 2)]);
        let slope = |&(group, change): &(usize, i32)| slopes[tied.columns[group] as usize] * change as f32;
        let allowed =
            changes.filter(|&(group, change)| (biases[group] + change).unsigned_abs() <= tied.sizes[group]);
        let Some((group, change)) = allowed.min_by(|a, b| slope(a).total_cmp(&slope(b))) else { continue };
        biases[group] += change;
        barred_until[group] = step + rng.random_range(1..=(biases.len() as u64 / 4).clamp(1, MAX_TENURE));
        coefficients = tied.walsh_coefficients(&biases);
    }
    best.1
}
