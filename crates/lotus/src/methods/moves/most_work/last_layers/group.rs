//! A board's symmetries as a group that acts on packed layouts.

use trefoil_answer::Violation;

use crate::methods::moves::packed::{Wide, bits};
use crate::rules::{Board, Dir, Symmetry};

/// No lattice has more symmetries than the hexagon's.
pub const MAX_ORDER: usize = 12;

/// The symmetries, known by their numbers. The identity is 0.
pub struct Group {
    pegs: usize,
    symmetries: Vec<Symmetry>,
    inverses: Vec<usize>,
    /// `products[a][b]` does `b`, and then `a`.
    products: Vec<Vec<usize>>,
}

impl Group {
    pub fn new(board: &Board) -> Result<Self, Violation> {
        let symmetries = board.symmetries();
        let product = |a: &Symmetry, b: &Symmetry| {
            let agrees = |c: &Symmetry, peg| {
                c.peg(peg) == a.peg(b.peg(peg))
                    && board.positions().all(|dir| c.dir(peg, dir) == a.dir(b.peg(peg), b.dir(peg, dir)))
            };
            symmetries.iter().position(|c| (0..board.len()).all(|peg| agrees(c, peg)))
        };
        let tables = symmetries.iter().map(|a| {
            let row: Vec<usize> = symmetries.iter().map(|b| product(a, b)).collect::<Option<_>>()?;
            Some((row.iter().position(|&product| product == 0)?, row))
        });
        let (inverses, products) = tables
            .collect::<Option<_>>()
            .ok_or_else(|| Violation::new("the board's symmetries form no group"))?;
        Ok(Self { pegs: board.len(), symmetries, inverses, products })
    }

    /// The number of symmetries.
    pub fn order(&self) -> usize {
        self.symmetries.len()
    }

    /// The number of a layout's image, where each class's layouts are numbered in the order of the symmetries.
    pub fn image_number(&self, symmetry: usize, number: u32) -> usize {
        let own = (number % self.order() as u32) as usize;
        number as usize - own + self.products[symmetry][own]
    }

    pub fn image(&self, symmetry: usize, layout: Wide) -> Wide {
        let symmetry = &self.symmetries[symmetry];
        (0..self.pegs)
            .fold(Wide::ZERO, |image, peg| image.with(symmetry.peg(peg), symmetry.dir(peg, layout.dir(peg))))
    }

    /// The least image of a layout, and a bit for each symmetry that takes it back to the layout.
    pub fn representative(&self, layout: Wide) -> (Wide, u64) {
        let mut candidates = (1u64 << self.order()) - 1;
        for peg in 0..self.pegs {
            if candidates.is_power_of_two() {
                break;
            }
            let mut by_position = [0; Dir::MOST];
            for symmetry in bits(candidates) {
                let image = self.symmetries[symmetry].peg(peg);
                let dir = self.symmetries[self.inverses[symmetry]].dir(image, layout.dir(image));
                by_position[dir.index()] |= 1 << symmetry;
            }
            candidates = by_position.into_iter().find(|&set| set != 0).unwrap_or(candidates);
        }
        (self.image(self.inverses[candidates.trailing_zeros() as usize], layout), candidates)
    }
}
