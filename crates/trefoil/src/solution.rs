//! Solutions as plain data.

use num_bigint::BigUint;
use trefoil_chain::rules as chain;
use trefoil_flips::rules as flips;
use trefoil_lotus::rules as lotus;
use trefoil_puzzle::Puzzle;

use crate::chain::{Naming, Step, Vertex};
use crate::lotus::{Layout, Measures, Turn, terms};

/// What solves an instance. Each task has one of the variants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solution {
    /// `solve`: the moves, as [`Flips::apply`](crate::flips::Flips::apply) takes them.
    Presses(Vec<usize>),
    /// `worst`.
    #[non_exhaustive]
    Worst {
        /// A hardest start: whether each cell is lit.
        start: Vec<bool>,
        /// A shortest way from it to the goal.
        moves: Vec<usize>,
    },
    /// `census`.
    #[non_exhaustive]
    Census {
        /// The solvable starts.
        count: BigUint,
        /// The same by the moves that they need, where that can be had.
        histogram: Option<Vec<BigUint>>,
    },
    /// `measure`.
    Measures(Measures),
    /// The four extremal tasks.
    Layout(Layout),
    /// `count`.
    Count(BigUint),
    /// `transform`.
    #[non_exhaustive]
    Plan {
        /// The moves from the start.
        moves: Vec<Turn>,
        /// The layout reached.
        layout: Layout,
    },
    /// `farthest`.
    #[non_exhaustive]
    Farthest {
        /// A shortest way from the start to `layout`.
        moves: Vec<Turn>,
        /// One of the farthest layouts.
        layout: Layout,
        /// The layouts by distance from the start, as far as the search got.
        histogram: Vec<BigUint>,
    },
    /// `most-work`. The value is the pair's proven distance; at a limit, the moves may be more than that.
    #[non_exhaustive]
    Pair {
        /// One layout of the pair.
        start: Layout,
        /// The moves from `start` to `layout`.
        moves: Vec<Turn>,
        /// The other layout.
        layout: Layout,
    },
    /// `straighten`.
    Steps(Vec<Step>),
    /// `cover`, and with one path `path`.
    Paths(Vec<Vec<Vertex>>),
    /// `cycle`: each vertex once.
    Cycle(Vec<Vertex>),
}

/// A puzzle whose solutions have a public form.
pub trait Typed: Puzzle {
    /// The public form of a solution that has passed the rules.
    fn typed(&self, solution: &Self::Solution) -> Solution;
}

impl Typed for flips::Flip {
    fn typed(&self, solution: &flips::Solution) -> Solution {
        let widened = |moves: &[u32]| moves.iter().map(|&index| index as usize).collect();
        match solution.clone() {
            flips::Solution::Presses(moves) => Solution::Presses(widened(&moves)),
            flips::Solution::Worst { start, moves } => Solution::Worst { start, moves: widened(&moves) },
            flips::Solution::Census { count, histogram } => Solution::Census { count, histogram },
        }
    }
}

impl Typed for lotus::Lotus {
    fn typed(&self, solution: &lotus::Solution) -> Solution {
        let board = self.board();
        let grid = |layout: &[lotus::Dir]| terms::layout(board, layout);
        let turns = |moves: &[lotus::Turn]| moves.iter().map(|&turn| terms::turn(board, turn)).collect();
        match solution {
            lotus::Solution::Measures(measures) => Solution::Measures(terms::measures(board, measures)),
            lotus::Solution::Layout(layout) => Solution::Layout(grid(layout)),
            lotus::Solution::Count(count) => Solution::Count(count.clone()),
            lotus::Solution::Plan { moves, layout } => {
                Solution::Plan { moves: turns(moves), layout: grid(layout) }
            }
            lotus::Solution::Farthest { moves, layout, histogram } => {
                Solution::Farthest { moves: turns(moves), layout: grid(layout), histogram: histogram.clone() }
            }
            lotus::Solution::Pair { start, moves, layout } => {
                Solution::Pair { start: grid(start), moves: turns(moves), layout: grid(layout) }
            }
        }
    }
}

impl Typed for chain::Chain {
    fn typed(&self, solution: &chain::Solution) -> Solution {
        let naming = Naming::of(self.graph());
        let path = |path: &Vec<u32>| path.iter().map(|&vertex| naming.vertex(vertex)).collect();
        match solution {
            chain::Solution::Steps(steps) => {
                Solution::Steps(steps.iter().map(|&step| naming.step(step)).collect())
            }
            chain::Solution::Paths(paths) => Solution::Paths(paths.iter().map(path).collect()),
            chain::Solution::Cycle(cycle) => Solution::Cycle(path(cycle)),
        }
    }
}
