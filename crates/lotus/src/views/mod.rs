//! Words, text, pictures and the page to play on.

mod drawing;
mod flowers;
mod marks;
mod page;
mod question;
mod report;
mod svg;
mod text;
mod words;

pub use question::write_question;
pub use report::report;
