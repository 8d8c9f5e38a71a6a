//! trefoil's own format: the keys of an instance, in TOML or JSON. A puzzle states them as a type that derives
//! `Deserialize` and `JsonSchema`.

mod grid;
mod instance;
mod part;
mod setting;
mod tokens;
mod tree;
mod values;
mod write;

pub use grid::{Grid, Row, bare_rows, is_prose, json_rows};
pub use instance::{Describe, Dialect, Given, Keys, instance_schema};
pub use part::PartKeys;
pub use setting::Setting;
pub use tokens::split_toml;
pub use values::{At, Integer, OneOrList, Scalar, Switch, Tuple, Whole};
pub use write::{string, write_list, write_text};
