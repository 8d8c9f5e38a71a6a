//! The moves that every start needs, in one table, for puzzles with few starts.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_gf2::{Bits, Coset};

/// The table has at most 2 to this power entries.
const MAX_BITS: usize = 28;
const POLL_ENTRIES: usize = 1 << 20;

/// The kernel's moves, split into those that are a basis of their effects and the rest.
///
/// A move in no kernel vector is *loose*: it is needed or not whatever the others do, so the table leaves it out.
pub(crate) struct Table {
    moves: usize,
    /// The move that each bit of an entry's number stands for.
    basic: Vec<usize>,
    /// Each other move of the kernel, as the basic moves that have the same effect.
    shortcuts: Vec<usize>,
    pub loose: Bits,
}

impl Table {
    /// Plans the table, if it is not too large. The kernel's basis must be reduced: each vector has a move
    /// that no other has.
    pub fn plan(kernel: &Coset) -> Option<Self> {
        let moves = kernel.offset.len();
        let mut uses = vec![0u8; moves];
        let mut tied = 0;
        for index in kernel.basis.iter().flat_map(Bits::ones) {
            tied += usize::from(uses[index] == 0);
            uses[index] = uses[index].saturating_add(1);
            (tied <= kernel.basis.len() + MAX_BITS).then_some(())?;
        }
        let own = kernel.basis.iter().map(|vector| vector.ones().find(|&index| uses[index] == 1));
        let own = Bits::from_ones(moves, own.collect::<Option<Vec<_>>>()?);
        let basic: Vec<usize> = (0..moves).filter(|&index| uses[index] > 0 && !own.get(index)).collect();
        let number = |vector: &Bits| vector.select(&basic).ones().map(|bit| 1 << bit).sum();
        let mut shortcuts: Vec<usize> = kernel.basis.iter().map(number).collect();
        shortcuts.retain(|shortcut| shortcut.count_ones() > 1);
        shortcuts.sort_unstable();
        shortcuts.dedup();
        Some(Self { moves, basic, shortcuts, loose: uses.iter().map(|&uses| uses == 0).collect() })
    }

    /// The word operations that [`fill`](Self::fill) takes.
    pub fn cost(&self) -> u64 {
        (self.shortcuts.len() as u64 + 1) << self.basic.len()
    }

    /// The fewest moves with the same effect as each set of basic moves.
    pub fn fill(&self, control: &Control) -> Result<Vec<u8>, SolveError> {
        ensure_memory("a table of every start", 1 << self.basic.len())?;
        let mut needed = Vec::with_capacity(1 << self.basic.len());
        needed.push(0u8);
        for bit in 0..self.basic.len() {
            control.check()?;
            needed.extend_from_within(..);
            needed[1 << bit..].iter_mut().for_each(|moves| *moves += 1);
        }
        for (done, &shortcut) in self.shortcuts.iter().enumerate() {
            control.report_stage("measuring every start", done as u64, self.shortcuts.len() as u64);
            let half = 1 << shortcut.ilog2();
            for (at, block) in needed.chunks_exact_mut(2 * half).enumerate() {
                let (low, high) = block.split_at_mut(half);
                for (entry, without) in low.iter_mut().enumerate() {
                    if (at * half + entry) % POLL_ENTRIES == 0 {
                        control.check()?;
                    }
                    let with = &mut high[entry ^ shortcut ^ half];
                    (*without, *with) = ((*without).min(*with + 1), (*with).min(*without + 1));
                }
            }
        }
        Ok(needed)
    }

    /// The basic moves of an entry.
    pub fn moves_of(&self, entry: usize) -> Bits {
        let bits = (0..self.basic.len()).filter(|bit| entry >> bit & 1 == 1);
        Bits::from_ones(self.moves, bits.map(|bit| self.basic[bit]))
    }
}
