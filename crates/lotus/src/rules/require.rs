//! Side conditions on layouts.

use std::ops::RangeInclusive;

use trefoil_answer::{Violation, require};

use super::board::Board;
use super::lattice::Dir;
use super::layout::Measures;
use super::symmetry::Symmetry;

/// Side conditions on the layouts that an extremal task ranges over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Require {
    /// The number of independent flowers.
    pub independent: Option<RangeInclusive<u32>>,
    /// The largest number of dependents.
    pub dependents: Option<RangeInclusive<u32>>,
    /// The positions that some pieces have in the layout, by peg. On the way to it they may turn.
    pub pinned: Vec<(usize, Dir)>,
    /// A symmetry that the layout keeps, but for the flowers on its axis or at its centre.
    pub symmetry: Option<WantedSymmetry>,
}

/// A symmetry that a layout can be asked to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WantedSymmetry {
    /// The left-right reflection.
    Mirror,
    /// A third of a turn.
    ThreeFold,
}

impl WantedSymmetry {
    /// Both symmetries.
    pub const ALL: [Self; 2] = [Self::Mirror, Self::ThreeFold];

    /// The name in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mirror => "mirror",
            Self::ThreeFold => "three-fold",
        }
    }

    /// The symmetry on this board, if the board has it.
    pub fn on(self, board: &Board) -> Option<Symmetry> {
        match self {
            Self::Mirror => board.mirror(),
            Self::ThreeFold => board.third_turn(),
        }
    }
}

impl Require {
    /// The conditions that a pattern makes.
    pub fn pinning(pattern: &[Option<Dir>]) -> Self {
        let pinned = pattern.iter().enumerate().filter_map(|(peg, &wanted)| Some((peg, wanted?)));
        Self { pinned: pinned.collect(), ..Self::default() }
    }

    /// Whether there is no condition.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Checks a valid layout, whose measures are given, against the conditions and the board's locks.
    pub fn check(&self, board: &Board, layout: &[Dir], measures: &Measures) -> Result<(), Violation> {
        for (range, value, what) in [
            (&self.independent, measures.independent, format_args!("independent {}s", board.noun())),
            (&self.dependents, measures.dependents, format_args!("dependents")),
        ] {
            if let Some(range) = range {
                require!(
                    range.contains(&value),
                    "the layout has {value} {what}, but {} to {} are required",
                    range.start(),
                    range.end()
                );
            }
        }
        if let Some(peg) =
            (0..board.len()).find(|&peg| board.held(peg).is_some_and(|held| held != layout[peg]))
        {
            return Err(Violation::new(format!(
                "{} cannot turn, because of a lock",
                board.describe_piece(peg)
            )));
        }
        for &(peg, dir) in &self.pinned {
            require!(
                layout[peg] == dir,
                "{} is pinned at {}",
                board.describe_piece(peg),
                board.degrees(peg, dir)
            );
        }
        if let Some(symmetry) = self.symmetry.and_then(|wanted| wanted.on(board)) {
            let image = symmetry.apply(layout);
            for peg in (0..board.len()).filter(|&peg| symmetry.peg(peg) != peg) {
                require!(
                    image[peg] == layout[peg],
                    "{} breaks the required symmetry",
                    board.describe_piece(peg)
                );
            }
        }
        Ok(())
    }
}
