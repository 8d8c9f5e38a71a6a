//! The loops that pieces can form on a board: its cycles, by the board's symmetry and by shape.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use trefoil_control::Control;

use super::shape::components;
use crate::rules::{Board, Dir, Lattice};

/// The listing ends once the loops found have so many pegs in all, or after so many steps of search.
const MAX_PEGS_LISTED: usize = 20_000_000;
const MAX_WORK: u64 = 1 << 29;

/// The cycles of a board. Pieces can block each other round each of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loops {
    /// One of each class under the board's symmetries, shortest first.
    pub classes: Vec<LoopClass>,
    /// The cycles in all those classes.
    pub cycles: u64,
    /// One cycle of each shape, shortest first. Cycles that a shift and a turn make equal have one shape.
    pub shapes: Vec<Vec<usize>>,
    /// The number of shapes if a shape and its mirror image count as one.
    pub shapes_up_to_reflection: usize,
    /// Whether the board has no other cycles. If it may, every count is a lower bound.
    pub complete: bool,
    /// Every cycle of at most this many pegs is counted.
    pub complete_up_to: usize,
    /// An upper bound on the cycles: each encloses its own set of the board's faces.
    pub at_most: BigUint,
}

/// A cycle and its symmetric images.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopClass {
    /// The pegs of one of them, in order.
    pub pegs: Vec<usize>,
    /// How many cycles the class holds.
    pub cycles: usize,
}

/// Lists a board's cycles, shortest first. On a board with too many, or at the control's limit, it stops
/// and says how far it got. Discs are complete up to radius 5.
pub fn loops(board: &Board, control: &Control) -> Loops {
    let edges = (0..board.len()).map(|peg| board.neighbours(peg).count()).sum::<usize>() / 2;
    let at_most = (BigUint::from(1u8) << (edges + components(board).len() - board.len())) - 1u8;
    let mut loops = Loops {
        classes: Vec::new(),
        cycles: 0,
        shapes: Vec::new(),
        shapes_up_to_reflection: 0,
        complete: false,
        complete_up_to: 0,
        at_most,
    };
    let symmetries = board.symmetries();
    let (mut seen, mut shapes, mut listed) = (FxHashSet::default(), FxHashSet::default(), 0);
    let mut walker = Walker { board, control, barred: outside_the_core(board), work: 0, cut_short: true };
    let core = walker.barred.iter().filter(|&&barred| !barred).count();
    for length in lengths(board) {
        if !std::mem::take(&mut walker.cut_short) || length > core || loops.at_most == loops.cycles.into() {
            (loops.complete, loops.complete_up_to) = (true, board.len());
            break;
        }
        let flow = walker.cycles(length, &mut |cycle| {
            if !seen.contains(cycle) && can_form(board, cycle) {
                let mut cycles = 0;
                for symmetry in &symmetries {
                    let image = normal_form(cycle.iter().map(|&peg| symmetry.peg(peg)).collect());
                    let [outline, mirrored] = outlines(board, &image);
                    if !shapes.contains(&outline) {
                        loops.shapes_up_to_reflection += usize::from(!shapes.contains(&mirrored));
                        loops.shapes.push(image.clone());
                        shapes.insert(outline);
                    }
                    cycles += usize::from(seen.insert(image));
                }
                loops.classes.push(LoopClass { pegs: cycle.to_vec(), cycles });
                loops.cycles += cycles as u64;
                listed += cycles * length;
            }
            if listed > MAX_PEGS_LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if flow.is_break() {
            break;
        }
        seen.clear();
        loops.complete_up_to = length;
    }
    loops
}

struct Walker<'a> {
    board: &'a Board,
    control: &'a Control,
    /// The pegs that a walk may not enter.
    barred: Vec<bool>,
    work: u64,
    /// Whether some walk was given up for its length, so that there may be longer cycles.
    cut_short: bool,
}

impl Walker<'_> {
    /// Visits each cycle of one length once, in [`normal_form`].
    fn cycles(
        &mut self,
        length: usize,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut walk, mut tried) = (Vec::new(), Vec::new());
        let (board, degree) = (self.board, self.board.lattice().degree());
        let later =
            |first| board.neighbours(first).map(|(_, other)| other).filter(move |&other| other > first);
        let corners = (0..board.len()).flat_map(|first| {
            later(first).flat_map(move |last| later(first).map(move |second| [first, second, last]))
        });
        for [first, second, last] in corners {
            if second >= last || [first, second, last].iter().any(|&peg| self.barred[peg]) {
                continue;
            }
            walk.splice(.., [first, second]);
            tried.push(0);
            self.barred[second] = true;
            while let (Some(&peg), Some(next)) = (walk.last(), tried.last_mut()) {
                self.spend(first)?;
                let Some(dir) = Dir::first(degree).nth(*next) else {
                    self.barred[peg] = false;
                    walk.pop();
                    tried.pop();
                    continue;
                };
                *next += 1;
                let Some(to) = self.board.neighbour(peg, dir).filter(|&to| to > first && !self.barred[to])
                else {
                    continue;
                };
                if walk.len() + 1 + self.distance(to, last) > length {
                    self.cut_short = true;
                } else if to != last {
                    self.barred[to] = true;
                    walk.push(to);
                    tried.push(0);
                } else if walk.len() + 1 == length {
                    visit(&[&walk[..], &[last]].concat())?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// No walk between two pegs has fewer steps.
    fn distance(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.board.place(from), self.board.place(to));
        let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        match self.board.lattice() {
            Lattice::Honeycomb => rows + cols.max(rows.saturating_sub(1)),
            Lattice::Square => rows + cols,
            Lattice::Diamond => rows.max(cols),
            Lattice::Triangular => rows + cols.saturating_sub(rows) / 2,
        }
    }

    fn spend(&mut self, first: usize) -> ControlFlow<()> {
        self.work += 1;
        if self.work.is_multiple_of(1 << 16) {
            self.control.report_stage("listing loops", first as u64, self.board.len() as u64);
            if self.work >= MAX_WORK || self.control.stopped() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// The lengths that a cycle can have.
fn lengths(board: &Board) -> impl Iterator<Item = usize> {
    match board.lattice() {
        Lattice::Honeycomb => (6..).step_by(2),
        Lattice::Square | Lattice::Diamond => (4..).step_by(2),
        Lattice::Triangular => (3..).step_by(1),
    }
}

/// Whether each piece of a cycle can block the next, one way round or the other.
fn can_form(board: &Board, cycle: &[usize]) -> bool {
    let can_block = |peg, other| board.positions().any(|dir| board.targets(peg, dir).any(|own| own == other));
    let steps = || cycle.iter().zip(cycle.iter().cycle().skip(1));
    board.is_lotus() || steps().all(|(&a, &b)| can_block(a, b)) || steps().all(|(&a, &b)| can_block(b, a))
}

/// The held pegs, and those that go when dead ends are removed, again and again. No loop passes through them.
fn outside_the_core(board: &Board) -> Vec<bool> {
    let mut outside = Vec::from_iter((0..board.len()).map(|peg| board.held(peg).is_some()));
    let mut waiting: Vec<usize> = (0..board.len()).collect();
    while let Some(peg) = waiting.pop() {
        if !outside[peg] && board.neighbours(peg).filter(|&(_, other)| !outside[other]).count() < 2 {
            outside[peg] = true;
            waiting.extend(board.neighbours(peg).map(|(_, other)| other));
        }
    }
    outside
}

/// A cycle from its least peg towards the lesser of that peg's neighbours.
fn normal_form(mut cycle: Vec<usize>) -> Vec<usize> {
    let least = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap_or(0);
    cycle.rotate_left(least);
    if cycle.get(1) > cycle.last() {
        cycle[1..].reverse();
    }
    cycle
}

/// The outlines of a cycle and of its mirror image: the least way to write each as turns, anticlockwise
/// from any peg, in degrees to the left.
fn outlines(board: &Board, cycle: &[usize]) -> [Vec<i16>; 2] {
    let heading = |at: usize| {
        let (peg, next) = (cycle[at % cycle.len()], cycle[(at + 1) % cycle.len()]);
        let edge = board.neighbours(peg).find(|&(_, other)| other == next);
        edge.map_or(0, |(edge, _)| board.lattice().degrees(board.kind(peg), edge) as i16)
    };
    let mut turns =
        Vec::from_iter((0..cycle.len()).map(|at| (heading(at + 1) - heading(at) + 540) % 360 - 180));
    if turns.iter().copied().map(i32::from).sum::<i32>() < 0 {
        turns = turns.iter().rev().map(|turn| -turn).collect();
    }
    let twice = turns.repeat(2);
    let mirrored = twice.iter().rev().copied().collect();
    [twice, mirrored].map(|twice| twice.windows(cycle.len()).min().unwrap_or_default().to_vec())
}
