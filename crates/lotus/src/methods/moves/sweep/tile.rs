//! Tiles of 512 by 512 bits, and the three loops in which a sweep spends its time.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

/// The rows of a tile, and the bits in a row.
pub const SIDE: usize = 512;

/// One row of a tile: a cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; 8]);

pub type Tile = [Line; SIDE];

/// Rows to merge: each entry is a row of the target, then one or two rows of the source.
pub struct Links<'a> {
    pub singles: &'a [[u16; 2]],
    pub doubles: &'a [[u16; 3]],
}

/// The loops, compiled for instructions that this processor has.
#[derive(Clone, Copy)]
pub struct Kernels {
    merge: unsafe fn(&mut Tile, &Tile, &Links<'_>),
    transpose: unsafe fn(&mut Tile),
    count: unsafe fn(&Tile) -> u32,
}

const PORTABLE: Kernels =
    Kernels { merge: merge::<Line>, transpose: transpose::<Line>, count: count::<Line> };

impl Kernels {
    /// Every version that runs here, the slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = x86::available();
        #[cfg(not(target_arch = "x86_64"))]
        let vector = [];
        std::iter::once(PORTABLE).chain(vector).collect()
    }

    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(PORTABLE)
    }

    /// Adds the linked rows of `source` to those of `target`.
    pub fn merge(self, target: &mut Tile, source: &Tile, links: &Links<'_>) {
        // SAFETY: `available` hands out only versions whose instructions the processor has.
        unsafe { (self.merge)(target, source, links) }
    }

    /// Exchanges rows and columns.
    pub fn transpose(self, tile: &mut Tile) {
        // SAFETY: as in `merge`.
        unsafe { (self.transpose)(tile) }
    }

    /// The set bits.
    pub fn count(self, tile: &Tile) -> u32 {
        // SAFETY: as in `merge`.
        unsafe { (self.count)(tile) }
    }
}

/// Eight words, worked on side by side.
pub trait Lanes: Pod {
    fn or(self, other: Self) -> Self;
    /// Exchanges the bits of `self` that are `shift` above `mask` with those of `other` in `mask`.
    fn exchange(self, other: Self, shift: u32, mask: u64) -> (Self, Self);
    /// Adds each word's set bits to `sums`.
    fn add_ones(self, sums: Self) -> Self;
    /// Transposes eight by eight words.
    fn transpose(rows: [Self; 8]) -> [Self; 8];
}

impl Lanes for Line {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn exchange(mut self, mut other: Self, shift: u32, mask: u64) -> (Self, Self) {
        for (a, b) in self.0.iter_mut().zip(&mut other.0) {
            let change = (*a >> shift ^ *b) & mask;
            *a ^= change << shift;
            *b ^= change;
        }
        (self, other)
    }

    #[inline(always)]
    fn add_ones(self, sums: Self) -> Self {
        Self(std::array::from_fn(|word| sums.0[word] + u64::from(self.0[word].count_ones())))
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        let mut columns = rows;
        for (column, line) in columns.iter_mut().enumerate() {
            for (row, word) in line.0.iter_mut().enumerate() {
                *word = rows[row].0[column];
            }
        }
        columns
    }
}

#[inline(always)]
fn merge<L: Lanes>(target: &mut Tile, source: &Tile, links: &Links<'_>) {
    let (target, source): (&mut [L; SIDE], &[L; SIDE]) =
        (bytemuck::cast_mut(target), bytemuck::cast_ref(source));
    let row = |row: u16| usize::from(row) % SIDE;
    for &[to, from] in links.singles {
        target[row(to)] = target[row(to)].or(source[row(from)]);
    }
    for &[to, a, b] in links.doubles {
        target[row(to)] = target[row(to)].or(source[row(a)].or(source[row(b)]));
    }
}

#[inline(always)]
fn count<L: Lanes>(tile: &Tile) -> u32 {
    let mut sums = L::zeroed();
    for row in bytemuck::cast_ref::<_, [L; SIDE]>(tile) {
        sums = row.add_ones(sums);
    }
    bytemuck::cast::<L, Line>(sums).0.iter().sum::<u64>() as u32
}

/// Each of three passes takes eight rows at a time, and exchanges three bits of the row's number with the
/// same bits of the column's.
#[inline(always)]
fn transpose<L: Lanes>(tile: &mut Tile) {
    let tile: &mut [L; SIDE] = bytemuck::cast_mut(tile);
    for first in (0..SIDE).step_by(8) {
        scatter(tile, first, 1, butterflies(gather(tile, first, 1), 1));
    }
    for first in (0..64).map(|index| index / 8 * 64 + index % 8) {
        scatter(tile, first, 8, butterflies(gather(tile, first, 8), 8));
    }
    for first in 0..64 {
        scatter(tile, first, 64, L::transpose(gather(tile, first, 64)));
    }
}

#[inline(always)]
fn gather<L: Lanes>(tile: &[L; SIDE], first: usize, stride: usize) -> [L; 8] {
    let mut rows = [L::zeroed(); 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = tile[(first + index * stride) % SIDE];
    }
    rows
}

#[inline(always)]
fn scatter<L: Lanes>(tile: &mut [L; SIDE], first: usize, stride: usize, rows: [L; 8]) {
    for (index, row) in rows.iter().enumerate() {
        tile[(first + index * stride) % SIDE] = *row;
    }
}

#[inline(always)]
fn butterflies<L: Lanes>(rows: [L; 8], stride: u32) -> [L; 8] {
    let [a, b, c, d, e, f, g, h] = rows;
    let [(a, b), (c, d), (e, f), (g, h)] = exchanges([(a, b), (c, d), (e, f), (g, h)], stride);
    let [(a, c), (b, d), (e, g), (f, h)] = exchanges([(a, c), (b, d), (e, g), (f, h)], stride * 2);
    let [(a, e), (b, f), (c, g), (d, h)] = exchanges([(a, e), (b, f), (c, g), (d, h)], stride * 4);
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn exchanges<L: Lanes>(mut pairs: [(L, L); 4], shift: u32) -> [(L, L); 4] {
    for pair in &mut pairs {
        *pair = pair.0.exchange(pair.1, shift, u64::MAX / ((1 << shift) + 1));
    }
    pairs
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use trefoil_control::{CpuFeature, cpu_has};

    use super::{Kernels, Lanes, Line, Links, Tile};

    /// Each feature is given twice: as it is detected, and as the compiler names it.
    macro_rules! kernels {
        ($lanes:ty, $($detected:ident = $feature:tt),+) => {{
            $(#[target_feature(enable = $feature)])+
            fn merge(target: &mut Tile, source: &Tile, links: &Links<'_>) {
                super::merge::<$lanes>(target, source, links);
            }
            $(#[target_feature(enable = $feature)])+
            fn transpose(tile: &mut Tile) {
                super::transpose::<$lanes>(tile);
            }
            $(#[target_feature(enable = $feature)])+
            fn count(tile: &Tile) -> u32 {
                super::count::<$lanes>(tile)
            }
            cpu_has(&[$(CpuFeature::$detected),+]).then_some(Kernels { merge, transpose, count })
        }};
    }

    pub fn available() -> impl Iterator<Item = Kernels> {
        [
            kernels!(Line, Avx2 = "avx2", Popcnt = "popcnt"),
            kernels!(Wide, Avx512F = "avx512f", Avx512Vpopcntdq = "avx512vpopcntdq"),
        ]
        .into_iter()
        .flatten()
    }

    /// One AVX-512 register. Only the kernels that `available` guards name this type.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(transparent)]
    struct Wide(__m512i);

    impl Lanes for Wide {
        #[inline(always)]
        fn or(self, other: Self) -> Self {
            // SAFETY: see `Wide`.
            Self(unsafe { _mm512_or_si512(self.0, other.0) })
        }

        #[inline(always)]
        fn exchange(self, other: Self, shift: u32, mask: u64) -> (Self, Self) {
            /// The truth table of "the second if the first, else the third".
            const SELECT: i32 = 0xca;
            // SAFETY: see `Wide`.
            unsafe {
                let (mask, shift) = (_mm512_set1_epi64(mask as i64), _mm512_set1_epi64(shift.into()));
                let (up, down) = (_mm512_sllv_epi64(other.0, shift), _mm512_srlv_epi64(self.0, shift));
                (
                    Self(_mm512_ternarylogic_epi64::<SELECT>(mask, self.0, up)),
                    Self(_mm512_ternarylogic_epi64::<SELECT>(mask, down, other.0)),
                )
            }
        }

        #[inline(always)]
        fn add_ones(self, sums: Self) -> Self {
            // SAFETY: see `Wide`.
            Self(unsafe { _mm512_add_epi64(sums.0, _mm512_popcnt_epi64(self.0)) })
        }

        /// Three perfect shuffles of the 64 words.
        #[inline(always)]
        fn transpose(mut rows: [Self; 8]) -> [Self; 8] {
            for _ in 0..3 {
                let before = rows;
                for pair in 0..4 {
                    let (a, b) = (before[pair].0, before[pair + 4].0);
                    // SAFETY: see `Wide`.
                    unsafe {
                        let low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
                        let high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
                        rows[2 * pair] = Self(_mm512_permutex2var_epi64(a, low, b));
                        rows[2 * pair + 1] = Self(_mm512_permutex2var_epi64(a, high, b));
                    }
                }
            }
            rows
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_version_agrees_with_single_bits() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let source: Tile = std::array::from_fn(|_| Line(std::array::from_fn(|_| rng.next_u64())));
        let bit = |tile: &Tile, row: usize, col: usize| tile[row].0[col / 64] >> (col % 64) & 1 == 1;
        let cells = || (0..SIDE).flat_map(|row| (0..SIDE).map(move |col| (row, col)));
        for kernels in Kernels::available() {
            let mut tile = source;
            kernels.transpose(&mut tile);
            assert!(cells().all(|(row, col)| bit(&tile, row, col) == bit(&source, col, row)));
            assert_eq!(
                kernels.count(&tile) as usize,
                cells().filter(|&(row, col)| bit(&tile, row, col)).count()
            );
            let mut tile = Tile::zeroed();
            kernels.merge(&mut tile, &source, &Links { singles: &[[3, 511]], doubles: &[[3, 0, 70]] });
            let merged = |col| [511, 0, 70].iter().any(|&row| bit(&source, row, col));
            assert!(cells().all(|(row, col)| bit(&tile, row, col) == (row == 3 && merged(col))));
        }
    }
}
