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
    ends: [Option<u32>; 2],
    start: Vec<Vec<u32>>,
}

impl Chain {
    /// Validates a puzzle: `straighten` needs a tree.
    pub fn new(graph: Graph, rule: Rule, task: Task) -> Result<Self, InvalidInstance> {
        if task == Task::Straighten {
            if graph.digraph().is_some() {
                return Err(InvalidInstance::new(
                    "a directed graph needs the task `cover`, `cycle` or `path`",
                ));
            }
            tree::require_tree(&graph)?;
        }
        Ok(Self { graph, rule, task, ends: [None; 2], start: Vec::new() })
    }

    /// The same `path`, which has to begin and end at these vertices, as far as they are given.
    pub fn with_ends(self, ends: [Option<u32>; 2]) -> Result<Self, InvalidInstance> {
        let count = self.graph.vertex_count();
        let fault = match ends {
            [None, None] => return Ok(Self { ends, ..self }),
            _ if self.task != Task::Path => {
                format!("`from` and `to` go with the task `path`, not with `{}`", self.task)
            }
            _ if ends.iter().flatten().any(|&end| end as usize >= count) => {
                "an end is no vertex of the graph".into()
            }
            [from, to] if from == to && count > 1 => {
                "`from` and `to` are the same vertex; the task for that is `cycle`".into()
            }
            _ => return Ok(Self { ends, ..self }),
        };
        Err(InvalidInstance::new(fault))
    }

    /// The same `cover`, where a player begins with these paths.
    pub fn with_start(self, start: Vec<Vec<u32>>) -> Result<Self, InvalidInstance> {
        self.covered_by(&start)
            .map_err(|violation| InvalidInstance::new(format!("in `start`, {violation}")))?;
        Ok(Self { start, ..self })
    }

    /// The paths that a player of a `cover` begins with. Any can be parted, so the optimum does not depend on them.
    pub fn start(&self) -> &[Vec<u32>] {
        &self.start
    }

    /// The fewest vertices that make a cycle.
    pub fn shortest_cycle(&self) -> usize {
        if self.graph.digraph().is_some() { 2 } else { 3 }
    }

    /// Where a `path` has to begin and end.
    pub fn ends(&self) -> [Option<u32>; 2] {
        self.ends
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
