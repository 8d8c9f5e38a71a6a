//! Goals that may leave some pieces open.

use super::lattice::Dir;
use super::layout::Layout;

/// Each piece's position, by peg, with `None` where any will do.
pub type Pattern = Vec<Option<Dir>>;

/// The pattern that only this layout agrees with.
pub fn exactly(layout: &[Dir]) -> Pattern {
    layout.iter().copied().map(Some).collect()
}

/// The layout of a pattern that leaves no piece open.
pub fn whole(pattern: &[Option<Dir>]) -> Option<Layout> {
    pattern.iter().copied().collect()
}

/// Whether a layout has each position that a pattern gives.
pub fn agrees(pattern: &[Option<Dir>], layout: &[Dir]) -> bool {
    pattern.iter().zip(layout).all(|(wanted, &dir)| wanted.is_none_or(|wanted| wanted == dir))
}
