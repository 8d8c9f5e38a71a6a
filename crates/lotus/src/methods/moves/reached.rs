//! Every layout that one can reach, by a plain breadth-first search.

use rustc_hash::FxHashMap;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;

use super::packed::{Wide, Wiring};

/// A layout with its distance, its entry in the index, and room for both to grow.
const BYTES_PER_LAYOUT: u128 = 160;

pub struct Reached {
    /// The layouts and their distances, nearest first.
    pub layouts: Vec<(Wide, u32)>,
    /// Each layout's place in that list.
    pub index: FxHashMap<Wide, u32>,
}

impl Reached {
    pub fn new(wiring: &Wiring, source: Wide, control: &Control) -> Result<Self, SolveError> {
        let (mut layouts, mut index) = (vec![(source, 0)], FxHashMap::from_iter([(source, 0)]));
        let mut done = 0;
        while let Some(&(layout, distance)) = layouts.get(done) {
            control.check_every(done)?;
            done += 1;
            if done.is_multiple_of(1 << 18) {
                ensure_memory("a list of layouts", layouts.len() as u128 * BYTES_PER_LAYOUT)?;
            }
            for (_, next) in wiring.moves(layout) {
                index.entry(next).or_insert_with(|| {
                    layouts.push((next, distance + 1));
                    layouts.len() as u32 - 1
                });
            }
        }
        Ok(Self { layouts, index })
    }
}
