//! Words, text, pictures and the page to play on.

mod canvas;
mod drawing;
mod marks;
mod page;
mod plane;
mod question;
mod report;
mod svg;
mod text;
mod words;

pub use question::write_question;
pub use report::report;
