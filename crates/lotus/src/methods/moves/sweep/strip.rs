//! One level of the sweep, on the tiles that share a block of the other half.

use super::half::{Block, Crossings, Half};
use super::tile::{Kernels, SIDE, Tile};
use crate::methods::moves::packed::bits;

/// What is known of one tile without reading it.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// The set bits.
    pub count: u32,
    /// The half whose layouts are the rows.
    pub rows: usize,
}

/// A tile and its note.
pub struct Sheet<'a> {
    pub tile: &'a mut Tile,
    pub note: &'a mut Note,
}

/// The same tile of both matrices.
pub struct Cell<'a> {
    /// The layouts within the current distance.
    pub ball: Sheet<'a>,
    /// Those, and the layouts that one more move in the other half reaches.
    pub ahead: Sheet<'a>,
    /// Whether `ball` has a layout at exactly the current distance.
    pub fresh: &'a mut bool,
}

/// The cells by block of the moving half; `None` where two flowers would overlap across the cut.
pub type Strip<'a> = Vec<Option<Cell<'a>>>;

/// The moves of one half.
pub struct HalfMoves<'a> {
    pub half: &'a Half,
    /// The number of that half.
    pub rows: usize,
    pub kernels: Kernels,
    /// The most new layouts to list from each strip.
    pub keep: usize,
}

impl HalfMoves<'_> {
    /// Completes the next ball in `ahead`, and leaves in `ball` that set plus this half's moves from it,
    /// so that the two matrices exchange roles. `crossings` are those of the strip's own block.
    ///
    /// Returns the number of new layouts, and lists some as their rank and their column.
    pub fn run(&self, strip: Strip<'_>, crossings: Crossings, listed: &mut Vec<(u32, u16)>) -> u64 {
        let (mut balls, mut aheads, mut flags) = (Vec::new(), Vec::new(), Vec::new());
        for cell in strip {
            let (sheets, fresh) = cell.map(|cell| ((cell.ball, cell.ahead), cell.fresh)).unzip();
            let (ball, ahead) = sheets.unzip();
            balls.push(ball);
            aheads.push(ahead);
            flags.push(fresh);
        }
        let mut fresh: Vec<bool> = flags.iter().map(|flag| flag.as_deref() == Some(&true)).collect();
        self.spread(&mut balls, &mut aheads, &fresh, crossings, false);
        let mut found = 0;
        for (block, cell) in balls.iter_mut().zip(&mut aheads).zip(flags).enumerate() {
            let ((Some(ball), Some(ahead)), Some(flag)) = cell else { continue };
            found += u64::from(ahead.note.count - ball.note.count);
            *flag = ahead.note.count > ball.note.count;
            fresh[block] = *flag;
            if *flag && listed.len() < self.keep {
                self.orient(ball);
                self.orient(ahead);
                listed.extend(difference(ahead.tile, ball.tile, block).take(self.keep - listed.len()));
            }
        }
        self.spread(&mut aheads, &mut balls, &fresh, crossings, true);
        found
    }

    /// Adds to `targets` the layouts one move from the fresh tiles of `sources`, and with `copy` those
    /// tiles themselves. Any other tile was spread at an earlier level.
    fn spread(
        &self,
        sources: &mut [Option<Sheet<'_>>],
        targets: &mut [Option<Sheet<'_>>],
        fresh: &[bool],
        crossings: Crossings,
        copy: bool,
    ) {
        for (block, (Block { bundles, .. }, target)) in self.half.blocks.iter().zip(targets).enumerate() {
            let Some(target) = target else { continue };
            if let Some(source) = sources[block].as_mut().filter(|_| copy && fresh[block]) {
                self.orient(source);
                *target.tile = *source.tile;
                *target.note = *source.note;
            }
            let mut merged = false;
            for bundle in bundles.iter().filter(|bundle| bundle.blocked_by & crossings == 0) {
                if let Some(source) = sources[bundle.source].as_mut().filter(|_| fresh[bundle.source]) {
                    self.orient(source);
                    self.orient(target);
                    self.kernels.merge(target.tile, source.tile, &self.half.links(bundle));
                    merged = true;
                }
            }
            if merged {
                target.note.count = self.kernels.count(target.tile);
            }
        }
    }

    fn orient(&self, sheet: &mut Sheet<'_>) {
        if std::mem::replace(&mut sheet.note.rows, self.rows) != self.rows && sheet.note.count > 0 {
            self.kernels.transpose(sheet.tile);
        }
    }
}

fn difference<'a>(more: &'a Tile, less: &'a Tile, block: usize) -> impl Iterator<Item = (u32, u16)> + 'a {
    let words = |tile| bytemuck::cast_ref::<Tile, [u64; SIDE * 8]>(tile).iter();
    words(more).zip(words(less)).enumerate().flat_map(move |(word, (more, less))| {
        bits(more & !less).map(move |bit| ((block * SIDE + word / 8) as u32, (word % 8 * 64 + bit) as u16))
    })
}
