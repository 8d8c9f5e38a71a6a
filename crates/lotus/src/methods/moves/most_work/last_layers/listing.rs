//! The levels of a sweep, sorted into symmetry classes.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use trefoil_control::{Control, Stopped, parallel_map};

use super::group::{Group, MAX_ORDER};
use crate::methods::moves::packed::{Wide, bits};

/// The work between two looks at the clock.
pub const CHUNK: usize = 0x10000;
/// No board that can be swept has this distance.
const UNLISTED: u8 = u8::MAX;
/// So many chunks may wait. A short listing is then sorted after the sweep has freed its memory.
const MAX_UNSORTED: usize = 128;

#[derive(Default)]
pub struct Listing {
    /// Each class's least layout, and the distances of its images.
    classes: FxHashMap<Wide, [u8; MAX_ORDER]>,
    /// Chunks of levels, with their distances.
    unsorted: Vec<(Vec<Wide>, u8)>,
}

impl Listing {
    /// The memory that a listing of so many layouts needs beside its classes.
    pub fn sorting_bytes(layouts: u64) -> u128 {
        u128::from(layouts).min((MAX_UNSORTED * CHUNK) as u128) * size_of::<(Wide, u64)>() as u128
    }

    pub fn add(
        &mut self,
        group: &Group,
        level: &[Wide],
        distance: u8,
        control: &Control,
    ) -> Result<(), Stopped> {
        for chunk in level.chunks(CHUNK) {
            self.unsorted.push((chunk.to_vec(), distance));
            if self.unsorted.len() == MAX_UNSORTED {
                self.sort(group, control)?;
            }
        }
        Ok(())
    }

    fn sort(&mut self, group: &Group, control: &Control) -> Result<(), Stopped> {
        let chunks =
            parallel_map(self.unsorted.drain(..), control.threads(), control, |(layouts, distance)| {
                (Vec::from_iter(layouts.into_iter().map(|layout| group.representative(layout))), distance)
            })?;
        for (layouts, distance) in chunks {
            control.check()?;
            for (class, images) in layouts {
                let distances = self.classes.entry(class).or_insert([UNLISTED; MAX_ORDER]);
                bits(images).for_each(|image| distances[image] = distance);
            }
        }
        Ok(())
    }

    /// The classes whose layouts are all listed, the outermost first, and their distances.
    pub fn whole_classes(
        mut self,
        group: &Group,
        control: &Control,
    ) -> Result<(Vec<Wide>, Vec<u8>), Stopped> {
        self.sort(group, control)?;
        let order = group.order();
        let whole = self.classes.into_iter().filter(|(_, distances)| !distances[..order].contains(&UNLISTED));
        let mut classes: Vec<_> =
            whole.map(|(class, of)| (Reverse(total(&of[..order])), class, of)).collect();
        control.check()?;
        classes.sort_unstable();
        let distances = classes.iter().flat_map(|(_, _, distances)| &distances[..order]).copied().collect();
        Ok((classes.into_iter().map(|(_, class, _)| class).collect(), distances))
    }
}

/// The sum of a class's distances.
pub fn total(distances: &[u8]) -> u32 {
    distances.iter().copied().map(u32::from).sum()
}
