//! What the searches for flowers and for any piece have in common.

use trefoil_control::{Control, Stopped};

use crate::methods::layouts::space::Ranges;
use crate::rules::Dir;

/// The work between two looks at the control.
pub(super) const POLL_EVERY: u64 = 1 << 16;

/// Why the search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backtracked {
    /// It stands at a layout of the space.
    Found,
    /// It has seen every layout.
    Exhausted,
    /// It has used up its work, and can go on.
    Paused,
}

pub(crate) trait Backtrack {
    /// Searches on for the next layout within limits, which may be tighter from call to call. It takes at most about
    /// `work` steps, which it deducts.
    fn advance(&mut self, limits: Ranges, work: &mut u64, control: &Control) -> Result<Backtracked, Stopped>;

    /// The layout found.
    fn layout(&self) -> &[Dir];
}
