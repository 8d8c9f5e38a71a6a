//! Layouts: which are valid, what they measure, and how a move changes them.

use trefoil_answer::{InvalidInstance, Violation, require};

use super::board::Board;
use super::lattice::Dir;
use super::task::Task;

/// Each piece's position, by peg.
pub type Layout = Vec<Dir>;

/// A move: one piece turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The piece's peg.
    pub peg: usize,
    /// Its position afterwards.
    pub to: Dir,
}

/// The measures of a valid layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measures {
    /// The pieces that none blocks.
    pub independent: u32,
    /// The largest number of dependents.
    pub dependents: u32,
    /// Each piece's number of dependents, by peg.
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
    /// The pegs whose pieces block the one on `peg`.
    #[inline]
    pub fn blockers<'a>(&'a self, layout: &'a [Dir], peg: usize) -> impl Iterator<Item = usize> + 'a {
        let is_blocker =
            |&(edge, other): &(Dir, usize)| self.blocks(other, layout[other], self.lattice().back(edge));
        self.neighbours(peg).filter(is_blocker).map(|(_, other)| other)
    }

    /// Whether the piece on a peg can turn now.
    pub fn can_turn(&self, layout: &[Dir], peg: usize) -> bool {
        self.held(peg).is_none() && self.blockers(layout, peg).next().is_none()
    }

    /// Some pegs and all their dependents, each once.
    pub fn with_dependents(&self, layout: &[Dir], pegs: impl IntoIterator<Item = usize>) -> Vec<usize> {
        closure(self.len(), pegs, |peg| self.blockers(layout, peg))
    }

    /// Some pegs, the pegs that their pieces block, and so on to the rim, each once.
    pub fn with_blocked(&self, layout: &[Dir], pegs: impl IntoIterator<Item = usize>) -> Vec<usize> {
        closure(self.len(), pegs, |peg| self.targets(peg, layout[peg]))
    }

    /// Makes a move on a layout of this board, if the rules allow it.
    pub fn turn(&self, layout: &mut [Dir], Turn { peg, to }: Turn) -> Result<(), Violation> {
        require!(peg < self.len(), "there is no such peg");
        require!(to.index() < self.design().positions(), "there is no such position");
        require!(
            layout[peg] != to,
            "{} already stands at {}",
            self.describe_piece(peg),
            self.degrees(peg, to)
        );
        if let Some(blocker) = self.blockers(layout, peg).next() {
            return Err(Violation::new(format!(
                "{} is blocked by the one at {}",
                self.describe_piece(peg),
                self.describe(blocker)
            )));
        }
        require!(self.held(peg).is_none(), "{} is locked", self.describe_piece(peg));
        layout[peg] = to;
        Ok(())
    }

    /// The overlaps (two pegs) and loops (more) of a layout of this board, each in blocking order. Of those that share a
    /// peg, only one is listed.
    pub fn loops(&self, layout: &[Dir]) -> Vec<Vec<usize>> {
        let (_, waiting) = self.peel(layout);
        let (mut loops, mut seen) = (Vec::new(), vec![false; self.len()]);
        // Each piece that peeling leaves has a blocker that it leaves.
        let behind = |&peg: &usize| self.blockers(layout, peg).find(|&other| waiting[other] > 0);
        for first in (0..self.len()).filter(|&peg| waiting[peg] > 0) {
            let walk = std::iter::successors(Some(first), behind);
            let walk = Vec::from_iter(walk.take_while(|&peg| !std::mem::replace(&mut seen[peg], true)));
            let met = walk.last().and_then(behind);
            if let Some(from) = walk.iter().position(|&peg| Some(peg) == met) {
                let mut ring = Vec::from_iter(walk[from..].iter().rev().copied());
                ring.rotate_right(1);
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
                "the layout has {} {}s, but the board has {} pegs",
                layout.len(),
                self.noun(),
                self.len()
            )));
        }
        let (order, _) = self.peel(layout);
        if order.len() < self.len() {
            return Err(self.name_loop(&self.loops(layout)[0]));
        }
        let each = self.dependents(layout, &order);
        let independent = each.iter().filter(|&&dependents| dependents == 0).count() as u32;
        Ok(Measures { independent, dependents: each.iter().copied().max().unwrap_or(0), each })
    }

    /// Removes independent pieces until none is left. Returns them in order, and each piece's remaining blockers.
    fn peel(&self, layout: &[Dir]) -> (Vec<usize>, Vec<u8>) {
        let mut waiting: Vec<u8> =
            (0..self.len()).map(|peg| self.blockers(layout, peg).count() as u8).collect();
        let mut order = Vec::with_capacity(self.len());
        order.extend((0..self.len()).filter(|&peg| waiting[peg] == 0));
        let mut next = 0;
        while let Some(&peg) = order.get(next) {
            next += 1;
            for blocked in self.targets(peg, layout[peg]) {
                waiting[blocked] -= 1;
                if waiting[blocked] == 0 {
                    order.push(blocked);
                }
            }
        }
        (order, waiting)
    }

    /// Each piece's number of dependents. In `order`, every piece comes after its blockers.
    fn dependents(&self, layout: &[Dir], order: &[usize]) -> Vec<u32> {
        let arcs =
            order.iter().flat_map(|&peg| self.targets(peg, layout[peg]).map(move |blocked| (peg, blocked)));
        if self.design().blocks_one() {
            let mut each = vec![0; self.len()];
            arcs.for_each(|(peg, blocked)| each[blocked] += each[peg] + 1);
            return each;
        }
        // A dependent may reach a piece along several ways, so they are kept as sets.
        let words = self.len().div_ceil(64);
        let mut sets = vec![0u64; words * self.len()];
        for (peg, blocked) in arcs {
            (0..words).for_each(|word| sets[blocked * words + word] |= sets[peg * words + word]);
            sets[blocked * words + peg / 64] |= 1 << (peg % 64);
        }
        sets.chunks(words).map(|set| set.iter().map(|word| word.count_ones()).sum()).collect()
    }

    fn name_loop(&self, ring: &[usize]) -> InvalidInstance {
        const SHOWN: usize = 8;
        let message = if let &[a, b] = ring {
            format!(
                "the {}s at {} and {} overlap: they {} each other",
                self.noun(),
                self.describe(a),
                self.describe(b),
                if self.is_lotus() { "point at" } else { "block" }
            )
        } else {
            let places: Vec<_> = ring.iter().take(SHOWN).map(|&peg| self.describe(peg)).collect();
            let more = if ring.len() > SHOWN { "; ..." } else { "" };
            format!("{} {}s form a loop: {}{more}", ring.len(), self.noun(), places.join("; "))
        };
        InvalidInstance::new(message).in_row(self.place(ring[0]).0)
    }
}

/// The pegs that `next` leads to from some, again and again, with those.
fn closure<I: Iterator<Item = usize>>(
    pegs: usize,
    from: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut seen = vec![false; pegs];
    let mut is_new = move |&peg: &usize| !std::mem::replace(&mut seen[peg], true);
    let (mut found, mut done) = (Vec::from_iter(from.into_iter().filter(&mut is_new)), 0);
    while let Some(&peg) = found.get(done) {
        found.extend(next(peg).filter(&mut is_new));
        done += 1;
    }
    found
}
