//! How text is to be written.

/// How text is to be written. The default suits a pipe: plain, whole, 100 columns wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Whether to use colour. It never carries anything that the characters do not.
    pub color: bool,
    /// Whether a person is watching, so that long solutions are abridged and sentences wrapped.
    pub terminal: bool,
    /// The columns that pictures and lists may fill.
    pub width: usize,
}

impl Style {
    /// For a terminal of so many columns.
    pub const fn terminal(width: usize, color: bool) -> Self {
        Self { color, terminal: true, width }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self { color: false, terminal: false, width: 100 }
    }
}
