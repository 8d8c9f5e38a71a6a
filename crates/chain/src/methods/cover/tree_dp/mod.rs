//! Dynamic programming over a tree decomposition: exact, and linear in the size of a graph of small width.
//!
//! Vertices are eliminated one by one. A table holds, for each way that a cover of the eliminated vertices
//! can meet the others, its *waste*: the least residual degree that it leaves unused. Twice the paths are the
//! waste plus the forced ends, so a search for few paths keeps only the few entries that waste little.
//!
//! A graph that is too wide keeps a core. Its edges are taken to use up residual degree for nothing, which
//! gives a bound.

mod order;
mod state;

use std::collections::hash_map::Entry as Slot;

use rustc_hash::FxHashMap;
use trefoil_control::{Control, TooLarge, ensure_memory};

use super::part::{Cover, NONE, Part};
use state::{SLOTS, Slots, State, only};

pub(crate) use order::Decomposition;

/// The most entries of the tables that are alive together, and of the record of how they came about.
const MOST_ENTRIES: usize = 2_000_000;
const MOST_RECORDS: usize = 30_000_000;
/// The work of forming an entry, where that of rejecting a pair is 1.
const ENTRY_WORK: u64 = 16;
/// A vertex or edge, with its share of the decomposition.
const BYTES_PER_ELEMENT: u128 = 100;
/// A record, and memory for their list to grow.
const BYTES_PER_RECORD: u128 = 24;
/// An entry, with its copy and its place in the index while its table is formed.
const BYTES_PER_ENTRY: u128 = 120;

/// Why a search has no result.
pub(crate) enum GaveUp {
    /// The work ran out, the tables grew too large to be of use, or the search was stopped.
    Spent,
    Memory(TooLarge),
}

#[derive(Clone, Copy)]
struct Entry {
    state: State,
    waste: u32,
    /// Its edges: `NONE`, or a place in the record.
    record: u32,
}

struct Table {
    /// In order of waste.
    entries: Vec<Entry>,
    /// For each slot, the edges at its vertex that the table has decided.
    decided: [u32; SLOTS],
}

/// A set of edges of a partial cover.
#[derive(Clone, Copy)]
enum Record {
    Edge([u32; 2]),
    Union([u32; 2]),
}

struct TreeDp<'a> {
    part: &'a Part,
    most_waste: u32,
    records: Vec<Record>,
    /// The entries of the table being formed, each with the records of its two halves.
    forming: Vec<(Entry, u32)>,
    places: FxHashMap<State, u32>,
    /// The entries of the tables that wait for their bags.
    alive: usize,
    work_left: u64,
    control: &'a Control,
}

/// Refuses a part that there is no room to decompose. The tables ask for their memory as they grow.
pub(crate) fn ensure_fits(part: &Part) -> Result<(), TooLarge> {
    ensure_memory("its decomposition", BYTES_PER_ELEMENT * u128::from(part.size()))
}

/// Searches between a bound and the paths of a known cover, and passes each result of [`search`] to `post`.
/// A search for few paths is much cheaper, so its limit rises by steps, each with `work` of its own.
pub(crate) fn deepen(
    part: &Part,
    decomposition: &Decomposition,
    (mut bound, paths): (usize, usize),
    work: u64,
    control: &Control,
    post: &mut dyn FnMut(usize, Option<Cover>),
) -> Result<(), GaveUp> {
    // Where there is a core, the rest is cheap anyway.
    let mut reach = if decomposition.has_core() { part.len() } else { 0 };
    while bound < paths {
        let (proven, cover) = search(part, decomposition, (bound + reach).min(paths - 1), work, control)?;
        let is_last = cover.is_some() || decomposition.has_core();
        post(proven, cover);
        if is_last {
            break;
        }
        (bound, reach) = (proven, 4 * reach + 2);
    }
    Ok(())
}

/// A bound of at most `paths + 1`. If it is less and there is no core, also a cover that meets it.
pub(crate) fn search(
    part: &Part,
    decomposition: &Decomposition,
    paths: usize,
    work: u64,
    control: &Control,
) -> Result<(usize, Option<Cover>), GaveUp> {
    let Some(most_waste) = (2 * paths as u32).checked_sub(part.forced_ends() as u32) else {
        return Ok((paths + 1, None));
    };
    let (records, forming, places) = Default::default();
    let mut dp = TreeDp { part, most_waste, records, forming, places, alive: 0, work_left: work, control };
    let Decomposition { bags, rank } = decomposition;
    // The tables that wait for each bag, with the bags that they came from. The last list has no bag.
    let mut waiting: Vec<Vec<(Table, usize)>> = (0..=bags.len()).map(|_| Vec::new()).collect();
    for (at, bag) in bags.iter().enumerate() {
        if at.is_multiple_of(64) {
            control.report_stage("dynamic programming", at as u64, bags.len() as u64);
        }
        let mut table = Table::of(&[]);
        for (child, origin) in std::mem::take(&mut waiting[at]) {
            dp.alive -= child.entries.len();
            table = dp.join(&table, &child.moved(&bags[origin], bag), bag)?;
        }
        for slot in (1..bag.len()).filter(|&slot| part.graph.has_edge(bag[0], bag[slot])) {
            let edge = dp.edge(bag, slot);
            table = dp.join(&table, &edge, bag)?;
        }
        let table = dp.eliminate(&table, bag[0])?;
        dp.alive += table.entries.len();
        if table.entries.is_empty() {
            return Ok((paths + 1, None));
        } else if dp.alive > MOST_ENTRIES {
            return Err(GaveUp::Spent);
        }
        waiting[bag.get(1).map_or(bags.len(), |&next| rank[next as usize] as usize)].push((table, at));
    }
    let mut whole = Table::of(&[]);
    for (component, _) in &waiting[bags.len()] {
        whole = dp.join(&whole, component, &[])?;
    }
    let Some(best) = whole.entries.first() else { return Ok((paths + 1, None)) };
    let bound = (part.forced_ends() + best.waste as usize).div_ceil(2);
    Ok((bound, (!decomposition.has_core()).then(|| dp.cover(best.record))))
}

impl Table {
    /// The empty cover, and these others.
    fn of(others: &[Entry]) -> Self {
        let empty = Entry { state: State::default(), waste: 0, record: NONE };
        Self { entries: [&[empty], others].concat(), decided: [0; SLOTS] }
    }

    /// The table of the bag `from`, in the slots of the bag `to`.
    fn moved(mut self, from: &[u32], to: &[u32]) -> Self {
        let (mut places, mut decided) = ([0; SLOTS], [0; SLOTS]);
        for (slot, vertex) in from.iter().enumerate().skip(1) {
            places[slot] = to.iter().take_while(|&other| other != vertex).count();
            decided[places[slot]] = self.decided[slot];
        }
        self.entries.iter_mut().for_each(|entry| entry.state = entry.state.moved(&places));
        Self { decided, ..self }
    }
}

impl TreeDp<'_> {
    /// The table that takes or leaves the edge from a bag's first vertex to another.
    fn edge(&mut self, bag: &[u32], slot: usize) -> Table {
        let record = self.records.len() as u32;
        self.records.push(Record::Edge([bag[0], bag[slot]]));
        let mut table = Table::of(&[Entry { state: State::edge(slot), waste: 0, record }]);
        (table.decided[0], table.decided[slot]) = (1, 1);
        table
    }

    fn join(&mut self, a: &Table, b: &Table, bag: &[u32]) -> Result<Table, GaveUp> {
        let decided = std::array::from_fn(|slot| a.decided[slot] + b.decided[slot]);
        // The slots that must be ends, and those that will add waste unless they have one edge or two by now.
        let (mut ends, mut need_one, mut need_two): (Slots, Slots, Slots) = (0, 0, 0);
        for (slot, &vertex) in bag.iter().enumerate() {
            let residual = u32::from(self.part.residual_degree[vertex as usize]);
            let need =
                residual.saturating_sub(self.part.graph.neighbours(vertex).len() as u32 - decided[slot]);
            for (set, belongs) in
                [(&mut ends, residual == 1), (&mut need_one, need > 0), (&mut need_two, need > 1)]
            {
                *set |= if belongs { only(slot) } else { 0 };
            }
        }
        let (outer, inner) = if a.entries.len() < b.entries.len() { (a, b) } else { (b, a) };
        let degrees: Vec<_> =
            inner.entries.iter().map(|entry| (entry.state.used(), entry.state.full())).collect();
        for left in &outer.entries {
            let (used, full, spare) = (left.state.used(), left.state.full(), self.most_waste - left.waste);
            let affordable = inner.entries.partition_point(|right| right.waste <= spare);
            let mut work = affordable as u64;
            for (right, &(also_used, also_full)) in inner.entries[..affordable].iter().zip(&degrees) {
                if (full | used & ends) & also_used | used & also_full != 0 {
                    continue;
                }
                let (one, two) = (used | also_used, full | also_full | used & also_used);
                let doomed = (need_one & !one | (need_two & !two) << 1).count_ones();
                if right.waste + doomed <= spare {
                    work += ENTRY_WORK;
                    if let Some(state) = right.state.union(left.state) {
                        self.keep(Entry { state, waste: left.waste + right.waste, ..*left }, right.record);
                    }
                }
            }
            self.spend(work)?;
        }
        Ok(self.finish(decided))
    }

    fn eliminate(&mut self, table: &Table, vertex: u32) -> Result<Table, GaveUp> {
        let into_core = self.part.graph.neighbours(vertex).len() as u32 - table.decided[0];
        for mut entry in table.entries.iter().copied() {
            let unused = u32::from(self.part.residual_degree[vertex as usize] - entry.state.close_first());
            entry.waste += unused.saturating_sub(into_core);
            if entry.waste <= self.most_waste {
                self.keep(entry, NONE);
            }
        }
        self.spend(ENTRY_WORK * table.entries.len() as u64)?;
        Ok(self.finish(table.decided))
    }

    fn keep(&mut self, entry: Entry, other_half: u32) {
        match self.places.entry(entry.state) {
            Slot::Vacant(slot) => {
                slot.insert(self.forming.len() as u32);
                self.forming.push((entry, other_half));
            }
            Slot::Occupied(slot) => {
                let known = &mut self.forming[*slot.get() as usize];
                if entry.waste < known.0.waste {
                    *known = (entry, other_half);
                }
            }
        }
    }

    fn finish(&mut self, decided: [u32; SLOTS]) -> Table {
        // Clearing costs as much as the map's capacity, which one large table must not leave behind.
        self.places.clear();
        self.places.shrink_to(16 * self.forming.len() + 256);
        let mut entries = Vec::with_capacity(self.forming.len());
        for (entry, other_half) in self.forming.drain(..) {
            let mut record = entry.record.min(other_half);
            if entry.record.max(other_half) != NONE {
                record = self.records.len() as u32;
                self.records.push(Record::Union([entry.record, other_half]));
            }
            entries.push(Entry { record, ..entry });
        }
        entries.sort_unstable_by_key(|entry| entry.waste);
        Table { entries, decided }
    }

    fn spend(&mut self, work: u64) -> Result<(), GaveUp> {
        let left = self.work_left.checked_sub(work).ok_or(GaveUp::Spent)?;
        let due = std::mem::replace(&mut self.work_left, left) >> 18 != left >> 18;
        let crowded = self.forming.len() > MOST_ENTRIES || self.records.len() > MOST_RECORDS;
        if crowded || due && self.control.stopped() {
            return Err(GaveUp::Spent);
        }
        if due {
            let room_to_double = BYTES_PER_RECORD * self.records.len() as u128
                + BYTES_PER_ENTRY * self.forming.len().max(self.alive) as u128;
            ensure_memory("its tables", room_to_double).map_err(GaveUp::Memory)?;
        }
        Ok(())
    }

    fn cover(&self, record: u32) -> Cover {
        let (mut cover, mut stack) = (Cover::new(self.part.len()), vec![record]);
        while let Some(record) = stack.pop() {
            match self.records.get(record as usize) {
                Some(&Record::Edge([a, b])) => cover.link(a, b),
                Some(&Record::Union(halves)) => stack.extend(halves),
                None => {}
            }
        }
        cover
    }
}
