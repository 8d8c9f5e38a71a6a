//! Bipartite matching between the tails and the heads of arcs, by pushing and relabelling.
//!
//! A vertex can take up to two arcs on each side. A tail takes the head that is nearest to a free one, and that head
//! lets go of another tail if it must.

use std::collections::VecDeque;

use trefoil_control::{Control, Stopped, TooLarge, ensure_memory};

/// No vertex.
const NONE: u32 = u32::MAX;
/// The label of a vertex from which no free head can be reached.
const FAR: u32 = u32::MAX / 2;
const BYTES_PER_VERTEX: u128 = 40;

/// What is matched: the arcs at each vertex, from both sides.
pub trait Arcs {
    /// Where a vertex's arcs lead.
    fn heads(&self, tail: u32) -> &[u32];

    /// Where the arcs into a vertex come from. By default, every arc has its reverse.
    fn tails(&self, head: u32) -> &[u32] {
        self.heads(head)
    }
}

/// Each vertex's neighbours in an undirected graph.
impl Arcs for Vec<Vec<u32>> {
    fn heads(&self, tail: u32) -> &[u32] {
        &self[tail as usize]
    }
}

#[derive(Clone, Copy)]
struct Head {
    /// The tails that it has.
    mates: [u32; 2],
    /// No free head is fewer exchanges away.
    label: u32,
    spare: u8,
}

/// Arcs within the capacities of their vertices.
pub struct Matching {
    heads: Vec<Head>,
    /// For each tail, the least label of a head that it could turn to, or less.
    labels: Vec<u32>,
    /// The tails that have yet to look for a head, once for each unit of capacity.
    active: VecDeque<u32>,
    /// The capacity of the tails that is left unused.
    pub deficiency: usize,
}

impl Matching {
    /// The matching with no arc. `capacities` are those of the tails and those of the heads.
    pub fn new(capacities: [&[u8]; 2]) -> Result<Self, TooLarge> {
        let count = capacities[0].len();
        ensure_memory("a matching", BYTES_PER_VERTEX * count as u128)?;
        let head = |&spare: &u8| Head { mates: [NONE; 2], label: if spare == 0 { FAR } else { 0 }, spare };
        let active =
            (0..).zip(capacities[0]).flat_map(|(tail, &capacity)| std::iter::repeat_n(tail, capacity.into()));
        Ok(Self {
            heads: capacities[1].iter().map(head).collect(),
            labels: vec![0; count],
            active: active.collect(),
            deficiency: 0,
        })
    }

    /// Takes as many of the arcs as the capacities allow.
    pub fn maximised(mut self, arcs: &impl Arcs, control: &Control) -> Result<Self, Stopped> {
        let (mut active, mut pushes) = (std::mem::take(&mut self.active), 0);
        while let Some(tail) = active.pop_front() {
            pushes += 1;
            control.check_every(pushes)?;
            if pushes.is_multiple_of(self.labels.len()) {
                self.relabel(arcs);
            }
            active.extend(self.push(arcs, tail));
        }
        self.relabel(arcs);
        Ok(self)
    }

    /// Gives a tail one more head, if it can have one, and returns the tail that loses that.
    fn push(&mut self, arcs: &impl Arcs, tail: u32) -> Option<u32> {
        let (mut nearest, mut second) = ((FAR, NONE), FAR);
        for &head in arcs.heads(tail) {
            let Head { mates, label, .. } = self.heads[head as usize];
            if !mates.contains(&tail) {
                (nearest, second) = (nearest.min((label, head)), second.min(label.max(nearest.0)));
            }
        }
        if nearest.0 as usize >= self.heads.len() {
            self.deficiency += 1;
            return None;
        }
        self.labels[tail as usize] = second;
        let (head, labels) = (&mut self.heads[nearest.1 as usize], &self.labels);
        let label = |mate: u32| labels.get(mate as usize).copied().unwrap_or(u32::MAX);
        let place = usize::from(if head.spare > 0 {
            head.mates[0] != NONE
        } else {
            label(head.mates[1]) < label(head.mates[0])
        });
        let loser = std::mem::replace(&mut head.mates[place], tail);
        head.spare = head.spare.saturating_sub(1);
        if head.spare == 0 {
            head.label = head.label.max(label(head.mates[0]).min(label(head.mates[1])) + 1).min(FAR);
        }
        Some(loser).filter(|&loser| loser != NONE)
    }

    /// Makes every label exact, by a breadth-first search from the free heads.
    fn relabel(&mut self, arcs: &impl Arcs) {
        self.labels.fill(FAR);
        self.heads.iter_mut().for_each(|head| head.label = if head.spare > 0 { 0 } else { FAR });
        let mut taken = vec![[NONE; 2]; self.heads.len()];
        for [tail, head] in self.pairs() {
            taken[tail as usize] = [head, taken[tail as usize][0]];
        }
        let mut queue: VecDeque<u32> =
            (0..).zip(&self.heads).filter(|(_, head)| head.spare > 0).map(|(at, _)| at).collect();
        while let Some(head) = queue.pop_front() {
            let Head { mates, label, .. } = self.heads[head as usize];
            for &tail in arcs.tails(head).iter().filter(|tail| !mates.contains(tail)) {
                if self.labels[tail as usize] == FAR {
                    self.labels[tail as usize] = label;
                    for next in taken[tail as usize] {
                        if let Some(its) = self.heads.get_mut(next as usize).filter(|its| its.label == FAR) {
                            its.label = label + 1;
                            queue.push_back(next);
                        }
                    }
                }
            }
        }
    }

    /// The arcs that are taken.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        let pairs = (0..).zip(&self.heads).flat_map(|(at, head)| head.mates.map(|tail| [tail, at]));
        pairs.filter(|&[tail, _]| tail != NONE)
    }

    /// The tails that can reach no free head. With capacities of 1, they outnumber their heads by the deficiency.
    pub fn hall_set(&self) -> Vec<u32> {
        (0..).zip(&self.labels).filter(|&(_, &label)| label == FAR).map(|(tail, _)| tail).collect()
    }

    /// Whether exchanges lead from a vertex to a free head: from it as a tail, and from it as a head.
    pub fn reaches_a_free_head(&self, vertex: u32) -> [bool; 2] {
        [self.labels[vertex as usize], self.heads[vertex as usize].label].map(|label| label < FAR)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use petgraph::algo::ford_fulkerson;
    use petgraph::graph::DiGraph;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    struct Directed([Vec<Vec<u32>>; 2]);

    impl Arcs for Directed {
        fn heads(&self, tail: u32) -> &[u32] {
            &self.0[0][tail as usize]
        }

        fn tails(&self, head: u32) -> &[u32] {
            &self.0[1][head as usize]
        }
    }

    #[test]
    fn a_matching_is_as_large_as_a_maximum_flow() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for _ in 0..3_000 {
            let count = rng.random_range(1..=30u32);
            let arcs = BTreeSet::from_iter(
                (0..rng.random_range(0..4 * count)).map(|_| [0; 2].map(|_| rng.random_range(0..count))),
            );
            let graph = Directed([0, 1].map(|end| {
                let others = |at| arcs.iter().filter(|arc| arc[end] == at).map(|arc| arc[1 - end]).collect();
                (0..count).map(others).collect()
            }));
            let [tails, heads] =
                [0; 2].map(|_| Vec::from_iter((0..count).map(|_| rng.random_range(0..=2u8))));
            let (source, sink) = (2 * count, 2 * count + 1);
            let ends = (0..count)
                .flat_map(|at| [(source, at, tails[at as usize]), (count + at, sink, heads[at as usize])]);
            let network =
                DiGraph::<(), u8>::from_edges(arcs.iter().map(|&[a, b]| (a, count + b, 1)).chain(ends));
            let flow = usize::from(ford_fulkerson(&network, source.into(), sink.into()).0);
            let matching =
                Matching::new([&tails, &heads]).unwrap().maximised(&graph, &Control::new()).unwrap();
            let wanted: usize = tails.iter().map(|&capacity| usize::from(capacity)).sum();
            assert_eq!((matching.pairs().count(), matching.deficiency), (flow, wanted - flow), "{arcs:?}");
        }
    }
}
