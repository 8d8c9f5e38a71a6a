//! Boards, layouts and puzzles to order.

mod layouts;
mod pairs;

pub use layouts::{random_layout, rectangle};
pub use pairs::Pairs;
