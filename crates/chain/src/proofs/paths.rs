//! The plain model of paths: a variable for each edge, a limit at each vertex, and no cycle.

use rustc_hash::FxHashSet;
use trefoil_graph_io::Graph;
use trefoil_model::Lit;
use trefoil_proof::{Constraint, Cut, Cuts, Fact, ProveError, Statement, unit};

use crate::rules::{Answer, Chain, Solution, Task};

/// The edges at a vertex; or in a directed graph, the arcs that leave it or those that enter it.
pub(super) struct Port {
    pub lits: Vec<Lit>,
    /// How many may be taken.
    pub limit: usize,
    /// The fact that says so, if there are more.
    pub at_most: Option<Fact>,
    /// In a cycle, the fact that just so many are.
    pub at_least: Option<Fact>,
}

pub(super) struct Paths<'a> {
    pub chain: &'a Chain,
    pub statement: Statement,
    names: Vec<String>,
    /// The edges or arcs in increasing order, each with the variable that says that it is taken.
    pub links: Vec<([u32; 2], Lit)>,
    pub ports: Vec<Port>,
    /// For `path`: there are enough edges for one.
    pub enough: Option<Fact>,
}

/// What each vertex is called in the model: by its name if all are plain, or else by a number that the legend lists.
pub(super) fn name_vertices(statement: &mut Statement, graph: &Graph) -> Vec<String> {
    if graph.has_plain_names() {
        return graph.vertices().map(|vertex| graph.name(vertex).into()).collect();
    }
    let number = |vertex: u32| {
        statement
            .explain(format_args!("number {}", vertex + 1), format_args!("vertex {}", graph.name(vertex)));
        (vertex + 1).to_string()
    };
    graph.vertices().map(number).collect()
}

impl<'a> Paths<'a> {
    pub fn new(chain: &'a Chain, answer: &Answer) -> Result<Self, ProveError> {
        let (graph, task, is_directed) = (chain.graph(), chain.task(), chain.graph().digraph().is_some());
        let question = match task {
            Task::Straighten => {
                "What are the fewest steps that straighten the chain? Each cuts one edge, and those that none cuts are paths."
            }
            Task::Cover => {
                "What are the fewest paths that cover the graph? They are as many as the vertices, less their edges."
            }
            Task::Path => "Is there a path through every vertex?",
            Task::Cycle => "Is there a cycle through every vertex?",
        };
        let mut statement =
            Statement::new(question, 4 * (graph.vertex_count() + 2 * graph.edge_count()) as u128)?;
        let (name, noun) =
            if is_directed { ("arc", "arc from vertex A to") } else { ("edge", "edge between vertex A and") };
        let meaning = if task == Task::Straighten { "is never cut" } else { "is taken" };
        statement.explain(format_args!("{name}_A_B"), format_args!("the {noun} vertex B {meaning}."));
        let names = name_vertices(&mut statement, graph);

        let in_order = |[a, b]: [u32; 2]| if is_directed { [a, b] } else { [a.min(b), a.max(b)] };
        let (marked, is_taken): (FxHashSet<_>, _) = match &answer.solution {
            Some(Solution::Steps(steps)) => (steps.iter().map(|step| in_order(step.cut)).collect(), false),
            solution => (solution.iter().flat_map(Solution::edges).map(in_order).collect(), true),
        };
        let var = |[a, b]: [u32; 2]| {
            (
                [a, b],
                statement.var(
                    format_args!("{name}_{}_{}", names[a as usize], names[b as usize]),
                    marked.contains(&[a, b]) == is_taken,
                ),
            )
        };
        let links = graph.links().map(var).collect();
        let mut paths = Self { chain, statement, names, links, ports: Vec::new(), enough: None };
        paths.limit_degrees();

        let (statement, vertices) = (&mut paths.statement, graph.vertex_count() as i64);
        let weighing = |weight| paths.links.iter().map(move |link| (weight, link.1));
        match task {
            Task::Straighten => statement.minimize(weighing(-1), vertices - 1),
            Task::Cover => statement.minimize(weighing(-1), vertices),
            Task::Path => {
                statement.rule("One path has one edge less than it has vertices.");
                paths.enough = Some(statement.at_least(weighing(1), vertices - 1));
            }
            Task::Cycle => {}
        }
        statement.lazy_rule(match task {
            Task::Cycle => "No shorter cycle closes: among some of the vertices, but not all, there are fewer edges than vertices.",
            _ => "No cycle closes: among any vertices, there are fewer edges than vertices.",
        });
        Ok(paths)
    }

    pub fn is_directed(&self) -> bool {
        self.chain.graph().digraph().is_some()
    }

    /// The port by which a link leaves a vertex, and that by which one enters it.
    pub fn ports_of(&self, vertex: u32) -> [usize; 2] {
        if self.is_directed() { [0, 1].map(|side| 2 * vertex as usize + side) } else { [vertex as usize; 2] }
    }

    /// The ports at a link's ends.
    pub fn ends(&self, [tail, head]: [u32; 2]) -> [usize; 2] {
        [self.ports_of(tail)[0], self.ports_of(head)[1]]
    }

    fn limit_degrees(&mut self) {
        let (is_cycle, per_vertex) = (self.chain.task() == Task::Cycle, 1 + usize::from(self.is_directed()));
        let mut ports = vec![(Vec::new(), 2 / per_vertex); per_vertex * self.chain.graph().vertex_count()];
        for &(link, lit) in &self.links {
            self.ends(link).into_iter().for_each(|port| ports[port].0.push(lit));
        }
        for (end, side) in self.chain.ends().into_iter().zip([1, 0]) {
            end.into_iter().for_each(|end| ports[self.ports_of(end)[side]].1 -= 1);
        }
        let many = match (is_cycle, self.is_directed()) {
            (true, true) => "Each vertex has one arc out, and one in.",
            (true, false) => "Each vertex has two edges.",
            (false, true) => "Each vertex has at most one arc out, and at most one in.",
            (false, false) => "Each vertex has at most two edges.",
        };
        let ends = if self.chain.ends() == [None; 2] { "" } else { " A given end has one less." };
        let rows = if is_cycle {
            "The rows are in the order of the vertices."
        } else {
            "One that has no more to take needs no row."
        };
        self.statement.rule(format_args!("{many}{ends} {rows}"));
        for (lits, limit) in ports {
            let terms = || unit(lits.iter().copied());
            let [at_least, at_most] = match is_cycle {
                true => self.statement.exactly(terms(), limit as i64).map(Some),
                false => [None, (lits.len() > limit).then(|| self.statement.at_most(terms(), limit as i64))],
            };
            self.ports.push(Port { at_most: at_most.filter(|_| lits.len() > limit), lits, limit, at_least });
        }
    }
}

impl Cuts for Paths<'_> {
    /// A cut's name is its vertices, in order.
    fn cut(&self, set: &[u32]) -> Option<Cut> {
        let vertices = self.chain.graph().vertex_count();
        let is_proper = self.chain.task() != Task::Cycle || set.len() < vertices;
        (set.is_sorted_by(|a, b| a < b) && (*set.last()? as usize) < vertices && is_proper).then(|| {
            let leaving = |&tail: &u32| {
                let first = self.links.partition_point(|link| link.0[0] < tail);
                self.links[first..].iter().take_while(move |link| link.0[0] == tail)
            };
            let inside = set.iter().flat_map(leaving).filter(|link| set.binary_search(&link.0[1]).is_ok());
            let names = Vec::from_iter(set.iter().map(|&vertex| &*self.names[vertex as usize]));
            Cut {
                words: format!("The {} vertices {}.", set.len(), names.join(" ")),
                constraint: Constraint::at_most(unit(inside.map(|link| link.1)), set.len() as i64 - 1),
            }
        })
    }
}
