//! Layouts that need no search: the uniform ones, and one that completes some choices.

use std::collections::VecDeque;

use trefoil_answer::InvalidInstance;

use super::board::Board;
use super::lattice::{Dir, PegKind};
use super::layout::Layout;

impl Board {
    /// The layout with every A in the position `a` and every B in `b`.
    pub fn uniform(&self, a: Dir, b: Dir) -> Layout {
        (0..self.len()).map(|peg| if self.kind(peg) == PegKind::A { a } else { b }).collect()
    }

    /// The diagonal lines, the usual start of Lotus: A at 0, B at 300.
    pub fn diagonal(&self) -> Layout {
        self.uniform(Dir::VERTICAL, Dir::RIGHT)
    }

    /// The layout with every tip at an angle, if the piece has that position on both types of peg.
    pub fn facing(&self, degrees: u16) -> Option<Layout> {
        let at = |kind| self.design().position_at(kind, degrees);
        Some(self.uniform(at(PegKind::A)?, at(PegKind::B)?))
    }

    /// The start of an instance that names none: the diagonal lines, or all north, or else some valid layout.
    pub fn usual_start(&self) -> Result<Layout, InvalidInstance> {
        let first = || self.uniform(Dir::new(0), Dir::new(0));
        let wanted = if self.is_lotus() { self.diagonal() } else { self.facing(0).unwrap_or_else(first) };
        let layout = if self.is_lotus() { Some(wanted) } else { self.complete(|_, _| true, Some(&wanted)) };
        let cause =
            "this board has no valid layout: however its pieces stand, some block each other in a circle";
        layout.map(|layout| self.with_held(layout)).ok_or_else(|| InvalidInstance::new(cause))
    }

    /// A layout with the held pieces put in their positions. A valid one stays valid, since those block no others.
    pub fn with_held(&self, mut layout: Layout) -> Layout {
        (0..self.len()).for_each(|peg| layout[peg] = self.held(peg).unwrap_or(layout[peg]));
        layout
    }

    /// A valid layout with every piece in a position that is `allowed`, if there is one. It is built from the rim inwards,
    /// and leaves the `preferred` layout only where nothing else can be placed.
    pub fn complete(
        &self,
        allowed: impl Fn(usize, Dir) -> bool,
        preferred: Option<&[Dir]>,
    ) -> Option<Layout> {
        let mut layout: Vec<Option<Dir>> = vec![None; self.len()];
        let (mut eager, mut reluctant) = (VecDeque::from_iter(0..self.len()), VecDeque::new());
        loop {
            let is_eager = !eager.is_empty();
            let Some(peg) = eager.pop_front().or_else(|| reluctant.pop_front()) else { break };
            let fits = |&position: &Dir| {
                allowed(peg, position)
                    && self.held(peg).is_none_or(|held| held == position)
                    && self.targets(peg, position).all(|other| layout[other].is_some())
            };
            let position = match preferred.map(|layout| layout[peg]).filter(|&own| allowed(peg, own)) {
                _ if layout[peg].is_some() => continue,
                Some(own) if is_eager => Some(own).filter(fits),
                _ => self.positions().find(fits),
            };
            layout[peg] = position;
            match position {
                Some(_) => eager.extend(self.neighbours(peg).map(|(_, other)| other)),
                None if is_eager => reluctant.push_back(peg),
                None => {}
            }
        }
        layout.into_iter().collect()
    }
}
