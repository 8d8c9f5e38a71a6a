//! 25 Lotus Flowers: extremal layouts, shortest plans, the farthest layouts, and the inventor's ten questions.
//!
//! ```
//! use trefoil_control::Control;
//! use trefoil_engine::{Portfolio, Route};
//! use trefoil_lotus::rules::{Board, Goal, Lotus, Require, Task};
//!
//! let classic = Board::disc(Board::CLASSIC_RADIUS)?;
//! assert_eq!(trefoil_lotus::count(&classic, &Control::new())?.to_string(), "6901819392");
//!
//! let lotus = Lotus::new(classic, None, Some(Goal::Mirror), Require::default(), Task::Transform)?;
//! let portfolio = Portfolio::new(Route::Auto, &Control::new());
//! assert_eq!(portfolio.solve(&*trefoil_lotus::problem(&lotus))?.value, Some(32));
//! # Ok::<(), trefoil_engine::SolveError>(())
//! ```

mod cross_check;
mod encodings;
pub mod files;
pub mod generate;
mod methods;
mod proofs;
mod puzzle;
mod questions;
pub mod rules;
mod tasks;
pub mod views;

pub use encodings::layout::state_layout;
pub use methods::layouts::count::count;
pub use methods::layouts::listing::{VisitLayout, layouts};
pub use methods::layouts::loops::{LoopClass, Loops, loops};
pub use questions::questions;
pub use tasks::existence::Finding;
pub use tasks::optima::optima;
pub use tasks::problem;
pub use tasks::survey::{Comparison, Survey, compare, survey};
pub use tasks::trade_off::{TradeOff, trade_off};
