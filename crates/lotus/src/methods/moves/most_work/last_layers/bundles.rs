//! Matching the listed layouts into pairs, without looking at each pair.

use trefoil_control::{Control, Stopped};

use super::group::Group;
use super::listing::total;

/// The pairs that no landmark brings within a distance. Each bundle is two lists, and stands for all pairs of one
/// layout from each. Up to symmetry, a pair's second end is the first of its class, and no further out than the other.
pub struct Bundles<'a> {
    group: &'a Group,
    /// For each sweep, the centre's first, each layout's distance. The outermost class comes first.
    sweeps: &'a [Vec<u8>],
    distance: u32,
    /// Bundles, each with the number of landmarks that it has passed.
    waiting: Vec<([Vec<u32>; 2], usize)>,
}

impl<'a> Bundles<'a> {
    pub fn new(group: &'a Group, sweeps: &'a [Vec<u8>], distance: u32) -> Self {
        let order = group.order();
        let totals = || sweeps[0].chunks(order).map(total);
        let outermost = |least: u32| totals().take_while(|&total| total >= least).count();
        // A pair's distances from all images of the centre add up to this, and its first end has at least half.
        let sum = distance * order as u32;
        let highest = totals().next().unwrap_or(0);
        let firsts = 0..(outermost(sum.div_ceil(2)) * order) as u32;
        let seconds = (0..outermost(sum.saturating_sub(highest))).map(|class| (class * order) as u32);
        Self { group, sweeps, distance, waiting: vec![([firsts.collect(), seconds.collect()], 0)] }
    }

    pub fn next(&mut self, control: &Control) -> Result<Option<[Vec<u32>; 2]>, Stopped> {
        let order = self.group.order();
        while let Some(([mut firsts, seconds], passed)) = self.waiting.pop() {
            control.check()?;
            if passed == self.sweeps.len() * order {
                return Ok(Some([firsts, seconds]));
            }
            let (distances, symmetry) = (&self.sweeps[passed / order], passed % order);
            let of = |number: &u32| u32::from(distances[self.group.image_number(symmetry, *number)]);
            firsts.sort_by_cached_key(of);
            for same in firsts.chunk_by(|a, b| of(a) == of(b)) {
                let least = self.distance.saturating_sub(of(&same[0]));
                let is_far = |&second: &u32| u32::from(distances[second as usize + symmetry]) >= least;
                let partners: Vec<u32> = seconds.iter().copied().filter(is_far).collect();
                if !partners.is_empty() {
                    self.waiting.push(([same.to_vec(), partners], passed + 1));
                }
            }
        }
        Ok(None)
    }
}
