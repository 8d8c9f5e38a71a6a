//! Every small tree that can grow from each peg of the rim.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;

use crate::methods::layouts::space::Space;
use crate::rules::{Dir, Layout};

/// A set of pegs.
pub type Pegs = u128;

/// The most dependents of a tree's root, and the most trees in all.
pub const MAX_DEPENDENTS: usize = 14;
const MAX_COLUMNS: usize = 2_000_000;
/// A tree, its entry while it is listed, and its numbers in the open nodes.
const BYTES_PER_COLUMN: u128 = 300;

/// The pegs of a tree, with the most independent flowers that a tree on them has.
pub struct Column {
    /// Without its root, as a set and as a list.
    pub set: Pegs,
    list: [u8; MAX_DEPENDENTS],
    pub independent: u8,
}

impl Column {
    #[inline]
    pub fn pegs(&self) -> impl Iterator<Item = usize> + '_ {
        self.list[..self.set.count_ones() as usize].iter().map(|&peg| peg.into())
    }
}

/// The trees of a space in which the flowers of the rim point off the board where they may.
pub struct Columns<'a> {
    space: &'a Space<'a>,
    dependents: usize,
    /// Each root, and where it points.
    roots: Vec<(usize, Dir)>,
    /// The other pegs.
    pub inner: Pegs,
    /// By root.
    pub lists: Vec<Vec<Column>>,
}

/// A pointer that a tree can grow by: its flower, its direction and the flower that it blocks.
type Arc = (usize, Dir, usize);

impl<'a> Columns<'a> {
    /// Those with up to so many dependents, unless they are too many.
    pub fn new(
        space: &'a Space<'a>,
        dependents: usize,
        control: &Control,
    ) -> Result<Option<Self>, SolveError> {
        let board = space.board;
        let root = |peg| Some((peg, space.choices(peg).find(|&dir| board.is_outwards(peg, dir))?));
        let roots = Vec::from_iter((0..board.len()).filter_map(root));
        let inner = (0..board.len()).filter(|&peg| root(peg).is_none()).map(|peg| 1 << peg).sum();
        let (mut columns, mut total) = (Self { space, dependents, roots, inner, lists: Vec::new() }, 0);
        for root in 0..columns.roots.len() {
            let mut best = FxHashMap::<Pegs, u8>::default();
            _ = columns.each_tree(root, &mut |arcs, independent| {
                let known = best.entry(set_of(arcs)).or_default();
                *known = independent.max(*known);
                ControlFlow::<()>::Continue(())
            });
            control.check()?;
            total += best.len();
            if total > MAX_COLUMNS {
                return Ok(None);
            }
            ensure_memory("the trees", total as u128 * BYTES_PER_COLUMN)?;
            let mut list = Vec::from_iter(best.into_iter().map(|(set, independent)| {
                let mut pegs = (0..Pegs::BITS as u8).filter(|&peg| set >> peg & 1 == 1);
                Column { set, list: std::array::from_fn(|_| pegs.next().unwrap_or(0)), independent }
            }));
            list.sort_unstable_by_key(|column| column.set);
            columns.lists.push(list);
        }
        Ok(Some(columns))
    }

    /// The layout of one column for each root.
    pub fn layout(&self, chosen: &[u32]) -> Layout {
        let mut layout = self.space.board.diagonal();
        for (root, (&(peg, outwards), &number)) in self.roots.iter().zip(chosen).enumerate() {
            let column = &self.lists[root][number as usize];
            layout[peg] = outwards;
            _ = self.each_tree(root, &mut |arcs, independent| {
                if (set_of(arcs), independent) != (column.set, column.independent) {
                    return ControlFlow::Continue(());
                }
                arcs.iter().for_each(|&(peg, dir, _)| layout[peg] = dir);
                ControlFlow::Break(())
            });
        }
        layout
    }

    /// Visits each tree of a root once, with its number of independent flowers.
    fn each_tree<B>(
        &self,
        root: usize,
        visit: &mut dyn FnMut(&[Arc], u8) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.grow(&mut Vec::new(), &mut self.arcs_into(self.roots[root].0).collect(), 0, visit)
    }

    /// Visits a tree, and those that grow from it by the arcs of `fringe` from `first` on. It goes [`MAX_DEPENDENTS`] deep.
    fn grow<B>(
        &self,
        arcs: &mut Vec<Arc>,
        fringe: &mut Vec<Arc>,
        first: usize,
        visit: &mut dyn FnMut(&[Arc], u8) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (set, end) = (set_of(arcs), fringe.len());
        let blocked = arcs.iter().fold(0, |blocked: Pegs, arc| blocked | 1 << arc.2);
        visit(arcs, (arcs.len() + 1) as u8 - blocked.count_ones() as u8)?;
        for next in first..if arcs.len() < self.dependents { end } else { first } {
            let arc = fringe[next];
            if set >> arc.0 & 1 == 0 {
                arcs.push(arc);
                fringe.extend(self.arcs_into(arc.0));
                self.grow(arcs, fringe, next + 1, visit)?;
                fringe.truncate(end);
                arcs.pop();
            }
        }
        ControlFlow::Continue(())
    }

    fn arcs_into(&self, peg: usize) -> impl Iterator<Item = Arc> + '_ {
        self.space
            .sources(peg)
            .filter(|&(other, _)| self.inner >> other & 1 == 1)
            .map(move |(other, dir)| (other, dir, peg))
    }
}

fn set_of(arcs: &[Arc]) -> Pegs {
    arcs.iter().fold(0, |set, arc| set | 1 << arc.0)
}
