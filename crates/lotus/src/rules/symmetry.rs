//! The rotations and reflections that map a board onto itself.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::lattice::{Dir, PegKind};
use super::layout::Layout;

/// A rigid motion of the plane that maps a board onto itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// For each peg, its image and the images of its positions.
    images: Vec<(usize, [Dir; Dir::MOST])>,
}

impl Symmetry {
    /// The image of a peg.
    pub fn peg(&self, peg: usize) -> usize {
        self.images[peg].0
    }

    /// The position of the image of the piece on `peg`, if that is in the position `dir`.
    pub fn dir(&self, peg: usize, dir: Dir) -> Dir {
        self.images[peg].1[dir.index()]
    }

    /// The same, but leaving on their pegs the pieces that are `excused`, which must be so with their images.
    pub fn excusing(&self, excused: impl Fn(usize) -> bool) -> Self {
        let image = |(peg, &image)| if excused(peg) { (peg, std::array::from_fn(Dir::new)) } else { image };
        Self { images: self.images.iter().enumerate().map(image).collect() }
    }

    /// The image of a layout.
    pub fn apply(&self, layout: &[Dir]) -> Layout {
        let mut image = layout.to_vec();
        for (peg, &dir) in layout.iter().enumerate() {
            image[self.peg(peg)] = self.dir(peg, dir);
        }
        image
    }
}

impl Board {
    /// Every symmetry of the board that keeps its held pieces, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let turns = (0..360).step_by(self.lattice().step().into());
        let all =
            [false, true].into_iter().flat_map(|reflect| turns.clone().map(move |turn| (reflect, turn)));
        let keeps = |symmetry: &Symmetry, peg| {
            self.held(peg).map(|held| symmetry.dir(peg, held)) == self.held(symmetry.peg(peg))
        };
        all.filter_map(|(reflect, turn)| self.symmetry(reflect, turn))
            .filter(|symmetry| !self.holds_any() || (0..self.len()).all(|peg| keeps(symmetry, peg)))
            .collect()
    }

    /// The left-right reflection, unless the board or its piece is lopsided.
    pub fn mirror(&self) -> Option<Symmetry> {
        self.symmetry(true, 0)
    }

    /// A third of a turn, if it maps the board onto itself.
    pub fn third_turn(&self) -> Option<Symmetry> {
        (self.lattice().step() == 60).then(|| self.symmetry(false, 120))?
    }

    /// Reflects left to right if asked, turns counter-clockwise by some degrees, and slides the result back onto the
    /// board. A position's image is the one that blocks the images of its places.
    fn symmetry(&self, reflect: bool, turn: u16) -> Option<Symmetry> {
        let (design, lattice) = (self.design(), self.lattice());
        let positions = |from: PegKind, to: PegKind| {
            let mut images = [Dir::new(0); Dir::MOST];
            for position in self.positions() {
                let mut edges = Dir::first(lattice.degree())
                    .filter(|edge| design.blocks(from, position) & edge.bit() != 0);
                let set = edges.try_fold(0, |set, edge| {
                    let degrees = lattice.degrees(from, edge);
                    Some(
                        set | lattice
                            .edge_at(to, (if reflect { 360 - degrees } else { degrees } + turn) % 360)?
                            .bit(),
                    )
                })?;
                images[position.index()] = self.positions().find(|&image| design.blocks(to, image) == set)?;
            }
            Some(images)
        };
        let by_kinds =
            [PegKind::A, PegKind::B].map(|from| [PegKind::A, PegKind::B].map(|to| positions(from, to)));
        let points: Vec<_> = (0..self.len()).map(|peg| self.lattice_point(peg)).collect();
        let (x0, y0) = points[0];
        let moved = points.iter().map(|&(x, y)| {
            let way = (if reflect { x0 - x } else { x - x0 }, y - y0);
            (0..turn / lattice.step()).fold(way, |way, _| lattice.turned(way))
        });
        let moved: Vec<_> = moved.collect();
        let (from, to) = (moved.iter().min()?, points.iter().min()?);
        let peg_at: FxHashMap<_, _> = points.iter().copied().zip(0..).collect();
        let image = |(peg, &(x, y)): (usize, &(i64, i64))| {
            let image: usize = *peg_at.get(&(x - from.0 + to.0, y - from.1 + to.1))?;
            Some((image, by_kinds[self.kind(peg) as usize][self.kind(image) as usize]?))
        };
        Some(Symmetry { images: moved.iter().enumerate().map(image).collect::<Option<_>>()? })
    }
}
