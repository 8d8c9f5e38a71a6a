//! Growing without running out of memory.

use trefoil_control::ensure_memory;

use crate::error::Parsed;

/// Refuses unless `count` items of `size` bytes fit.
pub fn ensure(count: usize, size: usize) -> Parsed<()> {
    Ok(ensure_memory("reading this file", count as u128 * size as u128)?)
}

/// Pushes an item, or refuses if the list cannot grow.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Parsed<()> {
    if list.len() == list.capacity() {
        ensure(list.len(), 2 * size_of::<T>())?;
    }
    list.push(item);
    Ok(())
}

/// Watches many small allocations, none of which would be refused alone.
#[derive(Default)]
pub struct Meter {
    unchecked: usize,
}

impl Meter {
    const STRIDE: usize = 16 << 20;

    /// Refuses unless `bytes` fit, with room to spare until the next look at the free memory.
    pub fn spend(&mut self, bytes: usize) -> Parsed<()> {
        self.unchecked = self.unchecked.saturating_add(bytes);
        if self.unchecked < Self::STRIDE {
            return Ok(());
        }
        self.unchecked = 0;
        ensure(bytes.saturating_add(2 * Self::STRIDE), 1)
    }
}
