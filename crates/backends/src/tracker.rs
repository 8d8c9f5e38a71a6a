//! The bounds of one part, as its optimiser sees them.

use trefoil_model::Assignment;

/// Connects an optimiser with the search as a whole. All figures are costs of the one part.
pub(crate) trait Tracker {
    /// Records a solution that has been checked against the part.
    fn offer(&mut self, assignment: &Assignment);

    /// Records that no solution costs less.
    fn raise(&mut self, lower: i64);

    /// Records that the part has no solution.
    fn refute(&mut self);

    /// The best solution recorded.
    fn best(&self) -> Option<&Assignment>;

    /// No solution costs less.
    fn lower(&self) -> i64;

    /// Only solutions that cost less than this are of use.
    fn upper(&self) -> Option<i64>;

    /// Whether there is nothing left to learn about the part.
    fn done(&self) -> bool;

    /// The observer's repair of an assignment that breaks only a network. It is unchecked.
    fn repair(&self, assignment: &Assignment) -> Option<Assignment>;
}
