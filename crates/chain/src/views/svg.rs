//! Pictures of chains.

use std::collections::HashSet;

use trefoil_draw::svg::sequence::{self, Frame};
use trefoil_draw::svg::{
    Figure, LEAST_WIDTH, MOST_NAMED_ON_RING, MOST_SPREAD, Network, PAGE_WIDTH, Type, pill_sample,
};
use trefoil_draw::{DrawError, limit, numbers};
use trefoil_graph_io::{Adjacency, Graph};
use trefoil_puzzle::{Motion, Pictures};

use super::straight::straightened;
use super::{cover, words};
use crate::rules::{Chain, Rule, Solution, Step, Task};

const MOST_LISTED_STEPS: usize = 24;
const GAP: f64 = 56.0;

impl Pictures for Chain {
    fn require_size(&self) -> Result<(), DrawError> {
        limit("a picture of a graph", "vertices", self.graph().vertex_count(), 200_000)
    }

    fn pieces(&self) -> usize {
        self.graph().vertex_count()
    }

    fn picture(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let graph = self.graph();
        match solution {
            Some(Solution::Steps(steps)) => Ok(before_and_after(self, steps)),
            Some(solution) => Ok(cover::picture(graph, solution)),
            None => Ok(self.thumbnail(None)?.centred(LEAST_WIDTH, 0.0)),
        }
    }

    fn thumbnail(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let graph = self.graph();
        match solution {
            Some(Solution::Steps(steps)) => Ok(before(graph, steps)),
            Some(solution) => Ok(cover::paths(graph, solution)),
            None if self.task() == Task::Straighten => Ok(before(graph, &[])),
            None => cover::uncovered(graph),
        }
    }

    fn card(&self) -> Option<Result<[Figure; 2], DrawError>> {
        (self.task() == Task::Straighten).then(|| Ok([before(self.graph(), &[]), one_line(self)]))
    }

    /// Laying out a graph takes far longer than drawing it, so it fills a sheet sooner.
    fn layout_cost(&self) -> usize {
        4 * self.graph().vertex_count().min(MOST_SPREAD)
    }

    fn sequence(&self, solution: &Solution, motion: Motion) -> Option<Result<Figure, DrawError>> {
        let Solution::Steps(steps) = solution else { return None };
        Some(match motion {
            Motion::Strip => strip(self, steps),
            Motion::Animation => animation(self, steps),
        })
    }
}

/// The goal of straightening, with what a step is.
fn one_line(chain: &Chain) -> Figure {
    let (mut line, links) = (Figure::new(260.0, 30.0), chain.graph().vertex_count().min(7));
    let x = |link: usize| 130.0 + 38.0 * (link as f64 - (links - 1) as f64 / 2.0);
    // In a longer chain, dots stand for the links in the middle.
    let is_cut = chain.graph().vertex_count() > links;
    for run in if is_cut { vec![0..3, 4..7] } else { Vec::from_iter(std::iter::once(0..links)) } {
        line.lines("bond", [((x(run.start), 15.0), (x(run.end - 1), 15.0))]);
        run.for_each(|link| write!(line, r#"<circle class="link" cx="{}" cy="15" r="10"/>"#, x(link)));
    }
    if is_cut {
        line.text("label", "middle", (130.0, 16.0), "…");
    }
    let step = match chain.rule() {
        Rule::KeepEnd => "A step takes one link off a neighbour, and hooks it to another link.",
        _ => "A step parts two links, and joins any two.",
    };
    line.captioned(260.0, &[(Type::Note, "One line, in any order."), (Type::Note, step)])
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// Draws the links, ringing those with more than two neighbours.
fn links(network: &Network, figure: &mut Figure, edges: &Adjacency) {
    if !network.is_fine() {
        for (class, crowded) in [("link", false), ("crowded", true)] {
            let class = if network.pills.is_empty() { "link" } else { class };
            let links = edges.vertices().filter(|&link| (edges.neighbours(link).len() > 2) == crowded);
            network.vertices(figure, class, false, links);
        }
        network.names(figure);
    }
}

fn before(graph: &Graph, steps: &[Step]) -> Figure {
    let network = Network::spread(graph);
    let cut: HashSet<_> = steps.iter().map(|step| sorted(step.cut)).collect();
    let [kept_class, cut_class] = if network.is_fine() { ["hair", "cut-hair"] } else { ["bond", "cut"] };
    let mut figure = network.blank();
    network.edges(&mut figure, kept_class, graph.edges().filter(|edge| !cut.contains(edge)));
    network.edges(&mut figure, cut_class, graph.edges().filter(|edge| cut.contains(edge)));
    links(&network, &mut figure, graph);
    figure
}

fn before_and_after(chain: &Chain, steps: &[Step]) -> Figure {
    let (graph, order) = (chain.graph(), straightened(chain, steps));
    let before = before(graph, steps);
    // A small chain ends up beside its start, and a larger one below it.
    let beside = PAGE_WIDTH - GAP - before.width;
    let room = if beside > PAGE_WIDTH / 2.0 { beside } else { before.width.max(PAGE_WIDTH) };
    let network = Network::winding(graph, &order, room);
    let edges = || order.windows(2).map(|pair| [pair[0], pair[1]]);
    let [cut, kept, joined] =
        if network.is_fine() { ["cut-hair", "hair", "join-hair"] } else { ["cut", "bond", "join"] };
    let mut after = network.blank();
    network.edges(&mut after, kept, edges().filter(|&[a, b]| graph.has_edge(a, b)));
    network.edges(&mut after, joined, edges().filter(|&[a, b]| !graph.has_edge(a, b)));
    links(&network, &mut after, &Adjacency::new(order.len(), &[]));
    if steps.is_empty() {
        return after;
    }
    let after = after.headed(&format!("After {}", numbers::counted(steps.len(), "step")));
    let panels = Figure::flow([before.headed("Before"), after], PAGE_WIDTH, GAP, 24.0);
    let width = panels.width.max(LEAST_WIDTH);
    let mut key = vec![(Figure::stroke(cut), "unhooked"), (Figure::stroke(joined), "newly hooked")];
    key.extend((!network.pills.is_empty()).then(|| (pill_sample("crowded", 9), "more than two neighbours")));
    let mut parts = vec![panels, Figure::key(key, width)];
    if steps.len() <= MOST_LISTED_STEPS && !network.pills.is_empty() {
        let line = |(number, &step)| {
            Figure::paragraph(&format!("{number}. {}", words::step(chain, step)), Type::Note, width)
        };
        parts.push(Figure::column((1..).zip(steps).map(line), 1.0).headed("The steps"));
    }
    Figure::column(parts, 18.0)
}

/// The links stay in place, round a circle in the order in which they end.
fn frames(chain: &Chain, steps: &[Step]) -> Result<Vec<Frame>, DrawError> {
    let graph = chain.graph();
    limit("a sequence of frames", "links", graph.vertex_count(), MOST_NAMED_ON_RING)?;
    sequence::limit_frames(steps.len(), graph.vertex_count())?;
    let network = Network::ring(graph, &straightened(chain, steps));
    let frame = |taken: usize| {
        let (edges, last) = (chain.edges_after(&steps[..taken])?, steps[..taken].last());
        let (mut figure, edges) = (network.blank(), Adjacency::new(graph.vertex_count(), &edges));
        network.edges(&mut figure, "cut", last.map(|step| step.cut));
        network.edges(&mut figure, "bond", edges.edges());
        network.edges(&mut figure, "join", last.map(|step| step.join));
        links(&network, &mut figure, &edges);
        Ok(Frame { figure, caption: last.map(|&step| words::step(chain, step)).unwrap_or_default() })
    };
    (0..=steps.len()).map(frame).collect()
}

fn frame_key() -> [(Figure, &'static str); 2] {
    [(Figure::stroke("cut"), "just unhooked"), (Figure::stroke("join"), "just hooked")]
}

/// A frame after each step.
fn strip(chain: &Chain, steps: &[Step]) -> Result<Figure, DrawError> {
    let scale = if chain.graph().vertex_count() <= 10 { 1.0 } else { 0.7 };
    Ok(sequence::strip(frames(chain, steps)?, scale, frame_key()))
}

/// The steps, one after another.
fn animation(chain: &Chain, steps: &[Step]) -> Result<Figure, DrawError> {
    Ok(sequence::flip_book(frames(chain, steps)?, "Step", frame_key()))
}
