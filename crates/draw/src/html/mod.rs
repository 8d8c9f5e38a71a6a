//! Pages that are one file each and work offline.

mod game;
mod page;
mod script;

pub use game::game;
pub use page::{REPORT_STYLE, inline, page};
