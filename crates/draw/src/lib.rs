//! Figures, pages, terminal text and charts, from which each puzzle builds its views. This crate knows no puzzle.

mod error;
mod fonts;
pub mod html;
mod markup;
pub mod numbers;
pub mod pdf;
pub mod png;
pub mod svg;
pub mod text;
pub mod tree;
mod words;

pub use error::{DrawError, limit};
pub use markup::Escaped;
pub use words::{capitalised, sentence};
