//! What a puzzle implements, and all that is done alike with any puzzle's files and views.
//!
//! [`Puzzle`] gathers the traits. This crate knows no puzzle.

mod bare_grid;
mod detect;
mod files;
pub mod game;
mod instance;
pub mod json;
mod play;
mod provenance;
mod puzzle;
pub mod svg;
pub mod text;
mod views;
mod words;

pub use bare_grid::{is_bare_grid, split_title};
pub use detect::{Detected, detect};
pub use files::{Files, FromGraph};
pub use instance::write_instance;
pub use play::{Game, Playable, Scene, Solve, digits, limit_play, no_start};
pub use puzzle::Puzzle;
pub use views::{Motion, Pictures, Sketch, Text, Words};
