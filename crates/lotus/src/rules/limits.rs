//! The largest instances that are accepted at all. Single methods may refuse sooner, by memory.

/// The radius of a Lotus disc.
pub const MAX_RADIUS: u32 = 500;

/// Rows times columns of a Lotus board's grid.
pub const MAX_BOARD_CELLS: usize = 2_000_000;

/// The pegs of a board whose piece blocks several places. Counting dependents takes a bit for each two of them.
pub const MAX_BRANCHING_PEGS: usize = 20_000;
