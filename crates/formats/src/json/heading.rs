//! What an answer is an answer to.

/// The names with which an answer says what it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    /// The puzzle.
    pub puzzle: &'static str,
    /// The task.
    pub task: &'static str,
    /// The rule, where the task depends on one.
    pub rule: Option<&'static str>,
}
