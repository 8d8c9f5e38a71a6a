//! The rotations and reflections that map a board onto itself.

use rustc_hash::FxHashMap;

use super::board::{Board, Dir, PegKind};
use super::layout::Layout;

/// A rigid motion of the plane that maps a board onto itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// For each peg, its image and the images of its three directions.
    images: Vec<(usize, [Dir; 3])>,
}

impl Symmetry {
    /// The image of a peg.
    pub fn peg(&self, peg: usize) -> usize {
        self.images[peg].0
    }

    /// Where the image of a flower points, if the flower on `peg` points in `dir`.
    pub fn dir(&self, peg: usize, dir: Dir) -> Dir {
        self.images[peg].1[dir as usize]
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
    /// Every symmetry of the board, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        [false, true]
            .into_iter()
            .flat_map(|reflect| (0..6).filter_map(move |sixths| self.symmetry(reflect, sixths)))
            .collect()
    }

    /// The left-right reflection, unless the board is lopsided.
    pub fn mirror(&self) -> Option<Symmetry> {
        self.symmetry(true, 0)
    }

    /// A third of a turn, if it maps the board onto itself.
    pub fn third_turn(&self) -> Option<Symmetry> {
        self.symmetry(false, 2)
    }

    /// Reflects left to right if asked, turns counter-clockwise by `sixths` of a circle, and slides
    /// the result back onto the board.
    fn symmetry(&self, reflect: bool, sixths: u16) -> Option<Symmetry> {
        let points: Vec<_> = (0..self.len()).map(|peg| self.lattice_point(peg)).collect();
        let (x0, y0) = points[0];
        let moved = points.iter().map(|&(x, y)| {
            // Measured from a peg, x and y have the same parity, so the halves are exact.
            let point = (if reflect { x0 - x } else { x - x0 }, y - y0);
            (0..sixths).fold(point, |(x, y), _| ((x - y) / 2, (3 * x + y) / 2))
        });
        let moved: Vec<_> = moved.collect();
        let (from, to) = (moved.iter().min()?, points.iter().min()?);
        let peg_at: FxHashMap<_, _> = points.iter().copied().zip(0..).collect();
        let image = |(peg, &(x, y)): (usize, &(i64, i64))| {
            let image: usize = *peg_at.get(&(x - from.0 + to.0, y - from.1 + to.1))?;
            let [left, right, vertical] = Dir::ALL.map(|dir| {
                let degrees = self.degrees(peg, dir);
                let turned = (if reflect { 360 - degrees } else { degrees } + 60 * sixths) % 360;
                PegKind::from_degrees(turned)
                    .filter(|&(kind, _)| kind == self.kind(image))
                    .map(|(_, dir)| dir)
            });
            Some((image, [left?, right?, vertical?]))
        };
        Some(Symmetry { images: moved.iter().enumerate().map(image).collect::<Option<_>>()? })
    }
}
