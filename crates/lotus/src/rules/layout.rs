//! Layouts: which are valid, what they measure, and how a move changes them.

use trefoil_answer::{InvalidInstance, Violation, require};

use super::board::{Board, Dir, PegKind};
use super::task::Task;

/// Where each flower points, by peg.
pub type Layout = Vec<Dir>;

/// A move: one flower turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The flower's peg.
    pub peg: usize,
    /// Where it points afterwards.
    pub to: Dir,
}

/// The measures of a valid layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measures {
    /// The flowers that none points at.
    pub independent: u32,
    /// The largest number of dependents.
    pub dependents: u32,
    /// Each flower's number of dependents, by peg.
    pub each: Vec<u32>,
}

impl Measures {
    /// The measure that an extremal task optimises.
    pub fn of(&self, task: Task) -> u32 {
        if matches!(task, Task::MinIndependent | Task::MaxIndependent) {
            self.independent
        } else {
            self.dependents
        }
    }
}

impl Board {
    /// The layout with every A pointing in `a` and every B in `b`.
    pub fn uniform(&self, a: Dir, b: Dir) -> Layout {
        (0..self.len()).map(|peg| if self.kind(peg) == PegKind::A { a } else { b }).collect()
    }

    /// The diagonal lines, the puzzle's usual start: A at 0, B at 300.
    pub fn diagonal(&self) -> Layout {
        self.uniform(Dir::Vertical, Dir::Right)
    }

    /// The pegs whose flowers point at `peg`.
    pub fn blockers<'a>(&'a self, layout: &'a [Dir], peg: usize) -> impl Iterator<Item = usize> + 'a {
        self.neighbours(peg).filter(|&(dir, other)| layout[other] == dir.back()).map(|(_, other)| other)
    }

    /// Makes a move on a layout of this board, if the rules allow it.
    pub fn turn(&self, layout: &mut [Dir], Turn { peg, to }: Turn) -> Result<(), Violation> {
        require!(peg < self.len(), "there is no such peg");
        require!(
            layout[peg] != to,
            "the flower at {} already stands at {}",
            self.describe(peg),
            self.degrees(peg, to)
        );
        if let Some(blocker) = self.blockers(layout, peg).next() {
            return Err(Violation::new(format!(
                "the flower at {} is blocked by the one at {}",
                self.describe(peg),
                self.describe(blocker)
            )));
        }
        layout[peg] = to;
        Ok(())
    }

    /// Every overlap (two pegs) and loop (more) of a layout of this board, each in pointing order.
    pub fn loops(&self, layout: &[Dir]) -> Vec<Vec<usize>> {
        let (_, mut waiting) = self.peel(layout);
        let mut loops = Vec::new();
        for first in 0..self.len() {
            let walk = std::iter::successors(Some(first), |&peg| self.neighbour(peg, layout[peg]));
            let ring: Vec<usize> = walk.take_while(|&peg| std::mem::take(&mut waiting[peg]) > 0).collect();
            if !ring.is_empty() {
                loops.push(ring);
            }
        }
        loops
    }

    /// Refuses a layout with an overlap or a loop, naming it.
    pub fn validate(&self, layout: &[Dir]) -> Result<(), InvalidInstance> {
        self.measure(layout).map(drop)
    }

    /// Measures a layout, or names its first overlap or loop.
    pub fn measure(&self, layout: &[Dir]) -> Result<Measures, InvalidInstance> {
        if layout.len() != self.len() {
            return Err(InvalidInstance::new(format!(
                "the layout has {} flowers, but the board has {} pegs",
                layout.len(),
                self.len()
            )));
        }
        let (each, waiting) = self.peel(layout);
        if waiting.iter().any(|&blockers| blockers > 0) {
            return Err(self.name_loop(&self.loops(layout)[0]));
        }
        let independent = each.iter().filter(|&&dependents| dependents == 0).count() as u32;
        Ok(Measures { independent, dependents: each.iter().copied().max().unwrap_or(0), each })
    }

    /// Removes independent flowers until none is left. Returns each flower's dependents, and its
    /// remaining blockers, which only flowers on a loop have.
    fn peel(&self, layout: &[Dir]) -> (Vec<u32>, Vec<u8>) {
        let mut waiting: Vec<u8> =
            (0..self.len()).map(|peg| self.blockers(layout, peg).count() as u8).collect();
        let mut each = vec![0; self.len()];
        let mut free: Vec<usize> = (0..self.len()).filter(|&peg| waiting[peg] == 0).collect();
        while let Some(peg) = free.pop() {
            if let Some(blocked) = self.neighbour(peg, layout[peg]) {
                each[blocked] += each[peg] + 1;
                waiting[blocked] -= 1;
                if waiting[blocked] == 0 {
                    free.push(blocked);
                }
            }
        }
        (each, waiting)
    }

    fn name_loop(&self, ring: &[usize]) -> InvalidInstance {
        const SHOWN: usize = 8;
        let message = if let &[a, b] = ring {
            format!(
                "the flowers at {} and {} overlap: they point at each other",
                self.describe(a),
                self.describe(b)
            )
        } else {
            let places: Vec<_> = ring.iter().take(SHOWN).map(|&peg| self.describe(peg)).collect();
            let more = if ring.len() > SHOWN { "; ..." } else { "" };
            format!("{} flowers form a loop: {}{more}", ring.len(), places.join("; "))
        };
        InvalidInstance::new(message).in_row(self.place(ring[0]).0)
    }
}
