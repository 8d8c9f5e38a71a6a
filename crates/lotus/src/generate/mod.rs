//! Boards, layouts and puzzles to order.

mod card;
mod layouts;
mod pairs;

pub use card::Card;
pub use layouts::{random_layout, rectangle};
pub use pairs::Pairs;
