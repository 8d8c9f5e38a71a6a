//! Replaying steps, paths and cycles.

use trefoil_answer::{Rules, Sense, Violation, require, wrong_kind};

use super::chain::{Chain, Rule};
use super::solution::{Solution, Step};
use super::task::Task;

impl Rules for Chain {
    type Solution = Solution;

    fn sense(&self) -> Option<Sense> {
        self.task().sense()
    }

    fn is_decision(&self) -> bool {
        self.sense().is_none()
    }

    fn replay(&self, solution: &Solution) -> Result<Option<i64>, Violation> {
        match (self.task(), solution) {
            (Task::Straighten, Solution::Steps(steps)) => {
                self.require_straight(&self.edges_after(steps)?).map(|()| Some(steps.len() as i64))
            }
            (Task::Cover, Solution::Paths(paths)) => {
                self.require_cover(paths).map(|()| Some(paths.len() as i64))
            }
            (Task::Path, Solution::Paths(paths)) => self.require_path(paths).map(|()| None),
            (Task::Cycle, Solution::Cycle(cycle)) => self.require_cycle(cycle).map(|()| None),
            _ => Err(wrong_kind(self.task())),
        }
    }

    fn bound_by_size(&self) -> Option<i64> {
        self.sense().map(|_| (self.task() == Task::Cover).into())
    }
}

impl Chain {
    /// The edges that are left when the steps have been taken in order, if each is legal.
    pub fn edges_after(&self, steps: &[Step]) -> Result<Vec<[u32; 2]>, Violation> {
        let graph = self.graph();
        // Each edge with the times at which it is cut (even) or joined (odd). Sorting these and merging
        // them with the graph's edges reads memory in order, which a table of millions of edges would not.
        let mut changes = Vec::with_capacity(2 * steps.len());
        for (number, &Step { cut, join }) in (1u64..).zip(steps) {
            require!(
                cut.iter().chain(&join).all(|&link| (link as usize) < graph.vertex_count()),
                "step {number} names a link that the chain lacks"
            );
            require!(
                self.rule() != Rule::KeepEnd || cut[0] == join[0],
                "step {number} moves both ends of an edge, which `keep-end` forbids"
            );
            require!(join[0] != join[1], "step {number} hooks {} to itself", graph.name(join[0]));
            changes.extend([(key(cut), changes.len()), (key(join), changes.len() + 1)]);
        }
        changes.sort_unstable_by_key(|&(edge, time)| u128::from(edge) << 64 | time as u128);
        let (mut before, mut after) = (graph.edges().peekable(), Vec::with_capacity(graph.edge_count()));
        let mut first_fault = usize::MAX;
        for history in changes.chunk_by(|a, b| a.0 == b.0) {
            let edge = history[0].0;
            after.extend(std::iter::from_fn(|| before.next_if(|&other| key(other) < edge)));
            let mut hooked = before.next_if(|&other| key(other) == edge).is_some();
            for &(_, time) in history {
                if std::mem::replace(&mut hooked, time % 2 == 1) == hooked {
                    first_fault = first_fault.min(time);
                }
            }
            after.extend(hooked.then_some([(edge >> 32) as u32, edge as u32]));
        }
        if let Some(step) = steps.get(first_fault / 2) {
            let ([a, b], fault) = [(step.cut, "not"), (step.join, "already")][first_fault % 2];
            let (number, a, b) = (first_fault / 2 + 1, graph.name(a), graph.name(b));
            return Err(Violation::new(format!("step {number}: {a} is {fault} hooked to {b}")));
        }
        after.extend(before);
        Ok(after)
    }

    /// Whether some edges make one straight chain of all the links: one fewer than those, with no branch and no ring.
    pub fn require_straight(&self, edges: &[[u32; 2]]) -> Result<(), Violation> {
        require!(edges.len() + 1 == self.graph().vertex_count(), "a chain has one edge fewer than links");
        let mut degrees = vec![0u32; self.graph().vertex_count()];
        edges.iter().flatten().for_each(|&link| degrees[link as usize] += 1);
        for (link, degree) in self.graph().vertices().zip(degrees) {
            require!(
                degree <= 2,
                "after the steps, {} still has {degree} neighbours",
                self.graph().name(link)
            );
        }
        let mut other_end: Vec<u32> = self.graph().vertices().collect();
        for &[a, b] in edges {
            let (beyond_a, beyond_b) = (other_end[a as usize], other_end[b as usize]);
            require!(beyond_a != b, "after the steps, the chain is in more than one piece");
            other_end[beyond_a as usize] = beyond_b;
            other_end[beyond_b as usize] = beyond_a;
        }
        Ok(())
    }

    fn require_path(&self, paths: &[Vec<u32>]) -> Result<(), Violation> {
        let [path] = paths else {
            return Err(Violation::new(format!("there are {} paths, not one", paths.len())));
        };
        self.require_cover(paths)?;
        for ((given, found), verb) in
            self.ends().into_iter().zip([path[0], path[path.len() - 1]]).zip(["begins", "ends"])
        {
            let [given, found] = [given.unwrap_or(found), found].map(|vertex| self.graph().name(vertex));
            require!(given == found, "the path {verb} at {found}, not at {given}");
        }
        Ok(())
    }

    fn require_cycle(&self, cycle: &Vec<u32>) -> Result<(), Violation> {
        let least = self.shortest_cycle();
        require!(cycle.len() >= least, "a cycle has at least {least} vertices");
        self.require_cover(std::slice::from_ref(cycle))?;
        self.require_step(1, cycle[cycle.len() - 1], cycle[0])
    }

    /// By vertex: whether it lies on one of these paths, which must follow edges and share no vertex.
    pub(super) fn covered_by(&self, paths: &[Vec<u32>]) -> Result<Vec<bool>, Violation> {
        let graph = self.graph();
        let mut covered = vec![false; graph.vertex_count()];
        for (number, path) in (1u64..).zip(paths) {
            require!(!path.is_empty(), "path {number} is empty");
            for &vertex in path {
                require!(
                    (vertex as usize) < covered.len(),
                    "{} has a vertex that the graph lacks",
                    self.called(number)
                );
                require!(
                    !std::mem::replace(&mut covered[vertex as usize], true),
                    "{} is covered twice",
                    graph.name(vertex)
                );
            }
            path.windows(2).try_for_each(|pair| self.require_step(number, pair[0], pair[1]))?;
        }
        Ok(covered)
    }

    fn require_cover(&self, paths: &[Vec<u32>]) -> Result<(), Violation> {
        let missed = self.covered_by(paths)?.iter().position(|&covered| !covered);
        match missed.map(|vertex| self.graph().name(vertex as u32)) {
            Some(name) if self.task() == Task::Cover => Err(Violation::new(format!("no path covers {name}"))),
            Some(name) => Err(Violation::new(format!("the {} misses {name}", self.task()))),
            None => Ok(()),
        }
    }

    fn require_step(&self, number: u64, from: u32, to: u32) -> Result<(), Violation> {
        let graph = self.graph();
        require!(
            graph.successors(from).binary_search(&to).is_ok(),
            "{} goes from {} to {}, {}",
            self.called(number),
            graph.name(from),
            graph.name(to),
            if graph.has_edge(from, to) {
                "against the direction of the edge"
            } else {
                "which are not neighbours"
            }
        );
        Ok(())
    }

    /// One path of a solution, in a message.
    fn called(&self, number: u64) -> String {
        if self.task() == Task::Cover { format!("path {number}") } else { format!("the {}", self.task()) }
    }
}

/// A number that orders edges as the graph lists them.
fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}
