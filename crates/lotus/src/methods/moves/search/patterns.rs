//! Additive pattern databases.
//!
//! The moves of a plan that fall in one region are a plan for that region alone, so the regions' own
//! distances add up to a lower bound. Several ways to cut the board are kept, and the best sum counts.

use trefoil_control::Control;
use trefoil_engine::SolveError;

use crate::methods::moves::packed::{Census, Packed, bits};
use crate::methods::moves::subboard::{BEARINGS, Subboard, regions};
use crate::rules::{Board, Dir};

const MAX_TABLES: usize = 24;

/// A layout's place in each table.
pub type Codes = [u32; MAX_TABLES];

/// Each region's distances to one goal.
pub struct Patterns {
    /// The tables of one cut follow each other.
    tables: Vec<Vec<u8>>,
    tables_per_cut: usize,
    /// For each peg, the worth of its digit in each table.
    weights: Vec<Codes>,
}

impl Patterns {
    /// Tables for regions of at most `size` pegs, of which the board has at most 24.
    pub fn new(board: &Board, goal: &[Dir], size: usize, control: &Control) -> Result<Self, SolveError> {
        let tables_per_cut = board.len().div_ceil(size);
        let mut cuts: Vec<Vec<Vec<usize>>> = Vec::new();
        // Five is coprime to twelve, so any first few of these bearings are well spread.
        for bearing in (0..BEARINGS).map(|index| index * 5 % BEARINGS) {
            let mut cut = regions(board, size, bearing);
            cut.sort_unstable();
            if !cuts.contains(&cut) && (cuts.len() + 1) * tables_per_cut <= MAX_TABLES {
                cuts.push(cut);
            }
        }
        let mut patterns =
            Self { tables: Vec::new(), tables_per_cut, weights: vec![[0; MAX_TABLES]; board.len()] };
        for (table, pegs) in cuts.into_iter().flatten().enumerate() {
            let part = Subboard::new(board, pegs)?;
            for (digit, &peg) in (0..).zip(&part.pegs) {
                patterns.weights[peg][table] = 3u32.pow(digit);
            }
            patterns.tables.push(Census::new(&part.board, &part.share(goal), control)?.distances);
        }
        Ok(patterns)
    }

    /// The bytes that [`new`](Self::new) takes at most.
    pub fn bytes(size: usize) -> u128 {
        3u128.pow(size as u32) * (MAX_TABLES as u128 + 24)
    }

    pub fn codes(&self, layout: Packed) -> Codes {
        let mut codes = [0; MAX_TABLES];
        for (peg, weights) in self.weights.iter().enumerate() {
            add(&mut codes, weights, layout.dir(peg) as u32);
        }
        codes
    }

    /// The codes of `to`, from those of a layout near it.
    #[inline]
    pub fn recode(&self, mut codes: Codes, from: Packed, to: Packed) -> Codes {
        for peg in bits(from.differences(to)) {
            add(&mut codes, &self.weights[peg], (to.dir(peg) as u32).wrapping_sub(from.dir(peg) as u32));
        }
        codes
    }

    /// A lower bound on the moves to the goal. One move changes it by at most 1.
    #[inline]
    pub fn estimate(&self, codes: &Codes) -> u32 {
        let cuts = self.tables.chunks(self.tables_per_cut).zip(codes.chunks(self.tables_per_cut));
        cuts.map(|(tables, codes)| {
            tables.iter().zip(codes).map(|(table, &code)| u32::from(table[code as usize])).sum()
        })
        .max()
        .unwrap_or(0)
    }
}

#[inline]
fn add(codes: &mut Codes, weights: &Codes, times: u32) {
    for (code, weight) in codes.iter_mut().zip(weights) {
        *code = code.wrapping_add(weight.wrapping_mul(times));
    }
}
