//! Finding directed cycles among the arcs of a graph. Cycles are lists of arc numbers.

use crate::{Edge, GraphConstraint};

/// Cycles up to this length are forbidden before the search starts. It takes in a honeycomb's hexagons.
const SHORT: usize = 6;
/// Steps of search for each arc, so that a dense graph costs little more than a sparse one.
const STEPS_PER_ARC: usize = 200;
/// Short cycles kept for each arc.
const CYCLES_PER_ARC: usize = 4;

fn outgoing(graph: &GraphConstraint, present: impl Fn(&Edge) -> bool) -> Vec<Vec<usize>> {
    let mut outgoing = vec![Vec::new(); graph.nodes];
    for (number, arc) in graph.edges.iter().enumerate().filter(|(_, arc)| present(arc)) {
        outgoing[arc.from as usize].push(number);
    }
    outgoing
}

/// Some cycles of the present arcs: at least one if there is any, each shortest through some node.
pub(crate) fn find(graph: &GraphConstraint, present: impl Fn(&Edge) -> bool) -> Vec<Vec<usize>> {
    let outgoing = outgoing(graph, present);
    let head = |arc: usize| graph.edges[arc].to as usize;
    let mut search = Shortest { reached_by: vec![None; graph.nodes], steps: 0 };
    let (mut cycles, mut on_cycle) = (Vec::new(), vec![false; graph.nodes]);
    for node in back_arc_heads(&outgoing, head) {
        if !on_cycle[node] && search.steps <= STEPS_PER_ARC * graph.edges.len() {
            let cycle = search.through(node, graph, &outgoing);
            cycle.iter().for_each(|&arc| on_cycle[head(arc)] = true);
            cycles.push(cycle);
        }
    }
    cycles
}

/// The nodes at which a depth-first search closes a cycle.
fn back_arc_heads(outgoing: &[Vec<usize>], head: impl Fn(usize) -> usize) -> Vec<usize> {
    let (mut seen, mut open) = (vec![false; outgoing.len()], vec![false; outgoing.len()]);
    let (mut heads, mut stack) = (Vec::new(), Vec::new());
    for root in 0..outgoing.len() {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, outgoing[root].iter()));
        }
        while let Some((node, arcs)) = stack.last_mut() {
            open[*node] = true;
            match arcs.next().map(|&arc| head(arc)) {
                Some(next) if open[next] => heads.push(next),
                Some(next) if !std::mem::replace(&mut seen[next], true) => {
                    stack.push((next, outgoing[next].iter()))
                }
                Some(_) => {}
                None => {
                    open[*node] = false;
                    stack.pop();
                }
            }
        }
    }
    heads
}

/// Breadth-first search for a shortest cycle, reusing its memory.
struct Shortest {
    reached_by: Vec<Option<usize>>,
    steps: usize,
}

impl Shortest {
    fn through(&mut self, start: usize, graph: &GraphConstraint, outgoing: &[Vec<usize>]) -> Vec<usize> {
        let (mut queue, mut next) = (vec![start], 0);
        while let (Some(&node), None) = (queue.get(next), self.reached_by[start]) {
            next += 1;
            for &arc in &outgoing[node] {
                let head = graph.edges[arc].to as usize;
                self.steps += 1;
                if self.reached_by[head].is_none() {
                    self.reached_by[head] = Some(arc);
                    queue.push(head);
                }
            }
        }
        let before = |&arc: &usize| {
            Some(graph.edges[arc].from as usize)
                .filter(|&tail| tail != start)
                .and_then(|tail| self.reached_by[tail])
        };
        let cycle = std::iter::successors(self.reached_by[start], before).collect();
        queue.into_iter().for_each(|node| self.reached_by[node] = None);
        cycle
    }
}

/// The cycles of up to [`SHORT`] arcs, shortest first, as far as the budgets reach.
pub(crate) fn short(graph: &GraphConstraint) -> Vec<Vec<usize>> {
    let (arcs, outgoing) = (&graph.edges, outgoing(graph, |_| true));
    let (mut cycles, mut steps) = (Vec::new(), 0);
    for length in 1..=SHORT {
        let complete = cycles.len();
        for start in 0..graph.nodes as u32 {
            let (mut path, mut stack) = (Vec::<usize>::new(), vec![outgoing[start as usize].iter()]);
            while let Some(choices) = stack.last_mut() {
                steps += 1;
                if steps > STEPS_PER_ARC * arcs.len() || cycles.len() > CYCLES_PER_ARC * arcs.len() {
                    cycles.truncate(complete);
                    return cycles;
                }
                let Some(&next) = choices.next() else {
                    stack.pop();
                    path.pop();
                    continue;
                };
                let Edge { to, lit, .. } = arcs[next];
                if to < start || path.iter().any(|&arc| arcs[arc].to == to || arcs[arc].lit == !lit) {
                    continue;
                }
                if to == start && path.len() + 1 == length {
                    cycles.push([&path[..], &[next]].concat());
                } else if to != start && path.len() + 1 < length {
                    path.push(next);
                    stack.push(outgoing[to as usize].iter());
                }
            }
        }
    }
    cycles
}
