//! A* with pattern databases, on boards of up to 64 pegs.

mod choices;
mod patterns;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{Budget, SolveError};

use super::packed::{Packed, is_narrow};
use crate::rules::{Board, Dir, Turn};
use choices::Choices;
use patterns::{Codes, Patterns};

/// The sizes of regions in flowers, each with the positions that are worth storing before larger tables are built.
const STAGES: [(usize, usize); 3] = [(7, 2_000), (9, 100_000), (13, usize::MAX)];
/// The most positions that any search stores, which take about 1 GB.
pub const MAX_POSITIONS: usize = 14_000_000;
/// A stored position, its entries in the index and the queue, and memory for these to grow.
const BYTES_PER_POSITION: u128 = 160;

/// A* goes straight to the end on up to this many pegs.
pub const EASY_PEGS: usize = 28;
/// What a position counts for.
const POSITION: Budget = Budget::nanos(512);

/// The positions that a search of so many pegs may store on a budget.
pub fn positions_for(pegs: usize, budget: Budget) -> usize {
    if pegs <= EASY_PEGS { MAX_POSITIONS } else { budget.count(POSITION).min(MAX_POSITIONS as u64) as usize }
}

/// How a search ended.
pub enum Searched {
    /// A shortest plan from any of the starts, and which start that is.
    Shortest(usize, Vec<Turn>),
    /// No plan has fewer moves than this. The search met its cutoff or used up its positions. At `u32::MAX`, there is none.
    AtLeast(u32),
}

/// Where a search gives up.
#[derive(Clone, Copy)]
pub struct Cutoffs {
    /// Plans of this many moves, or more, are of no interest.
    pub cutoff: u32,
    /// The most positions to store, besides the starts.
    pub positions: usize,
}

/// [`shortest`] from one start.
pub fn shortest_from(
    board: &Board,
    start: &[Dir],
    goal: &[Option<Dir>],
    limits: Cutoffs,
    control: &Control,
    bound: &mut dyn FnMut(u32),
) -> Result<Searched, SolveError> {
    if is_narrow(board) {
        shortest::<2>(board, &[Packed::new(start)], goal, limits, control, bound)
    } else {
        shortest::<3>(board, &[Packed::new(start)], goal, limits, control, bound)
    }
}

/// Finds a shortest plan to `goal` from any of `starts`, with ever larger tables as the search proves hard.
/// Each lower bound on the way is passed to `bound`.
pub fn shortest<const N: usize>(
    board: &Board,
    starts: &[Packed<N>],
    goal: &[Option<Dir>],
    limits: Cutoffs,
    control: &Control,
    bound: &mut dyn FnMut(u32),
) -> Result<Searched, SolveError> {
    let mut best = 0;
    for (size, worth) in STAGES {
        // Queueing many starts costs as much as a search of that size.
        if worth < starts.len() {
            continue;
        }
        let limits = Cutoffs { positions: limits.positions.min(worth), ..limits };
        match Finder::<N>::new(board, goal, size, control)?.run(starts, limits, control, bound)? {
            Searched::AtLeast(moves) => best = best.max(moves),
            shortest => return Ok(shortest),
        }
        if best >= limits.cutoff || limits.positions < worth {
            break;
        }
    }
    Ok(Searched::AtLeast(best))
}

/// A position that the search has reached.
struct Node<const N: usize> {
    layout: Packed<N>,
    moves: u32,
    /// The node before, or for a start its number among the starts.
    from: u32,
    /// The move from the node before, as its peg and direction; `None` for a start.
    turn: Option<(u8, Dir)>,
    /// Whether a shorter way to the same layout has been found since.
    stale: bool,
}

/// The nodes, and those still to expand by the least length of a plan through them.
#[derive(Default)]
struct OpenList<const N: usize> {
    nodes: Vec<Node<N>>,
    index: FxHashMap<Packed<N>, u32>,
    queue: Vec<Vec<u32>>,
}

impl<const N: usize> OpenList<N> {
    fn push(&mut self, node: Node<N>, total: u32) {
        let number = self.nodes.len() as u32;
        match self.index.entry(node.layout) {
            Entry::Vacant(entry) => drop(entry.insert(number)),
            Entry::Occupied(entry) if self.nodes[*entry.get() as usize].moves <= node.moves => return,
            Entry::Occupied(mut entry) => self.nodes[entry.insert(number) as usize].stale = true,
        }
        self.nodes.push(node);
        if self.queue.len() <= total as usize {
            self.queue.resize(total as usize + 1, Vec::new());
        }
        self.queue[total as usize].push(number);
    }
}

/// The tables for one goal, which serve any number of searches.
pub struct Finder<const N: usize> {
    choices: Choices<N>,
    patterns: Patterns,
}

impl<const N: usize> Finder<N> {
    /// Builds tables for regions like those of `size` flowers, which is at least 7.
    pub fn new(
        board: &Board,
        goal: &[Option<Dir>],
        size: usize,
        control: &Control,
    ) -> Result<Self, SolveError> {
        ensure_memory("the pattern databases", Patterns::bytes(size.min(2 * board.len())))?;
        Ok(Self {
            choices: Choices::new(board, goal),
            patterns: Patterns::new::<N>(board, goal, size, control)?,
        })
    }

    /// See [`shortest`].
    pub fn run(
        &self,
        starts: &[Packed<N>],
        limits: Cutoffs,
        control: &Control,
        bound: &mut dyn FnMut(u32),
    ) -> Result<Searched, SolveError> {
        let mut open = OpenList::default();
        ensure_memory("the search", starts.len() as u128 * BYTES_PER_POSITION)?;
        for (from, &start) in (0..).zip(starts) {
            control.check_every(from as usize)?;
            let mut moves = 0;
            let layout = self.choices.enter(start, |_| moves += 1).layout;
            if let Some(total) = self.total(moves, layout, &self.patterns.codes(layout))
                && total < limits.cutoff
            {
                open.push(Node { layout, moves, from, turn: None, stale: false }, total);
            }
        }
        let (mut total, mut expanded, mut granted) = (0, 0u64, 1 << 16);
        while let Some(bucket) = open.queue.get_mut(total as usize) {
            let Some(number) = bucket.pop() else {
                total += 1;
                bound(total);
                continue;
            };
            let Node { layout, stale, .. } = open.nodes[number as usize];
            if self.choices.astray(layout) == 0 {
                return Ok(self.retrace(&open.nodes, number, starts));
            }
            let stored = open.nodes.len();
            if stored > granted {
                granted = stored * 2;
                if ensure_memory("the search", stored as u128 * BYTES_PER_POSITION).is_err() {
                    return Ok(Searched::AtLeast(total));
                }
            }
            if stored.saturating_sub(starts.len()) > limits.positions {
                return Ok(Searched::AtLeast(total));
            }
            expanded += 1;
            if expanded % 0x1000 == 0 {
                control.check()?;
                control.report_stage("searching positions", stored as u64, 0);
            }
            if !stale {
                self.expand(&mut open, number, total..limits.cutoff);
            }
        }
        Ok(Searched::AtLeast(limits.cutoff))
    }

    fn expand(&self, open: &mut OpenList<N>, from: u32, totals: std::ops::Range<u32>) {
        let Node { layout: before, moves: so_far, .. } = open.nodes[from as usize];
        let (position, codes) = (self.choices.enter(before, |_| {}), self.patterns.codes(before));
        self.choices.each_move(position, |turn| {
            let mut moves = so_far;
            let layout = self.choices.play(position, turn, |_| moves += 1).layout;
            if let Some(total) = self.total(moves, layout, &self.patterns.recode(codes, before, layout))
                && total < totals.end
            {
                let turn = Some((turn.peg as u8, turn.to));
                open.push(Node { layout, moves, from, turn, stale: false }, total.max(totals.start));
            }
        });
    }

    /// The least length of a plan that reaches a layout after so many moves, if it can go on to the goal.
    #[inline]
    fn total(&self, moves: u32, layout: Packed<N>, codes: &Codes) -> Option<u32> {
        Some(moves + self.patterns.estimate(codes)?.max(self.choices.least_moves(layout)))
    }

    fn retrace(&self, nodes: &[Node<N>], last: u32, starts: &[Packed<N>]) -> Searched {
        let (mut node, mut chosen) = (&nodes[last as usize], Vec::new());
        while let Some((peg, to)) = node.turn {
            chosen.push(Turn { peg: peg.into(), to });
            node = &nodes[node.from as usize];
        }
        let mut plan = Vec::new();
        let mut position = self.choices.enter(starts[node.from as usize], |turn| plan.push(turn));
        for &turn in chosen.iter().rev() {
            position = self.choices.play(position, turn, |turn| plan.push(turn));
        }
        Searched::Shortest(node.from as usize, plan)
    }
}
