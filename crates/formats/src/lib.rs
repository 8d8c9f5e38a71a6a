//! What the readers and writers of all files share: text in any encoding, errors with a place, TOML, and
//! answers as JSON. This crate knows no puzzle. No input makes it panic or recurse deeply.

mod document;
mod error;
mod format;
pub mod json;
mod notes;
pub mod room;
mod rows;
pub mod text;
pub mod toml;
mod words;

pub use document::{Document, Entry, ReadOptions};
pub use error::{Fault, Parsed, Place, ReadError, counted, is_unprintable, printable, quoted};
pub use format::Format;
pub use notes::Notes;
pub use rows::{Row, Rows};
pub use words::{BadValue, choose, fold, suggest};

/// The JSON Schema of instance files, which editors can apply to TOML.
pub const INSTANCE_SCHEMA: &str = include_str!("../schema/instance.json");

/// The JSON Schema of what [`json::write_answer`] writes.
pub const ANSWER_SCHEMA: &str = include_str!("../schema/answer.json");
