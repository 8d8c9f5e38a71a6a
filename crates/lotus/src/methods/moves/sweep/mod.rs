//! Breadth-first search over every layout of a board.
//!
//! The board is cut in two, so that a set of layouts is a bit matrix with a row for each layout of one half
//! and a column for each of the other. A move in the first half merges rows; for the second, tiles are
//! transposed in place. Tiles in which flowers would overlap across the cut are not stored. Only tiles that
//! the last level changed are read, and the halves' layouts are sorted so that these are few. The halves take
//! turns, and each visit to a strip of tiles ends one level and begins the next, so a level crosses the
//! memory once.

mod half;
mod strip;
mod tile;

use memmap2::MmapMut;
use trefoil_control::{Control, Stopped, ensure_memory};
use trefoil_engine::SolveError;

use super::packed::{Wide, Wiring};
use super::subboard::{BEARINGS, along};
use crate::rules::{Board, Dir};
use half::Half;
use strip::{Cell, HalfMoves, Note, Sheet, Strip};
use tile::{Kernels, SIDE, Tile};

/// With more pegs than this, the halves' own tables would not fit.
pub const MAX_PEGS: usize = 36;
/// Below this many tiles, a level is over before a thread has started.
const THREADED_TILES: usize = 256;

/// A layout's tile, and its places in the blocks of the two halves.
#[derive(Clone, Copy)]
pub struct Spot {
    tile: u32,
    places: [u16; 2],
}

/// A set of layouts.
struct Matrix {
    memory: MmapMut,
    notes: Vec<Note>,
}

impl Matrix {
    fn new(tiles: usize) -> Result<Self, SolveError> {
        let memory = MmapMut::map_anon(tiles * size_of::<Tile>())
            .map_err(|error| SolveError::Refused(format!("the sweep could not get its memory: {error}")))?;
        // Only the speed depends on whether the system takes this advice.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, notes: vec![Note::default(); tiles] })
    }

    /// Adds a layout that is not there yet, before any tile has been transposed.
    fn insert(&mut self, Spot { tile, places: [row, col] }: Spot) {
        let tiles: &mut [Tile] = bytemuck::cast_slice_mut(&mut self.memory);
        tiles[tile as usize][usize::from(row)].0[usize::from(col / 64)] |= 1 << (col % 64);
        self.notes[tile as usize].count += 1;
    }

    fn sheets(&mut self) -> impl Iterator<Item = Sheet<'_>> {
        let tiles: &mut [Tile] = bytemuck::cast_slice_mut(&mut self.memory);
        tiles.iter_mut().zip(&mut self.notes).map(|(tile, note)| Sheet { tile, note })
    }
}

/// The layouts at one distance from the source.
pub struct Level {
    pub count: u64,
    /// As many of them as were asked for, or more. The same ones on every run.
    pub layouts: Vec<Wide>,
}

/// A search from one source.
pub struct Sweep {
    halves: [Half; 2],
    /// The blocks of each stored tile, in order.
    tiles: Vec<[usize; 2]>,
    ball: Matrix,
    ahead: Matrix,
    fresh: Vec<bool>,
    distance: usize,
    reached: u64,
    layouts: u64,
}

impl Sweep {
    /// Starts from a valid layout. Refuses a board that would not fit, before it allocates.
    pub fn new(board: &Board, source: &[Dir], control: &Control) -> Result<Self, SolveError> {
        let layouts = Self::ensure_fits(board, control)?;
        let (pegs, cut) = narrowest_cut(board);
        let [first, second] = pegs.map(|pegs| Half::new(board, pegs, &cut, source, control));
        let halves = [first?, second?];
        let mut tiles = Vec::new();
        ensure_memory(Self::describe(board), 64 * (halves[0].blocks.len() * halves[1].blocks.len()) as u128)?;
        for (a, first) in halves[0].blocks.iter().enumerate() {
            let fitting = halves[1].blocks.iter().enumerate();
            tiles.extend(fitting.filter(|(_, b)| first.crossings & b.crossings == 0).map(|(b, _)| [a, b]));
        }
        ensure_memory(Self::describe(board), 2 * (tiles.len() * size_of::<Tile>()) as u128)?;
        let (ball, ahead, fresh) =
            (Matrix::new(tiles.len())?, Matrix::new(tiles.len())?, vec![false; tiles.len()]);
        let mut sweep = Self { halves, ball, ahead, fresh, tiles, distance: 0, reached: 1, layouts };
        let source = Wide::new(source);
        let spot = sweep.locate(source);
        sweep.fresh[spot.tile as usize] = true;
        sweep.ball.insert(spot);
        sweep.ahead.insert(spot);
        // Each pass expects the other half's moves to have been made. More do no harm.
        for (_, neighbour) in Wiring::new(board).moves(source) {
            sweep.ahead.insert(sweep.locate(neighbour));
        }
        Ok(sweep)
    }

    /// The number of layouts, if two bits for each would fit.
    pub fn ensure_fits(board: &Board, control: &Control) -> Result<u64, SolveError> {
        if board.len() > MAX_PEGS && (!board.is_lotus() || board.holds_any()) {
            return Err(SolveError::Refused(format!(
                "a sweep takes up to {MAX_PEGS} pegs, not {}",
                board.len()
            )));
        } else if board.len() > MAX_PEGS {
            // Each peg multiplies the layouts by more than two, as it can point either way along its row.
            let digits = match board.len() {
                ..=500 => crate::count(board, control)?.to_string().len() - 1,
                pegs => pegs * 3 / 10,
            };
            return Err(SolveError::Refused(format!(
                "{} would need more than 10^{} GB of memory: two bits for each of over 10^{digits} layouts",
                Self::describe(board),
                digits - 10
            )));
        }
        let layouts = u64::try_from(crate::count(board, control)?).unwrap_or(u64::MAX);
        ensure_memory(Self::describe(board), u128::from(layouts / 4))?;
        Ok(layouts)
    }

    fn describe(board: &Board) -> String {
        format!("a sweep of this board of {} pegs", board.len())
    }

    /// The valid layouts that the search has not reached.
    pub fn unreached(&self) -> u64 {
        self.layouts.saturating_sub(self.reached)
    }

    /// Whether a layout is within the distance searched so far.
    pub fn has_reached(&self, Spot { tile, places }: Spot) -> bool {
        let Note { count, rows } = self.ball.notes[tile as usize];
        let (row, col) = (usize::from(places[rows]), usize::from(places[1 - rows]));
        let tiles: &[Tile] = bytemuck::cast_slice(&self.ball.memory);
        count > 0 && tiles[tile as usize][row].0[col / 64] >> (col % 64) & 1 == 1
    }

    /// Where this sweep keeps a layout that its source can reach.
    pub fn locate(&self, layout: Wide) -> Spot {
        let ranks = self.halves.each_ref().map(|half| half.rank(layout));
        let blocks = ranks.map(|rank| rank / SIDE);
        let tile = self.tiles.partition_point(|&tile| tile < blocks) as u32;
        Spot { tile, places: ranks.map(|rank| (rank % SIDE) as u16) }
    }

    /// Searches one move farther, and lists at least `keep` of the new layouts if there are so many.
    /// Returns `None` when there are none. After a stop, the sweep is of no further use.
    pub fn advance(&mut self, keep: usize, control: &Control) -> Result<Option<Level>, Stopped> {
        let rows = self.distance % 2;
        let (moving, other) = (&self.halves[rows], &self.halves[1 - rows]);
        let mut strips: Vec<Strip<'_>> =
            other.blocks.iter().map(|_| moving.blocks.iter().map(|_| None).collect()).collect();
        let cells = self.ball.sheets().zip(self.ahead.sheets()).zip(&mut self.fresh);
        for (blocks, ((ball, ahead), fresh)) in self.tiles.iter().zip(cells) {
            strips[blocks[1 - rows]][blocks[rows]] = Some(Cell { ball, ahead, fresh });
        }
        let pass = HalfMoves { half: moving, rows, kernels: Kernels::fastest(), keep };
        let threads = if self.tiles.len() < THREADED_TILES { 1 } else { control.threads() };
        let results = trefoil_control::parallel_map(
            strips.into_iter().enumerate(),
            threads,
            control,
            |(block, strip)| {
                let mut listed = Vec::new();
                let count = pass.run(strip, other.blocks[block].crossings, &mut listed);
                let layout = |(rank, column): (u32, u16)| {
                    other.write(block * SIDE + usize::from(column), moving.write(rank as usize, Wide::ZERO))
                };
                Level { count, layouts: listed.into_iter().map(layout).collect() }
            },
        )?;
        let count = results.iter().map(|strip| strip.count).sum();
        std::mem::swap(&mut self.ball, &mut self.ahead);
        self.distance += 1;
        self.reached += count;
        control.report_stage("sweeping the layouts", self.reached, self.layouts);
        let layouts = results.into_iter().flat_map(|strip| strip.layouts).collect();
        Ok((count > 0).then_some(Level { count, layouts }))
    }
}

/// Two halves of nearly equal size with few edges between them, and those edges.
fn narrowest_cut(board: &Board) -> ([Vec<usize>; 2], Vec<[usize; 2]>) {
    let cuts = (0..BEARINGS).map(|bearing| {
        let mut first: Vec<usize> = (0..board.len()).collect();
        along(board, &mut first, bearing);
        let second = first.split_off(board.len() / 2);
        let edges = first.iter().flat_map(|&peg| board.neighbours(peg).map(move |(_, other)| (peg, other)));
        let cut: Vec<_> =
            edges.filter(|(_, other)| second.contains(other)).map(|(a, b)| [a.min(b), a.max(b)]).collect();
        ([first, second], cut)
    });
    cuts.min_by_key(|(_, cut)| cut.len()).unwrap_or_default()
}
