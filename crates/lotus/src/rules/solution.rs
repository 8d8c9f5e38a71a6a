//! What solving an instance gives.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::layout::{Layout, Measures, Turn};

/// The witness of an answer. Each task has one variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Solution {
    /// `measure`.
    Measures(Measures),
    /// The four extremal tasks.
    Layout(Layout),
    /// `count`.
    Count(BigUint),
    /// `transform`.
    Plan {
        /// The moves from the instance's start.
        moves: Vec<Turn>,
        /// The layout reached.
        layout: Layout,
    },
    /// `farthest`.
    Farthest {
        /// A shortest way from the instance's start to `layout`.
        moves: Vec<Turn>,
        /// One of the farthest layouts.
        layout: Layout,
        /// The layouts by distance from the start, as far as the search got.
        histogram: Vec<BigUint>,
    },
    /// `most-work`. The value is the pair's proven distance; on a limit, `moves` may be more than that.
    Pair {
        /// One layout of the pair.
        start: Layout,
        /// The moves from `start` to `layout`.
        moves: Vec<Turn>,
        /// The other layout.
        layout: Layout,
    },
}

/// The turns of a plan beyond one for each piece that it moves. A shortest plan to a whole layout moves just those that must.
pub fn detours(moves: &[Turn]) -> usize {
    moves.len() - FxHashSet::from_iter(moves.iter().map(|turn| turn.peg)).len()
}

/// An answer to one instance.
pub type Answer = trefoil_answer::Answer<Solution>;
