//! Additive pattern databases.
//!
//! The moves of a plan that fall in one region are a plan for that region alone, so the regions' own
//! distances add up to a lower bound. Several ways to cut the board are kept, and the best sum counts.

use std::ops::ControlFlow;

use trefoil_control::Control;
use trefoil_engine::SolveError;

use crate::methods::layouts::listing::layouts;
use crate::methods::moves::packed::{Packed, Wiring, bits, code, others, pegs_like};
use crate::methods::moves::subboard::{BEARINGS, Subboard, regions};
use crate::rules::{Board, Dir, Require, whole};

const MAX_TABLES: usize = 24;
/// The entry of a layout that is invalid, or cannot reach the goal. Distances stop growing just below it.
const NEVER: u8 = u8::MAX;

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
    /// Tables no larger than those for regions of so many flowers, of which the board has at most 24.
    pub fn new<const N: usize>(
        board: &Board,
        goal: &[Option<Dir>],
        flowers: usize,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let size = pegs_like(board, flowers);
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
                patterns.weights[peg][table] = (board.design().positions() as u32).pow(digit);
            }
            patterns.tables.push(distances::<N>(&part.board, &part.share(goal), control)?);
        }
        Ok(patterns)
    }

    /// The bytes that [`new`](Self::new) takes at most.
    pub fn bytes(flowers: usize) -> u128 {
        3u128.pow(flowers as u32) * (MAX_TABLES as u128 + 32)
    }

    pub fn codes<const N: usize>(&self, layout: Packed<N>) -> Codes {
        let mut codes = [0; MAX_TABLES];
        for (peg, weights) in self.weights.iter().enumerate() {
            add(&mut codes, weights, layout.dir(peg).index() as u32);
        }
        codes
    }

    /// The codes of `to`, from those of a layout near it.
    #[inline]
    pub fn recode<const N: usize>(&self, mut codes: Codes, from: Packed<N>, to: Packed<N>) -> Codes {
        for peg in bits(from.differences(to)) {
            add(
                &mut codes,
                &self.weights[peg],
                (to.dir(peg).index() as u32).wrapping_sub(from.dir(peg).index() as u32),
            );
        }
        codes
    }

    /// A lower bound on the moves to the goal. One move changes it by at most 1. `None` if the goal is out of reach.
    #[inline]
    pub fn estimate(&self, codes: &Codes) -> Option<u32> {
        let cuts = self.tables.chunks(self.tables_per_cut).zip(codes.chunks(self.tables_per_cut));
        let sums = cuts.map(|(tables, codes)| {
            tables.iter().zip(codes).map(|(table, &code)| u32::from(table[code as usize])).sum()
        });
        let is_never = |(table, &code): (&Vec<u8>, &u32)| table[code as usize] == NEVER;
        sums.max().filter(|&sum| sum < NEVER.into() || !self.tables.iter().zip(codes).any(is_never))
    }
}

/// Each layout's distance from the nearest that agrees with the goal, by its [`code`].
fn distances<const N: usize>(
    board: &Board,
    goal: &[Option<Dir>],
    control: &Control,
) -> Result<Vec<u8>, SolveError> {
    let (wiring, positions) = (Wiring::new(board), board.design().positions());
    let powers: Vec<u32> = (0..=board.len() as u32).map(|peg| (positions as u32).pow(peg)).collect();
    let (mut distances, mut queue) = (vec![NEVER; powers[board.len()] as usize], Vec::new());
    let mut seed = |layout: &[Dir]| {
        let code = code(positions, layout.iter().copied());
        distances[code as usize] = 0;
        queue.push((Packed::<N>::new(layout), code as u32));
        ControlFlow::Continue(())
    };
    match whole(goal) {
        Some(layout) => _ = seed(&layout),
        None => _ = layouts(board, &Require::pinning(goal), control, &mut seed)?,
    }
    control.check()?;
    let mut done = 0;
    while let Some(&(layout, code)) = queue.get(done) {
        control.check_every(done)?;
        done += 1;
        let distance = (distances[code as usize] + 1).min(NEVER - 1);
        for peg in bits(wiring.free(layout)) {
            let base = code - layout.dir(peg).index() as u32 * powers[peg];
            for dir in others(positions, layout.dir(peg)) {
                let code = base + dir.index() as u32 * powers[peg];
                if distances[code as usize] == NEVER {
                    distances[code as usize] = distance;
                    queue.push((layout.with(peg, dir), code));
                }
            }
        }
    }
    Ok(distances)
}

#[inline]
fn add(codes: &mut Codes, weights: &Codes, times: u32) {
    for (code, weight) in codes.iter_mut().zip(weights) {
        *code = code.wrapping_add(weight.wrapping_mul(times));
    }
}
