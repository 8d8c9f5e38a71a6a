//! Weighing every vector of a coset, a block at a time, by the Walsh-Hadamard transform.
//!
//! A vector's Walsh coefficient is the weight of its zeros less the weight of its ones. As a function of the
//! chosen basis vectors, it is the transform of the signed weights, each placed at its coordinate's column.
//! Five basis vectors run across the lanes of a register, the next few across a table that fits the cache,
//! and the rest number the blocks.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use trefoil_control::{Control, Stopped};

use super::sink::{Hit, Sink, share};
use super::weighted::Weighted;
use crate::isa::Isa;

const LANE_BITS: usize = 5;
const LANES: usize = 1 << LANE_BITS;
/// The table entries and terms that one task handles.
const TASK_SIZE: usize = 1 << 19;

/// An integer that holds any coefficient. None overflows; wrapping only keeps debug builds vectorised.
trait Coefficient: Copy + Ord + Sync + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn saturating(value: i64) -> Self;
    fn widen(self) -> i64;
}

impl Coefficient for Wrapping<i16> {
    fn saturating(value: i64) -> Self {
        Self(value.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    fn widen(self) -> i64 {
        self.0.into()
    }
}

impl Coefficient for Wrapping<i32> {
    fn saturating(value: i64) -> Self {
        Self(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    fn widen(self) -> i64 {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

impl<T: Coefficient> Lanes<T> {
    #[inline(always)]
    fn with(mut self, other: &Self, combine: impl Fn(T, T) -> T) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// One coordinate, with its column cut in three.
struct Term<T> {
    block_bits: u64,
    entry: u16,
    /// The lane bits, and the offset's bit above them.
    pattern: u8,
    weight: T,
}

struct Transform<T> {
    terms: Vec<Term<T>>,
    /// The signs across the lanes, for each value of a term's pattern.
    signs: [Lanes<T>; 2 * LANES],
    table_bits: usize,
    /// The lanes in use, which are all unless the dimension is tiny.
    lanes: usize,
    total: i64,
}

/// Delivers every wanted vector of a coset whose dimension is at most 64.
pub(super) fn scan(
    coset: &Weighted,
    sink: &mut dyn Sink<'_>,
    isa: Isa,
    control: &Control,
) -> Result<(), Stopped> {
    let total: i64 = coset.weights.iter().map(|&weight| i64::from(weight)).sum();
    if total <= i16::MAX.into() {
        Transform::<Wrapping<i16>>::new(coset, total).scan(coset.dimension(), sink, isa, control)
    } else {
        Transform::<Wrapping<i32>>::new(coset, total).scan(coset.dimension(), sink, isa, control)
    }
}

impl<T: Coefficient> Transform<T> {
    fn new(coset: &Weighted, total: i64) -> Self {
        // A larger table repays its cache misses only when there are many terms to place in it.
        let roomy = (4 * coset.weights.len()).clamp(1 << 9, 1 << 12).ilog2() as usize;
        let table_bits = coset.dimension().saturating_sub(LANE_BITS).min(roomy);
        let terms = coset.coset.columns().into_iter().enumerate().map(|(at, column)| Term {
            block_bits: column >> (LANE_BITS + table_bits),
            entry: (column >> LANE_BITS & ((1 << table_bits) - 1)) as u16,
            pattern: (column % LANES as u64) as u8 | u8::from(coset.coset.offset.get(at)) << LANE_BITS,
            weight: T::saturating(coset.weights[at].into()),
        });
        let sign = |bits: usize| T::saturating(1 - 2 * i64::from(bits.count_ones() % 2));
        Self {
            terms: terms.collect(),
            signs: std::array::from_fn(|pattern| {
                Lanes(std::array::from_fn(|lane| sign(pattern & (lane | LANES))))
            }),
            table_bits,
            lanes: 1 << coset.dimension().min(LANE_BITS),
            total,
        }
    }

    fn scan(
        &self,
        dimension: usize,
        sink: &mut dyn Sink<'_>,
        isa: Isa,
        control: &Control,
    ) -> Result<(), Stopped> {
        let blocks = 1u64 << dimension.saturating_sub(LANE_BITS + self.table_bits);
        let per_task = TASK_SIZE.div_ceil(self.terms.len() + (1 << self.table_bits)) as u64;
        let tasks = blocks.div_ceil(per_task);
        share(sink, tasks, control.threads(), control, &|task, shared| {
            if task % 64 == 63 {
                control.report_stage("weighing every solution", task, tasks);
            }
            let mut table = vec![Lanes([T::saturating(0); LANES]); 1 << self.table_bits];
            let mut hits = Vec::new();
            for block in task * per_task..blocks.min((task + 1) * per_task) {
                isa.run(
                    #[inline(always)]
                    || self.weigh_block(block, &mut table, shared.limit(), &mut hits),
                );
                // Blocks with many hits are slow to deliver.
                if !hits.is_empty() && control.stopped() {
                    break;
                }
                shared.deliver(&mut hits);
            }
        })?;
        sink.cleared(u64::MAX);
        Ok(())
    }

    #[inline(always)]
    fn weigh_block(&self, block: u64, table: &mut [Lanes<T>], limit: u64, hits: &mut Vec<Hit>) {
        table.fill(Lanes([T::saturating(0); LANES]));
        for term in &self.terms {
            let negated = ((term.block_bits & block).count_ones() as usize) << LANE_BITS;
            let signs = &self.signs[(usize::from(term.pattern) ^ negated) % (2 * LANES)];
            let entry = &mut table[usize::from(term.entry)];
            *entry = entry.with(signs, |sum, sign| sum + sign * term.weight);
        }
        let mut done = 0;
        while done + 3 <= self.table_bits {
            butterflies::<T, 8>(table, 1 << done);
            done += 3;
        }
        for bit in done..self.table_bits {
            butterflies::<T, 2>(table, 1 << bit);
        }
        let least = T::saturating(self.total - 2 * limit.min(u32::MAX.into()) as i64);
        for (first, entries) in (0..).step_by(16).zip(table.chunks(16)) {
            let mut most = entries[0];
            for entry in entries {
                most = most.with(entry, T::max);
            }
            if most.0.iter().fold(false, |wanted, &coefficient| wanted | (coefficient > least)) {
                self.collect(u128::from(block) << self.table_bits | first, entries, least, hits);
            }
        }
    }

    #[inline(always)]
    fn collect(&self, first: u128, entries: &[Lanes<T>], least: T, hits: &mut Vec<Hit>) {
        for (number, entry) in (first..).zip(entries) {
            let mut wanted = 0u32;
            for lane in 0..LANES {
                wanted |= u32::from(entry.0[lane] > least) << lane;
            }
            wanted &= u32::MAX >> (LANES - self.lanes);
            while wanted != 0 {
                let lane = wanted.trailing_zeros();
                let weight = (self.total - entry.0[lane as usize].widen()) / 2;
                hits.push((weight as u64, number << LANE_BITS | u128::from(lane)));
                wanted &= wanted - 1;
            }
        }
    }
}

/// Transforms each set of `RADIX` entries that lie `stride` apart, in registers.
#[inline(always)]
fn butterflies<T: Coefficient, const RADIX: usize>(table: &mut [Lanes<T>], stride: usize) {
    for chunk in table.chunks_exact_mut(RADIX * stride) {
        for first in 0..stride {
            let mut held = [chunk[first]; RADIX];
            for (at, entry) in held.iter_mut().enumerate() {
                *entry = chunk[first + at * stride];
            }
            for level in 0..RADIX.ilog2() {
                for pair in 0..RADIX / 2 {
                    let low = pair + (pair >> level << level);
                    let (a, b) = (held[low], held[low + (1 << level)]);
                    held[low] = a.with(&b, T::add);
                    held[low + (1 << level)] = a.with(&b, T::sub);
                }
            }
            for (at, entry) in held.iter().enumerate() {
                chunk[first + at * stride] = *entry;
            }
        }
    }
}
