//! Branch and bound for one tree at each root, so that together they hold each inner peg once.
//!
//! Lagrange multipliers on the pegs leave each root to pick its best tree alone, which gives a bound. They are whole
//! numbers, so the bound is exact. A branch says whether one peg belongs to one root.

use super::columns::{Column, Columns, Pegs};

/// One independent flower, in the units of the multipliers.
const UNIT: i32 = 1 << 12;
/// The subgradient steps at the first node, and at each other.
const FIRST_STEPS: u32 = 300;
const STEPS: u32 = 30;
/// The share of the last direction in the next.
const DEFLECTION: f64 = 0.7;
/// A step aims so far below the wanted value, and shrinks by this factor when the bound stalls.
const OVERSHOOT: f64 = 0.3;
const SHRINKING: f64 = 0.6;

#[derive(Clone)]
struct Node {
    /// By root, the numbers of the trees that are left.
    left: Vec<Vec<u32>>,
    /// By peg.
    multipliers: Vec<i32>,
    steps: u32,
}

/// What the subgradient method makes of a node.
enum Relaxed {
    Refuted,
    /// The roots' best trees fit together.
    Solved(Vec<u32>),
    /// By peg and root: how often that root picked that peg, from 0 to 1.
    Open(Vec<Vec<f64>>),
}

/// A search for a layout with at least so many independent flowers.
pub struct Partition<'a> {
    pub columns: Columns<'a>,
    wanted: i64,
    depths: Vec<u32>,
    open: Vec<Node>,
    /// The trees that have been priced.
    pub work: u64,
}

impl<'a> Partition<'a> {
    /// `depths` are the pegs' distances from the rim.
    pub fn new(columns: Columns<'a>, depths: Vec<u32>, wanted: i64) -> Self {
        let left = columns.lists.iter().map(|list| (0..list.len() as u32).collect()).collect();
        let first = Node { left, multipliers: vec![UNIT / 2; depths.len()], steps: FIRST_STEPS };
        Self { columns, wanted, depths, open: vec![first], work: 0 }
    }

    /// Whether there is no such layout left to find.
    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    /// Works on one node. Returns the trees of a layout if it meets one.
    pub fn step(&mut self) -> Option<Vec<u32>> {
        let mut node = self.open.pop().filter(|node| node.left.iter().all(|left| !left.is_empty()))?;
        match self.relax(&mut node) {
            Relaxed::Refuted => None,
            Relaxed::Solved(chosen) => Some(chosen),
            Relaxed::Open(shares) => {
                self.branch(Node { steps: STEPS, ..node }, &shares);
                None
            }
        }
    }

    fn inner(&self) -> impl Iterator<Item = usize> + use<> {
        let inner = self.columns.inner;
        (0..self.depths.len()).filter(move |&peg| inner >> peg & 1 == 1)
    }

    /// Lowers the node's bound, and drops the trees whose price would take it below what is wanted.
    fn relax(&mut self, node: &mut Node) -> Relaxed {
        let (pegs, wanted) = (self.depths.len(), self.wanted * i64::from(UNIT));
        let (mut multipliers, mut direction) = (node.multipliers.clone(), vec![0.0; pegs]);
        let mut shares = vec![vec![0.0; node.left.len()]; pegs];
        let (mut least, mut factor, mut idle) = (i64::MAX, 1.0, 0);
        for step in 1..=node.steps {
            let price = |column: &Column| {
                UNIT * i32::from(column.independent) - column.pegs().map(|peg| multipliers[peg]).sum::<i32>()
            };
            let best =
                Vec::from_iter(self.columns.lists.iter().zip(&node.left).filter_map(|(list, left)| {
                    left.iter().map(|&number| (price(&list[number as usize]), number)).max()
                }));
            self.work += node.left.iter().map(|left| left.len() as u64 + 1).sum::<u64>();
            let bound: i64 = self
                .inner()
                .map(|peg| multipliers[peg])
                .chain(best.iter().map(|best| best.0))
                .map(i64::from)
                .sum();
            let mut gradient = Vec::from_iter((0..pegs).map(|peg| (self.columns.inner >> peg & 1) as i32));
            for (root, (list, &(_, number))) in self.columns.lists.iter().zip(&best).enumerate() {
                for peg in list[number as usize].pegs() {
                    gradient[peg] -= 1;
                    shares[peg][root] += f64::from(2 * step) / f64::from(node.steps * (node.steps + 1));
                }
            }
            if bound < wanted {
                return Relaxed::Refuted;
            } else if gradient.iter().all(|&entry| entry == 0) {
                return Relaxed::Solved(best.into_iter().map(|best| best.1).collect());
            } else if bound < least {
                (least, idle) = (bound, 0);
                node.multipliers.clone_from(&multipliers);
                for ((list, left), best) in self.columns.lists.iter().zip(&mut node.left).zip(&best) {
                    left.retain(|&number| {
                        i64::from(best.0 - price(&list[number as usize])) <= bound - wanted
                    });
                }
            } else if idle > node.steps / 8 {
                (factor, idle) = (factor * SHRINKING, 0);
            } else {
                idle += 1;
            }
            direction
                .iter_mut()
                .zip(gradient)
                .for_each(|(own, entry)| *own = f64::from(entry) + DEFLECTION * *own);
            let norm = direction.iter().map(|entry| entry * entry).sum::<f64>().max(1.0);
            let length = factor * ((bound - wanted) as f64 + OVERSHOOT * f64::from(UNIT)) / norm;
            for (multiplier, entry) in multipliers.iter_mut().zip(&direction) {
                // Any multipliers give a bound, and small ones cannot overflow.
                *multiplier = (f64::from(*multiplier) - length * entry).clamp(-1e7, 1e7) as i32;
            }
        }
        Relaxed::Open(shares)
    }

    /// Splits on a peg that some tree of a root has and some does not: one that no other root can take, or else a deep one
    /// that the roots contest.
    fn branch(&mut self, node: Node, shares: &[Vec<f64>]) {
        let lists = &self.columns.lists;
        let sets = |root: usize| node.left[root].iter().map(move |&number| lists[root][number as usize].set);
        let some = Vec::from_iter((0..lists.len()).map(|root| sets(root).fold(0, |some, set| some | set)));
        let all =
            Vec::from_iter((0..lists.len()).map(|root| sets(root).fold(Pegs::MAX, |all, set| all & set)));
        let mut best = (0.0, None);
        for peg in self.inner() {
            let roots = Vec::from_iter((0..lists.len()).filter(|&root| some[root] >> peg & 1 == 1));
            for &root in roots.iter().filter(|&&root| roots.len() > 1 || all[root] >> peg & 1 == 0) {
                let contest = shares[peg][root].min(1.0 - shares[peg][root]).max(0.0) + 0.01;
                let score = if roots.len() == 1 {
                    f64::INFINITY
                } else {
                    contest * f64::from(self.depths[peg] + 1).powi(2)
                };
                best = if score > best.0 { (score, Some((peg, root))) } else { best };
            }
            if roots.is_empty() {
                return;
            }
        }
        // With nothing to split on, each root has one tree, and they would have fitted together.
        let (score, Some((peg, root))) = best else { return };
        let keeping = |mut node: Node, has: &dyn Fn(usize) -> Option<bool>| {
            for (own, left) in node.left.iter_mut().enumerate() {
                left.retain(|&number| {
                    has(own).is_none_or(|has| (lists[own][number as usize].set >> peg & 1 == 1) == has)
                });
            }
            node
        };
        self.open
            .extend(score.is_finite().then(|| keeping(node.clone(), &|own| (own == root).then_some(false))));
        self.open.push(keeping(node, &|own| Some(own == root)));
    }
}
