//! From files to instances.

mod asked;
mod content;
mod document;
mod reader;
mod setting;
mod stream;

pub use asked::asked_by;
pub use content::{dialects, read, sketch};
pub use document::{Document, Entry};
pub use reader::Reader;
pub use setting::Setting;
pub use stream::{Batch, Stream};
