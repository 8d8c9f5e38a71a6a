//! What solving an instance gives.

use num_bigint::BigUint;

/// The witness of an answer. Each task has one variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Solution {
    /// `solve`: the moves, numbered as in [`Shape`](crate::rules::Shape).
    Presses(Vec<u32>),
    /// `worst`: a hardest start, and a shortest way from it to the goal.
    Worst {
        /// The start.
        start: Vec<bool>,
        /// Its moves.
        moves: Vec<u32>,
    },
    /// `census`.
    Census {
        /// The solvable starts.
        count: BigUint,
        /// The solvable starts by the moves they need, where that can be had.
        histogram: Option<Vec<BigUint>>,
    },
}

/// An answer to one instance.
pub type Answer = trefoil_answer::Answer<Solution>;
