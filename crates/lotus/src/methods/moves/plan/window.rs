//! The fewest turns of a few flowers, while all the others keep to their times.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use trefoil_engine::SolveError;

use crate::methods::moves::packed::{Packed, Wiring, bits, code, is_narrow, others};
use crate::methods::moves::pair::Pair;
use crate::methods::moves::subboard::Subboard;
use crate::rules::{Dir, Turn};

/// Each flower's turns, in order of time. Turns at the same time do not depend on each other.
pub type Timeline = Vec<Vec<(u64, Dir)>>;

/// The time between two turns of the flowers round the window.
struct Phase {
    from: u64,
    until: u64,
    /// The window's flowers that are pointed at from outside.
    blocked: u64,
    /// The edges, by their pegs in the window, along which a piece would block the turn that ends this phase.
    in_the_way: Vec<(usize, Dir)>,
}

/// How the search came to a layout in a phase.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Unseen,
    Start,
    Waited,
    /// This flower turned from this direction.
    Turned(u8, Dir),
}

pub struct Window {
    part: Subboard,
    start: Vec<Dir>,
    goal: Vec<Dir>,
    phases: Vec<Phase>,
}

impl Window {
    pub fn new(pair: Pair<'_>, pegs: Vec<usize>, timeline: &Timeline) -> Result<Self, SolveError> {
        let part = Subboard::new(pair.board, pegs)?;
        let blocks_back =
            |other, position, edge| pair.board.blocks(other, position, pair.board.lattice().back(edge));
        // Each edge out of the window: its own peg, the direction, the other peg, and whether that points in.
        let mut edges = Vec::new();
        for (own, &peg) in part.pegs.iter().enumerate() {
            let leaving = pair.board.neighbours(peg).filter(|(_, other)| !part.pegs.contains(other));
            edges.extend(
                leaving.map(|(dir, other)| (own, dir, other, blocks_back(other, pair.start[other], dir))),
            );
        }
        let mut turns: Vec<(u64, usize, Dir)> = (edges.iter())
            .flat_map(|&(_, _, other, _)| timeline[other].iter().map(move |&(time, to)| (time, other, to)))
            .collect();
        turns.sort_unstable();
        turns.dedup();
        let last_own = part.pegs.iter().filter_map(|&peg| timeline[peg].last()).map(|&(time, _)| time);
        let end = last_own.chain(turns.last().map(|turn| turn.0)).max().unwrap_or(0) + (1 << 28);
        let (mut phases, mut from) = (Vec::new(), 0);
        for (until, turning, to) in turns.into_iter().chain([(end, usize::MAX, Dir::LEFT)]) {
            let blocked =
                edges.iter().fold(0, |blocked, &(own, .., inwards)| blocked | u64::from(inwards) << own);
            let mut in_the_way = Vec::new();
            for (own, dir, _, inwards) in edges.iter_mut().filter(|edge| edge.2 == turning) {
                in_the_way.push((*own, *dir));
                *inwards = blocks_back(turning, to, *dir);
            }
            phases.push(Phase { from, until, blocked, in_the_way });
            from = until;
        }
        Ok(Self { start: part.share(pair.start), goal: part.share(pair.goal), part, phases })
    }

    /// Replaces the window's turns with a random shortest way, if there is time for it.
    pub fn replan(&self, timeline: &mut Timeline, rng: &mut ChaCha8Rng) {
        let turns = if is_narrow(&self.part.board) { self.search::<2>(rng) } else { self.search::<3>(rng) };
        let Some(turns) = turns else { return };
        let mut timed = Vec::new();
        for same in turns.chunk_by(|a, b| a.0 == b.0) {
            let Phase { from, until, .. } = self.phases[same[0].0];
            let step = (until - from) / (same.len() as u64 + 1);
            if step == 0 {
                return;
            }
            timed.extend(
                (1..).zip(same).map(|(index, &(_, turn))| (from + index * step, self.part.lift(turn))),
            );
        }
        self.part.pegs.iter().for_each(|&peg| timeline[peg].clear());
        timed.into_iter().for_each(|(time, turn)| timeline[turn.peg].push((time, turn.to)));
    }

    /// A* over phases and layouts, guided by the flowers that differ from the goal. Returns each turn with
    /// its phase.
    fn search<const N: usize>(&self, rng: &mut ChaCha8Rng) -> Option<Vec<(usize, Turn)>> {
        let (wiring, pegs) = (Wiring::new(&self.part.board), self.start.len());
        let goal = Packed::<N>::new(&self.goal);
        let powers: Vec<usize> = (0..=pegs as u32).map(|peg| wiring.positions.pow(peg)).collect();
        let turned = |state: usize, peg: usize, from: Dir, to: Dir| {
            state + to.index() * powers[peg] - from.index() * powers[peg]
        };
        let mut arrivals = vec![Arrival::Unseen; powers[pegs] * self.phases.len()];
        // A turn adds 0, 1 or 2 to the estimate of the whole way, so three queues are enough.
        let mut queues: [Vec<(Packed<N>, usize, usize, Arrival)>; 3] = Default::default();
        queues[0].push((
            Packed::new(&self.start),
            0,
            code(wiring.positions, self.start.iter().copied()) as usize,
            Arrival::Start,
        ));
        let patient: bool = rng.random();
        let (mut layout, mut phase, mut state) = loop {
            let Some((layout, phase, state, arrival)) = queues[0].pop() else {
                queues.rotate_left(1);
                queues.iter_mut().find(|queue| !queue.is_empty())?.shuffle(rng);
                continue;
            };
            if arrivals[state] != Arrival::Unseen {
                continue;
            }
            arrivals[state] = arrival;
            let (Phase { blocked, in_the_way, .. }, last) =
                (&self.phases[phase], phase + 1 == self.phases.len());
            if last && layout == goal {
                break (layout, phase, state);
            }
            let wait = (!last
                && in_the_way.iter().all(|&(peg, dir)| !self.part.board.blocks(peg, layout.dir(peg), dir)))
            .then_some((layout, phase + 1, state + powers[pegs], Arrival::Waited));
            queues[0].extend(wait.filter(|_| !patient));
            for peg in bits(wiring.free(layout) & !blocked) {
                let (from, home) = (layout.dir(peg), goal.dir(peg));
                for to in others(wiring.positions, from) {
                    let next = turned(state, peg, from, to);
                    if arrivals[next] == Arrival::Unseen {
                        let entry = (layout.with(peg, to), phase, next, Arrival::Turned(peg as u8, from));
                        queues[usize::from(to != home) + usize::from(from == home)].push(entry);
                    }
                }
            }
            queues[0].extend(wait.filter(|_| patient));
        };
        let mut turns = Vec::new();
        loop {
            match arrivals[state] {
                Arrival::Waited => (phase, state) = (phase - 1, state - powers[pegs]),
                Arrival::Turned(peg, from) => {
                    let (peg, to) = (usize::from(peg), layout.dir(peg.into()));
                    turns.push((phase, Turn { peg, to }));
                    (layout, state) = (layout.with(peg, from), turned(state, peg, to, from));
                }
                Arrival::Start | Arrival::Unseen => break,
            }
        }
        turns.reverse();
        Some(turns)
    }
}
