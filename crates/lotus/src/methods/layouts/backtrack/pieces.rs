//! Depth-first search through the layouts of any piece.
//!
//! Pieces are placed in reading order. Each peg keeps the set of its dependents so far, which shows a loop at once.

use trefoil_control::{Control, Stopped, TooLarge, ensure_memory};

use super::search::{Backtrack, Backtracked, POLL_EVERY};
use crate::methods::layouts::space::{Ranges, Space};
use crate::rules::{Dir, Layout};

/// What the pieces placed so far imply.
#[derive(Clone, Copy, Default)]
struct Counters {
    blocked: i64,
    /// The pieces that nothing can block any more.
    free: i64,
    /// The pieces that block none. None of them is a dependent.
    outwards: i64,
    /// The most dependents of any piece.
    largest: i64,
}

/// A piece that is placed, or is the next to be.
#[derive(Clone, Copy, Default)]
struct Level {
    before: Counters,
    tried: usize,
    /// The length of the trail before it.
    mark: usize,
}

pub(super) struct Pieces<'a> {
    space: &'a Space<'a>,
    guide: Layout,
    layout: Layout,
    /// By peg and position, the pegs that it blocks.
    targets: Vec<Vec<Vec<usize>>>,
    /// By peg, those whose last neighbour it is, or that have none.
    closed_by: Vec<Vec<usize>>,
    /// By peg, the last peg that the pieces up to it can block.
    horizon: Vec<usize>,
    /// Each peg's dependents, as so many words.
    dependents: Vec<u64>,
    words: usize,
    /// The words that have changed, as they were.
    trail: Vec<(usize, u64)>,
    levels: Vec<Level>,
    work: u64,
}

impl<'a> Pieces<'a> {
    pub fn new(space: &'a Space<'a>, guide: Option<&[Dir]>) -> Result<Self, TooLarge> {
        let (board, pegs, words) = (space.board, space.board.len(), space.board.len().div_ceil(64));
        // Each entry of the trail has added a dependent.
        ensure_memory("backtracking", 8 * (pegs as u128).pow(2))?;
        let (mut closed_by, mut horizon) = (vec![Vec::new(); pegs], vec![0; pegs]);
        for peg in 0..pegs {
            let last = board.neighbours(peg).map(|(_, other)| other).max().unwrap_or(peg);
            closed_by[last].push(peg);
            horizon[peg] = last.max(peg).max(horizon[peg.saturating_sub(1)]);
        }
        let targets = |peg| board.positions().map(|dir| board.targets(peg, dir).collect()).collect();
        let guide = guide.map_or_else(|| vec![Dir::new(0); pegs], <[Dir]>::to_vec);
        Ok(Self {
            space,
            layout: guide.clone(),
            guide,
            targets: (0..pegs).map(targets).collect(),
            closed_by,
            horizon,
            dependents: vec![0; pegs * words],
            words,
            trail: Vec::new(),
            levels: vec![Level::default()],
            work: 0,
        })
    }

    /// Whether a position keeps the pins, and the wanted symmetry with the pieces before it.
    fn fits(&self, peg: usize, dir: Dir) -> bool {
        self.space.allows(peg, dir)
            && self.space.orbit(peg, dir).all(|(image, dir)| image >= peg || self.layout[image] == dir)
    }

    /// Places a piece, unless that closes a loop.
    fn place(&mut self, peg: usize, dir: Dir, mut counters: Counters) -> Option<Counters> {
        let Self { dependents, trail, words, .. } = self;
        let (words, targets) = (*words, &self.targets[peg][dir.index()]);
        let depends = |sets: &[u64], of: usize, on: usize| sets[of * words + on / 64] >> (on % 64) & 1 == 1;
        let size = |sets: &[u64], of: usize| {
            sets[of * words..][..words].iter().map(|word| i64::from(word.count_ones())).sum::<i64>()
        };
        self.work += 1;
        if targets.iter().any(|&target| depends(dependents, peg, target)) {
            return None;
        }
        counters.blocked += targets.iter().filter(|&&target| size(dependents, target) == 0).count() as i64;
        counters.outwards += i64::from(targets.is_empty());
        for other in 0..if targets.is_empty() { 0 } else { self.horizon[peg] + 1 } {
            if targets.iter().any(|&target| other == target || depends(dependents, other, target)) {
                for word in 0..words {
                    let added = dependents[peg * words + word] | u64::from(word == peg / 64) << (peg % 64);
                    let own = &mut dependents[other * words + word];
                    trail.extend((added & !*own != 0).then_some((other * words + word, *own)));
                    *own |= added;
                }
                counters.largest = counters.largest.max(size(dependents, other));
                self.work += words as u64;
            }
        }
        self.work += self.horizon[peg] as u64 / 4;
        counters.free +=
            self.closed_by[peg].iter().filter(|&&other| size(dependents, other) == 0).count() as i64;
        self.layout[peg] = dir;
        Some(counters)
    }
}

impl Backtrack for Pieces<'_> {
    fn layout(&self) -> &[Dir] {
        &self.layout
    }

    fn advance(&mut self, limits: Ranges, work: &mut u64, control: &Control) -> Result<Backtracked, Stopped> {
        let (pegs, positions) = (self.layout.len(), self.space.board.design().positions());
        while let Some(&Level { before, tried, mark }) = self.levels.last() {
            if self.work >= POLL_EVERY.min(*work) {
                *work = work.saturating_sub(std::mem::take(&mut self.work));
                control.check()?;
                if *work == 0 {
                    return Ok(Backtracked::Paused);
                }
            }
            self.trail.drain(mark..).rev().for_each(|(at, word)| self.dependents[at] = word);
            let peg = self.levels.len() - 1;
            if tried == positions {
                self.levels.pop();
                continue;
            }
            self.levels[peg].tried += 1;
            let dir = Dir::new((self.guide[peg].index() + tried) % positions);
            let Some(now) = self.fits(peg, dir).then(|| self.place(peg, dir, before)).flatten() else {
                continue;
            };
            let is_whole = peg + 1 == pegs;
            let most_dependents = if is_whole { now.largest } else { pegs as i64 - now.outwards.max(1) };
            let is_viable = now.free <= limits.independent.high
                && pegs as i64 - now.blocked >= limits.independent.low
                && now.largest <= limits.dependents.high
                && most_dependents >= limits.dependents.low;
            if is_viable && is_whole {
                return Ok(Backtracked::Found);
            } else if is_viable {
                self.levels.push(Level { before: now, tried: 0, mark: self.trail.len() });
            }
        }
        Ok(Backtracked::Exhausted)
    }
}
