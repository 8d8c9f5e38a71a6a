//! Weighing the other half of every pair from two quarters, by vector population count.

use std::ops::Range;

use trefoil_control::{Control, Stopped};

use super::sink::{Hit, Sink, share};
use super::weighted::Packing;
use crate::Bits;
use crate::bits::add;
use crate::isa::Isa;

/// Pairs weighed at once, one to a lane.
const LANES: usize = 16;
/// Groups of lanes that stay in the cache while the other set streams past.
const TILE_GROUPS: usize = 8;
/// The words that one task counts, in each lane.
const TASK_WORDS: usize = 1 << 19;
/// Fewer pairs than this are not worth a thread.
const THREADED_PAIRS: usize = 1 << 17;

type Lanes = [u64; LANES];

/// The linear map from a pair of masks to its *image*: the two other quarters, packed, and then the
/// two words of its mask over the whole coset's basis.
pub(super) struct Pairs {
    packings: [Packing; 2],
    offset: Vec<u64>,
    /// For each side and each byte of its masks, the images of all values of that byte.
    tables: [Vec<Vec<u64>>; 2],
}

/// What is known while one level is weighed.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// The weight of each pair on its own half.
    pub level: u64,
    /// Vectors that are lighter on the other half were delivered from there.
    pub other_level: u64,
    /// The least weight of the last quarter.
    pub other_least: u64,
}

impl Pairs {
    /// The vectors have a coordinate for each of `weights`, among them the quarters `others`, and then a mask.
    pub fn new(offset: &Bits, rows: [&[Bits]; 2], weights: &[u32], others: [Range<usize>; 2]) -> Self {
        let packings = others.map(|quarter| Packing::new(weights, &quarter.collect::<Vec<_>>()));
        let image = |vector: &Bits| {
            let mask =
                (weights.len()..vector.len()).rfold(0, |mask, at| mask << 1 | u128::from(vector.get(at)));
            [packings[0].pack(vector), packings[1].pack(vector), vec![mask as u64, (mask >> 64) as u64]]
                .concat()
        };
        let offset = image(offset);
        let sums = |rows: &[Bits]| {
            let mut sums = vec![0; offset.len()];
            for row in rows.iter().map(image) {
                let half = sums.len();
                sums.extend_from_within(..);
                sums[half..].chunks_exact_mut(row.len()).for_each(|sum| add(sum, &row));
            }
            sums
        };
        let tables = rows.map(|rows| rows.chunks(8).map(sums).collect());
        Self { packings, offset, tables }
    }

    /// Delivers the wanted vectors among all pairs of each product.
    pub fn weigh(
        &self,
        products: &[[&[u64]; 2]],
        round: Round,
        sink: &mut dyn Sink<'_>,
        isa: Isa,
        control: &Control,
    ) -> Result<(), Stopped> {
        let stream_length = TASK_WORDS.div_ceil(TILE_GROUPS * self.offset.len());
        // The shorter set of each product is cut into tiles, and the longer one into streams.
        let mut tasks = Vec::new();
        for sets in products {
            let side = usize::from(sets[1].len() < sets[0].len());
            tasks.extend(sets[1 - side].chunks(stream_length).map(|stream| (side, sets[side], stream)));
        }
        let pairs: usize =
            tasks.iter().map(|(_, tiled, stream)| tiled.len().saturating_mul(stream.len())).sum();
        let threads = if pairs < THREADED_PAIRS { 1 } else { control.threads() };
        share(sink, tasks.len() as u64, threads, control, &|task, shared| {
            let (side, tiled, stream) = tasks[task as usize];
            if pairs >= THREADED_PAIRS {
                control.report_stage("joining sub-lattices", task, tasks.len() as u64);
            }
            let (mut hits, mut image) = (Vec::new(), self.offset.clone());
            for masks in tiled.chunks(TILE_GROUPS * LANES).take_while(|_| !control.stopped()) {
                isa.run(
                    #[inline(always)]
                    || {
                        let tile = self.tile(side, masks);
                        for &mask in stream {
                            image.copy_from_slice(&self.offset);
                            self.add_image(1 - side, mask, &mut image);
                            self.weigh_tile(&tile, masks.len(), &image, round, shared.limit(), &mut hits);
                            shared.deliver(&mut hits);
                        }
                    },
                );
            }
        })
    }

    #[inline(always)]
    fn add_image(&self, side: usize, mask: u64, image: &mut [u64]) {
        for (table, byte) in self.tables[side].iter().zip(mask.to_le_bytes()) {
            add(image, &table[usize::from(byte) * image.len()..]);
        }
    }

    /// The images of `masks`, in groups whose words are interleaved.
    #[inline(always)]
    fn tile(&self, side: usize, masks: &[u64]) -> Vec<Lanes> {
        let mut image = self.offset.clone();
        let mut tile = vec![[0; LANES]; masks.len().div_ceil(LANES) * image.len()];
        for (at, &mask) in masks.iter().enumerate() {
            image.fill(0);
            self.add_image(side, mask, &mut image);
            for (lanes, &word) in tile[at / LANES * image.len()..].iter_mut().zip(&image) {
                lanes[at % LANES] = word;
            }
        }
        tile
    }

    #[inline(always)]
    fn weigh_tile(
        &self,
        tile: &[Lanes],
        len: usize,
        image: &[u64],
        round: Round,
        limit: u64,
        hits: &mut Vec<Hit>,
    ) {
        let (room, middle, end) =
            (limit.saturating_sub(round.level), self.packings[0].words(), image.len() - 2);
        for (first, group) in (0..).step_by(LANES).zip(tile.chunks_exact(image.len())) {
            let third = weigh_lanes(&self.packings[0], group, image);
            let allowed = room.saturating_sub(round.other_least);
            if !third.iter().fold(false, |hope, &weight| hope | (weight < allowed)) {
                continue;
            }
            let fourth = weigh_lanes(&self.packings[1], &group[middle..], &image[middle..]);
            for lane in 0..LANES.min(len - first) {
                let weight = third[lane] + fourth[lane];
                if weight < room && weight >= round.other_level {
                    let word = |at: usize| u128::from(group[at][lane] ^ image[at]);
                    hits.push((round.level + weight, word(end) | word(end + 1) << 64));
                }
            }
        }
    }
}

#[inline(always)]
fn weigh_lanes(packing: &Packing, group: &[Lanes], image: &[u64]) -> Lanes {
    let mut weights = [0; LANES];
    for (run, shift) in &packing.runs {
        let mut ones = [0; LANES];
        for (lanes, word) in group[run.clone()].iter().zip(&image[run.clone()]) {
            for lane in 0..LANES {
                ones[lane] += u64::from((lanes[lane] ^ word).count_ones());
            }
            // Keeps the compiler from vectorising across words, which would need gathers.
            std::hint::black_box(());
        }
        for lane in 0..LANES {
            weights[lane] += ones[lane] << shift;
        }
    }
    weights
}
