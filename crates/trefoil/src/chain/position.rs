//! A graph as a puzzle: its questions, and the steps that straighten it.

use std::io::{self, Write};
use std::sync::Arc;

use trefoil_chain::files::write_contest;
use trefoil_chain::rules::{self, Rule};
use trefoil_formats::quoted;

use super::graph::Graph;
use super::vertex::{Step, Vertex};
use crate::erased::erase;
use crate::error::Error;
use crate::instance::Instance;
use crate::task::Task;

/// A graph with the rule for its steps, and with any ends that a path is to have.
///
/// ```
/// use trefoil::chain::{Chain, Graph};
/// use trefoil::{Solution, Task};
///
/// let mut chain = Chain::new(Graph::from_pairs([(1, 3), (3, 2), (3, 4), (4, 5), (4, 6)])?);
/// let answer = trefoil::solve(&chain.instance(Task::Straighten)?, &Default::default())?;
/// if let Some(Solution::Steps(steps)) = answer.solution() {
///     chain.apply_all(&steps)?;
/// }
/// assert!(chain.is_solved());
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    graph: Graph,
    rule: Rule,
    ends: [Option<u32>; 2],
}

impl Chain {
    /// The puzzle on a graph, under [`Rule::KeepEnd`].
    pub fn new(graph: Graph) -> Self {
        Self { graph, rule: Rule::default(), ends: [None; 2] }
    }

    /// The start of an instance, if that is a chain.
    pub fn of(instance: &Instance) -> Option<Self> {
        let chain = instance.inner.downcast::<rules::Chain>()?;
        let graph = Graph::shared(Arc::new(chain.graph().clone()), None);
        Some(Self { graph, rule: chain.rule(), ends: chain.ends() })
    }

    /// The same under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same, where a [`Task::Path`] has to begin and end at the vertices of these names.
    pub fn with_ends(self, from: Option<&str>, to: Option<&str>) -> Result<Self, Error> {
        let find = |name| match self.graph.find(name) {
            Some(vertex) => Ok(vertex.index),
            None => Err(Error::input(format!("the graph has no vertex {}", quoted(name)))),
        };
        let [from, to] = [from, to].map(|end| end.map(find).transpose());
        Ok(Self { ends: [from?, to?], ..self })
    }

    /// The instance that asks [`Straighten`](Task::Straighten) of a tree, or [`Cover`](Task::Cover), [`Cycle`](Task::Cycle)
    /// or [`Path`](Task::Path) of any graph.
    pub fn instance(&self, task: Task) -> Result<Instance, Error> {
        let chain = self.asking(rules::Task::named(task.name())?)?.with_ends(self.ends)?;
        Instance::new(erase(chain), self.graph.note.clone())
    }

    fn asking(&self, task: rules::Task) -> Result<rules::Chain, Error> {
        Ok(rules::Chain::new((*self.graph.inner).clone(), self.rule, task)?)
    }

    /// The links and how they are hooked now.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// What one step may do.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Each step that the rule allows and that changes something, as it is asked for. A step may leave the chain in pieces
    /// for a while. A directed graph has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Step> {
        let (graph, keeps_end) = (&*self.graph.inner, self.rule == Rule::KeepEnd);
        let edges = graph.edges().filter(|_| graph.digraph().is_none());
        let cuts =
            edges.flat_map(move |[a, b]| [[a, b], [b, a]].into_iter().take(1 + usize::from(keeps_end)));
        cuts.flat_map(move |cut| {
            let firsts = if keeps_end { cut[0]..cut[0] + 1 } else { graph.vertices() };
            let pairs = firsts.flat_map(move |a| graph.vertices().map(move |b| [a, b]));
            let joins = pairs.filter(move |&[a, b]| (a < b || keeps_end && a > b) && !graph.has_edge(a, b));
            joins.map(move |join| self.graph.naming.step(rules::Step { cut, join }))
        })
    }

    /// Takes a step, if the rule allows it. That builds the graph anew, so give many to [`apply_all`](Self::apply_all).
    pub fn apply(&mut self, step: &Step) -> Result<(), Error> {
        self.apply_all(std::slice::from_ref(step))
    }

    /// Takes some steps in order, or none if any is not allowed.
    pub fn apply_all(&mut self, steps: &[Step]) -> Result<(), Error> {
        if self.graph.is_directed() {
            return Err(Error::input("a directed graph has no steps"));
        }
        let is_foreign =
            |end: &&Vertex| self.graph.vertex(end.index()).is_none_or(|own| own.name() != end.name());
        if let Some(foreign) =
            steps.iter().flat_map(|step| step.cut.iter().chain(&step.join)).find(is_foreign)
        {
            return Err(Error::input(format!("the vertex {} is of another graph", quoted(&foreign.name()))));
        }
        let indices = |edge: &[Vertex; 2]| edge.each_ref().map(|end| end.index);
        let steps =
            steps.iter().map(|step| rules::Step { cut: indices(&step.cut), join: indices(&step.join) });
        let edges =
            self.asking(rules::Task::Cover)?.edges_after(&Vec::from_iter(steps)).map_err(Error::input)?;
        self.graph.inner =
            Arc::new(trefoil_graph_io::Graph::new(self.graph.inner.names().clone(), &edges)?.0);
        Ok(())
    }

    /// The neighbours that links have beyond two each, summed over the links.
    pub fn measure(&self) -> usize {
        let graph = &self.graph.inner;
        graph.vertices().map(|link| graph.neighbours(link).len().saturating_sub(2)).sum()
    }

    /// Whether it is one straight chain.
    pub fn is_solved(&self) -> bool {
        let edges = Vec::from_iter(self.graph.inner.edges());
        self.asking(rules::Task::Cover).is_ok_and(|chain| chain.require_straight(&edges).is_ok())
    }

    /// Writes it as the contest gives a tree: the number of links, and then their pairs, counted from 1.
    pub fn write_contest(&self, out: &mut dyn Write) -> io::Result<()> {
        write_contest(out, &self.graph.inner)
    }
}
