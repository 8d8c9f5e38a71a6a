//! Trees: `straighten` under both rules, and `cover`, in linear time.

mod rooted;
mod steps;

use trefoil_answer::Argument;
use trefoil_graph_io::Graph;

use crate::rules::{Chain, DEGREE_COUNT, Rule, SEPARATOR, Solution, Task};

pub(crate) use rooted::Rooted;

/// What is asked of a tree. Each is a path cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// One step fewer than the fewest paths that all lead away from a leaf.
    KeepEnd,
    /// One step fewer than the fewest paths.
    Free,
    /// The fewest paths.
    Cover,
}

/// A tree and its question.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub graph: &'a Graph,
    pub rooted: &'a Rooted,
    pub question: Question,
}

impl<'a> Tree<'a> {
    /// `rooted` is the layout of the chain's graph.
    pub fn new(chain: &'a Chain, rooted: &'a Rooted) -> Self {
        let question = match (chain.task(), chain.rule()) {
            (Task::Cover, _) => Question::Cover,
            (_, Rule::Free) => Question::Free,
            _ => Question::KeepEnd,
        };
        Self { graph: chain.graph(), rooted, question }
    }

    /// The task's value.
    pub fn optimum(&self) -> i64 {
        self.value(&self.best_edges())
    }

    /// A short proof that meets the optimum.
    pub fn argument(&self) -> Argument {
        let (kind, mut witness): (_, Vec<u32>) = if self.question == Question::KeepEnd {
            let crowded = self.graph.vertices().filter(|&link| self.graph.neighbours(link).len() > 2);
            (DEGREE_COUNT, crowded.collect())
        } else {
            let (tree, bends) = (self.rooted, self.bends());
            let listed = tree.places().filter(|&place| bends[place]);
            (SEPARATOR, listed.map(|place| tree.link(place)).collect())
        };
        witness.sort_unstable();
        Argument { kind, witness }
    }

    /// The edges of a best cover. From the leaves up, each link takes as many of its children's paths as
    /// it can; one that takes two has no degree left for its parent.
    pub fn best_edges(&self) -> Vec<bool> {
        let tree = self.rooted;
        let residual = if self.question == Question::KeepEnd { 1 } else { 2 };
        let (mut kept, mut full) = (vec![false; tree.places().len()], vec![false; tree.places().len()]);
        for place in tree.places().rev() {
            let open = tree.children(place).filter(|&child| !full[child]);
            full[place] = open.take(residual).map(|child| kept[child] = true).count() == 2;
        }
        kept
    }

    /// The places where the best cover's paths turn from one child to another. Without them the tree falls
    /// into paths, and these outnumber them by the size of the cover.
    pub fn bends(&self) -> Vec<bool> {
        let kept = self.best_edges();
        self.rooted.places().map(|place| self.rooted.kept_children(place, &kept).count() == 2).collect()
    }

    /// The value when no edge is dropped.
    pub fn base_value(&self) -> i64 {
        i64::from(self.question == Question::Cover)
    }

    /// The value when these edges are kept.
    pub fn value(&self, kept: &[bool]) -> i64 {
        self.base_value() + kept[1..].iter().filter(|&&kept| !kept).count() as i64
    }

    pub fn solution(&self, kept: &[bool]) -> Solution {
        match self.question {
            Question::KeepEnd => Solution::Steps(self.rooted.keep_end_steps(kept)),
            Question::Free => Solution::Steps(self.rooted.free_steps(kept)),
            Question::Cover => Solution::Paths(self.rooted.paths(kept)),
        }
    }
}
