//! Lines, lists and pictures as text, for a terminal or a pipe.

mod canvas;
pub mod chart;
mod page;
mod style;

pub use canvas::{Canvas, write_cells};
pub use page::{INDENT, Ink, Page, SCREENFUL};
pub use style::Style;
