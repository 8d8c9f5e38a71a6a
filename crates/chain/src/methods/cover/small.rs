//! A best cover of a piece that is too small to be worth a portfolio.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_control::{Control, Stopped};

use super::lagrangian::Relaxation;
use super::part::{Cover, Part};
use super::tree_dp::{self, Decomposition};
use super::walk;

/// What local search and dynamic programming get for each vertex and edge, in their own units.
const PATIENCE: u64 = 8;
const TABLE_WORK: u64 = 2_000;
/// The passes of the Lagrangian bound.
const PASSES: u64 = 32;

/// A best cover of a small graph, if little work proves one.
pub(crate) fn solve_small(part: &Part, control: &Control) -> Result<Option<Cover>, Stopped> {
    let (mut rng, mut bound) = (ChaCha8Rng::seed_from_u64(control.seed()), part.least_paths());
    let mut best =
        walk::improve(part, part.first_cover(), bound, PATIENCE * part.size(), &mut rng, control, &|_| {});
    if bound < best.count()
        && let Some(decomposition) = Decomposition::new(&part.graph, control)?
    {
        let (gap, mut found) = ((bound, best.count()), None);
        // What it has proven by the time it gives up still holds.
        _ = tree_dp::deepen(
            part,
            &decomposition,
            gap,
            TABLE_WORK * part.size(),
            control,
            &mut |proven, cover| {
                (bound, found) = (bound.max(proven), cover);
            },
        );
        best = found.unwrap_or(best);
    }
    if bound < best.count() {
        let mut relaxation = Relaxation::new(part);
        relaxation.tighten(best.count(), PASSES, control, &|_| {});
        bound = relaxation.bound();
    }
    control.check()?;
    Ok((best.count() <= bound).then_some(best))
}
