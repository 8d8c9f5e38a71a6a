//! Depth-first search through the layouts of a space.

mod flowers;
mod pieces;
mod search;

use trefoil_control::TooLarge;

use super::space::Space;
use crate::rules::Dir;
pub(crate) use search::{Backtrack, Backtracked};

/// A search that starts at `guide`, if that is in the space, and so meets similar layouts first.
pub(crate) fn backtracking<'a>(
    space: &'a Space<'a>,
    guide: Option<&[Dir]>,
) -> Result<Box<dyn Backtrack + 'a>, TooLarge> {
    Ok(if space.board.is_lotus() {
        Box::new(flowers::Flowers::new(space, guide))
    } else {
        Box::new(pieces::Pieces::new(space, guide)?)
    })
}
