//! A graph with its task and its rule.

use trefoil_answer::InvalidInstance;
use trefoil_graph_io::Graph;

use super::task::Task;
use super::tree;

/// What one step of straightening may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Move one end of an edge.
    #[default]
    KeepEnd,
    /// Remove any edge and add any edge.
    Free,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::KeepEnd, Self::Free];

    /// The name in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::KeepEnd => "keep-end",
            Self::Free => "free",
        }
    }
}

/// A graph and its task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    graph: Graph,
    rule: Rule,
    task: Task,
}

impl Chain {
    /// Validates a puzzle: `straighten` needs a tree.
    pub fn new(graph: Graph, rule: Rule, task: Task) -> Result<Self, InvalidInstance> {
        if task == Task::Straighten {
            tree::require_tree(&graph)?;
        }
        Ok(Self { graph, rule, task })
    }

    /// The links and how they are hooked.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The rule for `straighten`.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The question asked.
    pub fn task(&self) -> Task {
        self.task
    }
}
