//! Local search: the ends of the paths wander until two of them meet.
//!
//! An end hooks itself to a neighbour, which lets go of one of its partners; that partner is the new end.
//! Within one path this is Pósa's rotation. No move adds a path, so the current cover is always the best.

use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;

use super::part::{Cover, Part};
use super::splay::Sequences;

/// The moves that one end makes before another has its turn.
const TURN: usize = 32;
/// Posting a cover takes a pass over the graph, so it waits for this much work for each vertex and edge.
const WORK_PER_POST: u64 = 8;

struct Walk<'a> {
    part: &'a Part,
    cover: Cover,
    sequences: Sequences,
    /// How often each vertex has been wanted as an end. Moves prefer the least wanted, to explore.
    visits: Vec<u32>,
    /// The vertices with spare degree, and some that have lost it.
    ends: Vec<u32>,
    listed: Vec<bool>,
    rng: &'a mut ChaCha8Rng,
    work: u64,
}

/// Improves a cover until it has `target` paths, `patience` units of work bring no gain, or `control` stops.
/// A long run passes its cover to `post` now and then.
pub(crate) fn improve(
    part: &Part,
    cover: Cover,
    target: usize,
    patience: u64,
    rng: &mut ChaCha8Rng,
    control: &Control,
    post: &dyn Fn(&Cover),
) -> Cover {
    if cover.count() <= target {
        return cover;
    }
    let listed: Vec<bool> =
        part.graph.vertices().map(|vertex| part.has_spare_degree(&cover, vertex)).collect();
    let mut walk = Walk {
        part,
        sequences: Sequences::new(part.len(), &cover.paths()),
        visits: vec![0; part.len()],
        ends: part.graph.vertices().filter(|&vertex| listed[vertex as usize]).collect(),
        listed,
        cover,
        rng,
        work: 0,
    };
    let (mut last_gain, mut next_poll, mut last_post) = (0, 0, 0);
    while walk.cover.count() > target && walk.work - last_gain < patience {
        if walk.work >= next_poll {
            control.report_stage("local search", walk.work, 0);
            next_poll = walk.work + (1 << 16);
            if control.stopped() {
                break;
            }
        }
        if last_gain > last_post && walk.work - last_post >= WORK_PER_POST * part.size() {
            post(&walk.cover);
            last_post = walk.work;
        }
        let Some(end) = walk.pick_end() else { break };
        if walk.take_turn(end) {
            last_gain = walk.work;
        }
    }
    walk.cover
}

impl Walk<'_> {
    fn pick_end(&mut self) -> Option<u32> {
        while !self.ends.is_empty() {
            let place = self.rng.random_range(0..self.ends.len());
            let end = self.ends[place];
            if self.part.has_spare_degree(&self.cover, end) {
                return Some(end);
            }
            self.listed[self.ends.swap_remove(place) as usize] = false;
        }
        None
    }

    /// Moves an end about, and says whether it joined two paths.
    fn take_turn(&mut self, mut end: u32) -> bool {
        for _ in 0..TURN {
            let neighbours = self.part.graph.neighbours(end);
            self.work += 8 + neighbours.len() as u64;
            let (mut best, mut choice, mut noise) = (u64::MAX, None, self.rng.next_u32());
            for &other in neighbours {
                if self.cover.has(end, other) {
                    continue;
                }
                if self.part.has_spare_degree(&self.cover, other) && !self.sequences.together(end, other) {
                    self.sequences.join(end, other);
                    self.cover.link(end, other);
                    return true;
                }
                for freed in self.cover.partners(other) {
                    noise = noise.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
                    let score = (u64::from(self.visits[freed as usize]) << 31) + u64::from(noise);
                    if score < best {
                        (best, choice) = (score, Some((other, freed)));
                    }
                }
            }
            let Some((other, freed)) = choice else { return false };
            self.visits[freed as usize] = self.visits[freed as usize].wrapping_add(1);
            if self.swap(end, other, freed) {
                end = freed;
            }
        }
        false
    }

    /// Replaces the edge from `other` to `freed` by the one to `end`, unless that would close a cycle.
    fn swap(&mut self, end: u32, other: u32, freed: u32) -> bool {
        let together = self.sequences.together(end, other);
        if together {
            self.sequences.put_last(end);
        }
        if self.sequences.next(other) != freed {
            if together {
                return false;
            }
            self.sequences.reverse(other);
        }
        self.sequences.cut_after(other);
        self.sequences.join(other, end);
        self.cover.unlink(other, freed);
        self.cover.link(other, end);
        if !std::mem::replace(&mut self.listed[freed as usize], true) {
            self.ends.push(freed);
        }
        true
    }
}
