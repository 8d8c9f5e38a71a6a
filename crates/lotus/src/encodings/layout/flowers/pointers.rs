//! The literals that say where each flower points.

use trefoil_model::Lit;

use crate::methods::layouts::space::Space;
use crate::rules::Dir;

/// A constant and the weighted literals to add to it.
pub(super) type Total = (i64, Vec<(i32, Lit)>);

/// The pointer literals of a space.
#[derive(Clone, Copy)]
pub(super) struct Pointers<'a> {
    pub space: &'a Space<'a>,
    pub points: &'a [Vec<Lit>],
}

impl Pointers<'_> {
    pub fn lit(&self, peg: usize, dir: Dir) -> Lit {
        self.points[peg][dir.index()]
    }

    /// The pointers that may come to a peg, with the pegs that they come from.
    pub fn incoming(&self, peg: usize) -> impl Iterator<Item = (usize, Lit)> + '_ {
        self.space.sources(peg).map(|(other, dir)| (other, self.lit(other, dir)))
    }

    /// The pointers that may go from a peg off the board.
    pub fn outwards(&self, peg: usize) -> impl Iterator<Item = Lit> + '_ {
        let off = self.space.choices(peg).filter(move |&dir| self.space.board.neighbour(peg, dir).is_none());
        off.map(move |dir| self.lit(peg, dir))
    }

    /// The pointers that may go from a peg of the rim to another peg; none for an inner peg.
    pub fn astray(&self, peg: usize) -> impl Iterator<Item = Lit> + '_ {
        let (space, rim) = (self.space, self.space.board.is_on_rim(peg));
        let inwards = space.board.neighbours(peg).filter(move |&(dir, _)| rim && space.allows(peg, dir));
        inwards.map(move |(dir, _)| self.lit(peg, dir))
    }

    /// The pointers that may use the edge from a peg in a direction, either way.
    pub fn along(&self, peg: usize, dir: Dir) -> impl Iterator<Item = Lit> + '_ {
        let back = self.space.board.neighbour(peg, dir).map(|other| (other, dir.back()));
        let both = back.into_iter().chain([(peg, dir)]);
        both.filter(|&(peg, dir)| self.space.allows(peg, dir)).map(|(peg, dir)| self.lit(peg, dir))
    }
}
