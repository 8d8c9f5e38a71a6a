//! Reductions that look at one vertex and its neighbours. Each keeps at least one best cover.
//!
//! Stored certificates refute what these rules leave, so the rules and their order must not change.

use trefoil_control::Stopped;

use super::reducer::{Reducer, Undo};
use crate::methods::cover::part::NONE;

/// Twins are looked for up to this degree, since the test is quadratic in it.
const TWIN_DEGREE: usize = 64;

impl Reducer<'_> {
    /// Applies the rules until none applies.
    pub(super) fn apply_local_rules(&mut self) -> Result<(), Stopped> {
        while let Some(vertex) = self.queue.pop_front() {
            self.tick()?;
            self.queued[vertex as usize] = false;
            let mut around = self.around(vertex);
            let first = [around.next(), around.next(), around.next()];
            drop(around);
            match first {
                [None, ..] => {}
                // A leaf loses nothing by taking its edge, even if its neighbour must give up another.
                [Some(only), None, _] => self.take([vertex, only]),
                [Some(a), Some(b), None] if self.is_passage(vertex) => self.reduce_passage(vertex, a, b),
                _ if self.residual_degree[vertex as usize] == 1 => self.reduce_end(vertex),
                _ => self.merge_twins(vertex),
            }
        }
        Ok(())
    }

    /// Whether a vertex has two edges and may take both.
    fn is_passage(&self, vertex: u32) -> bool {
        self.degree(vertex) == 2 && self.residual_degree[vertex as usize] == 2
    }

    fn reduce_passage(&mut self, vertex: u32, a: u32, b: u32) {
        if let Some(end) = [a, b].into_iter().find(|&end| self.residual_degree[end as usize] == 1) {
            // The passage can always take the end's one edge, so that edge may as well be this one.
            self.take([vertex, end]);
        } else if self.neighbours[a as usize].contains(&b) {
            // A path along the triangle's third side can go through the passage instead.
            self.set_edge(a, b, false);
            self.touch(vertex);
        } else if let Some((beside, towards)) =
            [(a, b), (b, a)].into_iter().find(|way| self.is_passage(way.0))
        {
            // The edge between two passages is forced, so they act as one.
            self.remove(vertex);
            self.set_edge(beside, towards, true);
            self.undo.push(Undo::Insert { vertex, beside, towards });
        }
    }

    /// A vertex that has become an end gives the passages next to it a rule to apply.
    fn reduce_end(&mut self, end: u32) {
        let passage = self.around(end).take(TWIN_DEGREE).find(|&other| self.is_passage(other));
        if let Some(passage) = passage {
            self.take([passage, end]);
        }
    }

    /// Vertices of a clique that have no other neighbours act as one: the others can be taken out of any
    /// path, and put back next to the one that stays.
    fn merge_twins(&mut self, vertex: u32) {
        let degree = self.degree(vertex);
        if degree > TWIN_DEGREE || self.around(vertex).any(|other| self.degree(other) < degree) {
            return;
        }
        let alike = |&other: &u32| self.degree(other) == degree && self.residual_degree[other as usize] == 2;
        let twins: Vec<u32> = self.around(vertex).filter(alike).collect();
        let joined_to_all = |a: u32| {
            self.neighbours[vertex as usize].range(..a).all(|b| self.neighbours[a as usize].contains(b))
        };
        if !twins.is_empty() && self.around(vertex).all(joined_to_all) {
            for twin in twins {
                self.remove(twin);
                self.undo.push(Undo::Insert { vertex: twin, beside: vertex, towards: NONE });
            }
        }
    }
}
