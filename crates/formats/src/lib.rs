//! What the readers and writers of all files share: text in any encoding, errors with a place, the keys of
//! instances, answers as JSON, and solvers' output. This crate knows no puzzle. No input makes it panic or
//! recurse deeply.

pub mod answers;
mod document;
mod error;
mod format;
pub mod json;
pub mod keys;
mod notes;
mod place;
pub mod room;
pub mod solver_output;
mod source;
pub mod text;
mod words;

pub use document::{Asked, Document, Entry, MAX_INSTANCES, ReadOptions};
pub use error::{Fault, Parsed, ReadError};
pub use format::{Format, extension};
pub use notes::Notes;
pub use place::Place;
pub use source::{MAX_FILE_BYTES, Source, decode};
pub use words::{BadValue, choose, counted, fold, is_unprintable, printable, quoted, suggest};
