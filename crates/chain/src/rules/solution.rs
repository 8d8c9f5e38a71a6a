//! What solving an instance gives.

/// One edge removed and one added. Under `keep-end`, `cut` is `[link, from]` and `join` is `[link, to]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The edge removed.
    pub cut: [u32; 2],
    /// The edge added.
    pub join: [u32; 2],
}

/// The witness of an answer. Each task has one variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Solution {
    /// `straighten`.
    Steps(Vec<Step>),
    /// `cover`: each path's vertices in order.
    Paths(Vec<Vec<u32>>),
}

/// An answer to one instance.
pub type Answer = trefoil_answer::Answer<Solution>;
