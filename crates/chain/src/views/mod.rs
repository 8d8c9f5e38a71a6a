//! Words, text, pictures and the page to play on.

mod cover;
mod page;
mod straight;
mod svg;
mod text;
mod words;
