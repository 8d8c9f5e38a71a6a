//! The lightest vectors of one quarter, by weight.

use std::collections::BTreeMap;

use trefoil_control::{Control, Stopped, ensure_memory};

use super::sink::{Hit, Sink};
use super::walsh;
use super::weighted::Weighted;
use crate::isa::Isa;

const GROWTH: usize = 8;
const MAX_CAPACITY: usize = 1 << 24;

/// Every vector of a quarter that is lighter than [`horizon`](Self::horizon).
pub(super) struct Shortlist {
    quarter: Weighted,
    /// The masks of basis vectors, by weight.
    pub by_weight: BTreeMap<u64, Vec<u64>>,
    len: usize,
    pub capacity: usize,
    limit: u64,
    cleared: u64,
}

impl Shortlist {
    pub fn new(quarter: Weighted) -> Self {
        Self { quarter, by_weight: BTreeMap::new(), len: 0, capacity: 0, limit: 0, cleared: 0 }
    }

    pub fn horizon(&self) -> u64 {
        self.limit.min(self.cleared)
    }

    /// No vector of the quarter is lighter than this.
    pub fn least(&self) -> u64 {
        self.by_weight.keys().next().map_or(u64::MAX, |&weight| weight).min(self.horizon())
    }

    fn next_capacity(&self) -> usize {
        // The first list is as long as it can be while keeping it costs less than the scan.
        let first = MAX_CAPACITY.min(1 << (self.quarter.dimension() * 5 / 8));
        if self.capacity == 0 { first } else { MAX_CAPACITY.min(self.capacity * GROWTH) }
    }

    /// About what it costs to [`extend`](Self::extend) the list, in pairs weighed, unless it is at its longest.
    pub fn extension_cost(&self) -> Option<u64> {
        let capacity = self.next_capacity();
        (capacity > self.capacity && ensure_memory("a list", 20 * capacity as u128).is_ok())
            .then(|| 32 * capacity as u64 + (1 << self.quarter.dimension()) / 16)
    }

    /// Makes the list anew and longer, though with nothing as heavy as `limit`.
    pub fn extend(&mut self, limit: u64, isa: Isa, control: &Control) -> Result<(), Stopped> {
        (self.capacity, self.limit, self.cleared, self.len) = (self.next_capacity(), limit, 0, 0);
        self.by_weight.clear();
        let quarter = self.quarter.clone();
        walsh::scan(&quarter, self, isa, control)?;
        self.by_weight.values_mut().for_each(Vec::shrink_to_fit);
        Ok(())
    }
}

impl Sink<'_> for Shortlist {
    fn limit(&self) -> u64 {
        self.limit
    }

    fn accept(&mut self, (weight, mask): Hit) {
        self.by_weight.entry(weight).or_default().push(mask as u64);
        self.len += 1;
        if self.len > self.capacity
            && let Some((heaviest, dropped)) = self.by_weight.pop_last()
        {
            self.len -= dropped.len();
            self.limit = heaviest;
        }
    }

    fn cleared(&mut self, weight: u64) {
        self.cleared = weight;
    }
}
