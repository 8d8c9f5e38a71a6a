//! Finding a short reason why a graph has no Hamiltonian cycle or path. The rules verify each before it is given.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use trefoil_answer::{Argument, ArgumentKind};
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_hamilton::pieces_without;
use trefoil_matching::Matching;

use super::closure::undirected;
use crate::rules::{Chain, HALL, SEPARATOR, Task, UNREACHABLE, listed};

/// A vertex or an edge, in the copies of the graph that are made here.
const BYTES_PER_ELEMENT: u128 = 60;

/// How many of a vertex's neighbours are compared with each other.
const SAMPLED_NEIGHBOURS: usize = 6;
/// A graph with fewer vertices has no room for clusters that hold up a search.
const LEAST_CLUSTERED: usize = 16;

/// A verified argument, and the same in a few words.
pub(crate) struct Obstruction {
    pub argument: Argument,
    pub reason: String,
    /// What it is proven by.
    pub method: &'static str,
}

/// The simplest obstruction that a few passes over the graph show.
pub(crate) fn find(chain: &Chain, control: &Control) -> Result<Option<Obstruction>, SolveError> {
    let size = chain.graph().vertex_count() + 2 * chain.graph().edge_count();
    ensure_memory("looking for a separator", BYTES_PER_ELEMENT * size as u128)?;
    for simple in [by_cut_vertex_or_sides, by_directions, by_hubs, by_brokers] {
        control.check()?;
        if let Some(found) = simple(chain) {
            return Ok(Some(found));
        }
    }
    by_matching(chain, control)
}

fn verified(
    chain: &Chain,
    kind: ArgumentKind,
    witness: Vec<u32>,
    reason: impl FnOnce(&[u32]) -> String,
) -> Option<Obstruction> {
    let argument = Argument { kind, witness };
    chain.verify(&argument).ok()?;
    let method = match kind {
        HALL => "a matching",
        UNREACHABLE => "the directions of the arcs",
        _ => "a separator",
    };
    Some(Obstruction { reason: reason(&argument.witness), method, argument })
}

fn by_separator(chain: &Chain, witness: Vec<u32>) -> Option<Obstruction> {
    verified(chain, SEPARATOR, witness, |vertices| {
        let (names, task) = (listed(chain.graph(), vertices, ", "), chain.task());
        format!("removing the separator {names} leaves more pieces than a {task} can pass through")
    })
}

fn by_cut_vertex_or_sides(chain: &Chain) -> Option<Obstruction> {
    let (graph, task) = (undirected(chain.graph(), None).ok()?, chain.task());
    let Some(pieces) = pieces_without(&graph) else {
        return verified(chain, SEPARATOR, Vec::new(), |_| "the graph is not connected".into());
    };
    let most = graph.vertices().rev().max_by_key(|&vertex| pieces[vertex as usize]);
    let suspects =
        chain.ends().into_iter().chain([most]).flatten().filter(|&vertex| pieces[vertex as usize] > 1);
    let by_cut_vertex = |cut: u32| {
        let (name, pieces) = (chain.graph().name(cut), pieces[cut as usize]);
        let role = if chain.ends().contains(&Some(cut)) { ", which has to be an end," } else { "" };
        verified(chain, SEPARATOR, vec![cut], |_| {
            format!("removing the cut vertex {name}{role} leaves {pieces} pieces")
        })
    };
    suspects.filter_map(by_cut_vertex).next().or_else(|| {
        let sides = graph.sides()?;
        let (a, b): (Vec<u32>, Vec<u32>) = graph.vertices().partition(|&vertex| sides[vertex as usize]);
        let (small, large) = (a.len().min(b.len()), a.len().max(b.len()));
        let reason = |_: &[u32]| {
            if large > small + usize::from(task == Task::Path) {
                format!("the graph is bipartite, with unequal sides of {small} and {large} vertices")
            } else {
                format!("the graph is bipartite, with sides of {small} and {large} vertices, and a given end is on the wrong one")
            }
        };
        [a, b].into_iter().find_map(|side| verified(chain, SEPARATOR, side, reason))
    })
}

/// The strong components have to be one, or for a path to follow each other.
fn by_directions(chain: &Chain) -> Option<Obstruction> {
    let (graph, [from, to]) = (chain.graph(), chain.ends());
    let mut copy = DiGraph::<(), ()>::with_capacity(graph.vertex_count(), graph.digraph()?.arc_count());
    graph.vertices().for_each(|_| _ = copy.add_node(()));
    copy.extend_with_edges(graph.links().map(|[tail, head]| (tail, head)));
    // No arc leads to a later one.
    let components = kosaraju_scc(&copy);
    let mut place = vec![0; graph.vertex_count()];
    (0..).zip(&components).for_each(|(at, nodes)| nodes.iter().for_each(|node| place[node.index()] = at));
    let mut follows = vec![false; components.len()];
    for [tail, head] in graph.links().map(|arc| arc.map(|end| place[end as usize])) {
        follows[head] |= tail == head + 1;
    }
    let member = |at: usize| components[at][0].index() as u32;
    let (sink, source) = (member(0), member(components.len() - 1));
    let gap = (1..components.len()).find(|&at| !follows[at - 1]).map(|at| [member(at - 1), member(at)]);
    let pairs = [gap, Some([from.unwrap_or(sink), source]), Some([sink, to.unwrap_or(source)])];
    pairs.into_iter().flatten().filter(|_| components.len() > 1).find_map(|pair| {
        let [a, b] = pair.map(|vertex| graph.name(vertex));
        let back = if gap == Some(pair) { ", nor back" } else { "" };
        verified(chain, UNREACHABLE, pair.into(), |_| format!("no path leads from {a} to {b}{back}"))
    })
}

/// The vertices with the most edges.
fn by_hubs(chain: &Chain) -> Option<Obstruction> {
    by_rank(chain, |vertex| chain.graph().neighbours(vertex).len())
}

/// The vertices whose neighbours are the least joined to each other, as those between dense clusters are.
fn by_brokers(chain: &Chain) -> Option<Obstruction> {
    let graph = chain.graph();
    let strangers = |vertex| {
        let around = graph.neighbours(vertex);
        let sample = around.iter().step_by(around.len().div_ceil(SAMPLED_NEIGHBOURS).max(1));
        let pairs =
            sample.clone().flat_map(|a| sample.clone().filter(move |&b| a < b).map(move |&b| (*a, b)));
        100 * pairs.clone().filter(|&(a, b)| !graph.has_edge(a, b)).count() / pairs.count().max(1)
    };
    (graph.vertex_count() >= LEAST_CLUSTERED).then(|| by_rank(chain, strangers))?
}

/// The given ends and the vertices of highest rank, as many as leave the most pieces beyond their own number.
fn by_rank(chain: &Chain, rank: impl Fn(u32) -> usize) -> Option<Obstruction> {
    let graph = chain.graph();
    let mut order: Vec<u32> = graph.vertices().collect();
    order.sort_by_cached_key(|&vertex| (chain.ends().contains(&Some(vertex)), rank(vertex)));
    let (mut sets, mut is_back) = (UnionFind::<u32>::new(order.len()), vec![false; order.len()]);
    let (mut pieces, mut best) = (0, None);
    for (back, &vertex) in (1..order.len()).zip(&order) {
        is_back[vertex as usize] = true;
        let joins = graph
            .neighbours(vertex)
            .iter()
            .filter(|&&other| is_back[other as usize] && sets.union(vertex, other));
        pieces = pieces + 1 - joins.count();
        best = best.max((pieces + back).checked_sub(order.len()).map(|excess| (excess, back)));
    }
    let mut hubs = order.split_off(best.filter(|&(excess, _)| excess > 0 || chain.ends() != [None; 2])?.1);
    hubs.sort_unstable();
    by_separator(chain, hubs)
}

/// Every vertex but the last needs a successor of its own.
fn by_matching(chain: &Chain, control: &Control) -> Result<Option<Obstruction>, SolveError> {
    let (graph, [from, to]) = (chain.graph(), chain.ends());
    let is_regular = |vertex| {
        [graph.successors(vertex), graph.predecessors(vertex)].map(<[u32]>::len)
            == [graph.successors(0).len(); 2]
    };
    if chain.ends() == [None; 2] && graph.vertices().all(is_regular) {
        return Ok(None);
    }
    let [tails, heads] =
        [to, from].map(|end| Vec::from_iter(graph.vertices().map(|vertex| u8::from(Some(vertex) != end))));
    let matching = Matching::new([&tails, &heads])?.maximised(graph, control)?;
    if matching.deficiency == 0 {
        return Ok(None);
    }
    let (set, mut is_in_set) = (matching.hall_set(), vec![false; graph.vertex_count()]);
    set.iter().for_each(|&vertex| is_in_set[vertex as usize] = true);
    // Those of them with no neighbour among the others are pieces by themselves, once their neighbours are removed.
    let apart = set
        .iter()
        .map(|&vertex| graph.neighbours(vertex))
        .filter(|around| !around.iter().any(|&other| is_in_set[other as usize]));
    let mut separator: Vec<u32> = apart.flatten().copied().collect();
    separator.sort_unstable();
    separator.dedup();
    let reason = |set: &[u32]| format!("too few vertices can follow {}", listed(graph, set, ", "));
    Ok(by_separator(chain, separator).or_else(|| verified(chain, HALL, set, reason)))
}
