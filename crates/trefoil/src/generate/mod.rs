//! New instances: random, extremal, or an exact number of moves from solved.
//!
//! ```
//! use trefoil::flips::Flips;
//! use trefoil::{Control, generate};
//!
//! for wheel in generate::starts_with_moves(&Flips::wheel(11, 4)?, 5, &Control::new().with_seed(7)).take(3) {
//!     assert_eq!(trefoil::solve(&wheel?, &Default::default())?.value(), Some(5));
//! }
//! # Ok::<(), trefoil::Error>(())
//! ```

mod draws;
mod layouts;

pub use draws::{
    Draws, Pair, pairs, planted_covers, random_layouts, random_starts, random_trees, rule_gap_trees,
    starts_with_moves, trees_with_steps, worst_starts,
};
pub use layouts::{TradeOff, each_extremal_layout, each_layout, trade_off};
