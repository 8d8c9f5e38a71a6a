//! How a partial cover meets the vertices of one bag, in four bits each.

/// The most vertices of a bag: sixteen codes, less the three that name no slot.
pub(super) const SLOTS: usize = 13;

/// The vertex has no edge.
const BARE: u64 = 0;
/// It has two.
const FULL: u64 = 1;
/// It has one, and its path has ended at a vertex that is eliminated.
const LOOSE: u64 = 2;
/// It has one, and its path ends in the slot that is this much less than the code.
const PAIRED: u64 = 3;
/// The lowest bit of each slot.
const LOW: u64 = 0x1111_1111_1111_1111;

/// For each slot: bare, full, or where the other end of its path is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State(u64);

/// A set of slots, as the lowest of the four bits of each.
pub(super) type Slots = u64;

/// The set of one slot.
pub(super) fn only(slot: usize) -> Slots {
    1 << (4 * slot)
}

fn members(mut slots: Slots) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let first = (slots != 0).then(|| u64::from(slots.trailing_zeros() / 4));
        slots &= slots.wrapping_sub(1);
        first
    })
}

impl State {
    /// One edge, from slot 0 to another.
    pub fn edge(slot: usize) -> Self {
        Self::default().with(0, PAIRED + slot as u64).with(slot as u64, PAIRED)
    }

    /// The slots with an edge.
    pub fn used(self) -> Slots {
        self.0 & LOW | self.ends()
    }

    /// The slots with two edges.
    pub fn full(self) -> Slots {
        self.0 & LOW & !self.ends()
    }

    /// The union of two partial covers that overfill no slot, unless it has a cycle.
    pub fn union(mut self, other: Self) -> Option<Self> {
        self.0 |= other.full();
        for slot in members(other.ends()) {
            let (near, far) = (PAIRED + slot, other.get(slot));
            if far > near {
                continue;
            }
            if far != LOOSE && self.get(slot) == far {
                return None;
            }
            let [near, far] = [near, far].map(|end| self.extend(end));
            for (end, other_end) in [(near, far), (far, near)] {
                if end != LOOSE {
                    self = self.with(end - PAIRED, other_end);
                }
            }
        }
        Some(self)
    }

    /// Eliminates slot 0, and returns the edges that it had.
    pub fn close_first(&mut self) -> u8 {
        let code = self.get(0);
        if code >= PAIRED {
            *self = self.with(code - PAIRED, LOOSE);
        }
        *self = self.with(0, BARE);
        match code {
            BARE => 0,
            FULL => 2,
            _ => 1,
        }
    }

    /// The same state with each slot moved to its place.
    pub fn moved(self, places: &[usize]) -> Self {
        members(self.used()).fold(Self::default(), |moved, slot| {
            let code = self.get(slot);
            let code = code.checked_sub(PAIRED).map_or(code, |end| PAIRED + places[end as usize] as u64);
            moved.with(places[slot as usize] as u64, code)
        })
    }

    /// The slots with one edge.
    fn ends(self) -> Slots {
        (self.0 >> 1 | self.0 >> 2 | self.0 >> 3) & LOW
    }

    /// Lets a new path arrive at `end`, and returns where the longer path ends on that side.
    fn extend(&mut self, end: u64) -> u64 {
        if end == LOOSE || self.get(end - PAIRED) == BARE {
            return end;
        }
        let beyond = self.get(end - PAIRED);
        *self = self.with(end - PAIRED, FULL);
        beyond
    }

    fn get(self, slot: u64) -> u64 {
        self.0 >> (4 * slot) & 15
    }

    fn with(self, slot: u64, code: u64) -> Self {
        Self(self.0 & !(15 << (4 * slot)) | code << (4 * slot))
    }
}
