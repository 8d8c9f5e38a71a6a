//! trefoil's own format: one instance of any puzzle in TOML.

mod dialect;
mod syntax;
mod value;
mod write;

pub use dialect::{Dialect, TopLevel, could_be_title, has_puzzle, opens, top_level};
pub use syntax::Tree;
pub use value::{Table, Value};
pub use write::{string, write_list, write_text};
