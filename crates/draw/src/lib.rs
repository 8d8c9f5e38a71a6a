//! Figures, pages, terminal text and charts, from which each puzzle builds its views. This crate knows no puzzle.

mod error;
#[cfg(feature = "render")]
mod fonts;
pub mod html;
mod markup;
pub mod numbers;
#[cfg(feature = "render")]
pub mod pdf;
#[cfg(feature = "render")]
pub mod png;
pub mod svg;
pub mod text;
pub mod tree;
#[cfg(not(feature = "render"))]
mod unrendered;
mod words;

pub use error::{DrawError, limit};
pub use markup::Escaped;
#[cfg(not(feature = "render"))]
pub use unrendered::{pdf, png};
pub use words::{capitalised, sentence};
