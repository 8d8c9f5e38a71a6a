//! Searching by information sets: coordinates whose values can be chosen freely and fix all the others.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::{Control, Stopped, ensure_memory};

use super::best::Best;
use super::sink::Sink;
use super::weighted::{Packing, Weighted};
use crate::bits::add;
use crate::isa::Isa;
use crate::{Bits, Coset};

/// More disjoint sets than this add little to the bound.
const MAX_SETS: usize = 64;

/// Information-set decoding, for about `effort` word operations. It walks from one set to the next by random
/// pivots. At each, it tries the vectors with at most one 1 there, and the neighbours of the best vector.
pub(super) fn decode(
    coset: &Weighted,
    best: &mut Best<'_>,
    effort: f64,
    control: &Control,
) -> Result<(), Stopped> {
    let mut rng = ChaCha8Rng::seed_from_u64(control.seed());
    // A longer walk does not repeat a shorter one.
    rng.set_stream(effort as u64);
    let packing = Packing::new(&coset.weights, &(0..coset.weights.len()).collect::<Vec<_>>());
    let mut rows = Rows::new(coset.coset.clone(), &packing, control)?;
    let (mut lightest, zero) = (packing.pack(&best.vector), vec![0; packing.words()]);
    for _ in 0..effort as u64 / (coset.dimension() * (packing.words() + 8)) as u64 {
        control.check()?;
        let row = rng.random_range(0..coset.dimension());
        let pivot = rng.random_range(0..rows.coset.basis[row].weight());
        let pivot = rows.coset.basis[row].ones().nth(pivot).unwrap_or_default();
        Isa::best().run(
            #[inline(always)]
            || {
                rows.pivot(row, pivot);
                let neighbours = rows.basis.iter().enumerate().map(|(row, words)| (Some(row), words));
                for (row, words) in neighbours.chain([(None, &zero)]) {
                    let fresh = packing.weigh_sum(&rows.offset, words);
                    let nearby = packing.weigh_sum(&lightest, words);
                    if fresh.min(nearby) < best.weight {
                        let mut vector =
                            if fresh < nearby { &rows.coset.offset } else { &best.vector }.clone();
                        row.into_iter().for_each(|row| vector ^= &rows.coset.basis[row]);
                        lightest = packing.pack(&vector);
                        best.offer(fresh.min(nearby), vector);
                    }
                }
            },
        );
    }
    Ok(())
}

/// Tries all vectors with no 1, one 1, two 1s and so on in each of several disjoint information sets, as
/// Brouwer and Zimmermann do for codes. Any other vector has more in every set, which bounds its weight.
///
/// Returns before a round that would take it past about `effort` word operations.
pub(super) fn exhaust(
    coset: &Weighted,
    best: &mut Best<'_>,
    effort: f64,
    control: &Control,
) -> Result<(), Stopped> {
    let packing = Packing::new(&coset.weights, &(0..coset.weights.len()).collect::<Vec<_>>());
    let sets = disjoint_sets(coset, &packing, control)?;
    let (mut bound, mut spent, mut subsets) = (0, 0.0, 1.0);
    for ones in 0..=coset.dimension() {
        for (rows, weights) in &sets {
            spent += subsets * (packing.words() + 8) as f64;
            if spent > effort || bound >= best.limit() {
                return Ok(());
            }
            Isa::best().run(
                #[inline(always)]
                || rows.try_subsets(ones, subsets as u64, &packing, best, control),
            )?;
            bound = weights.get(ones).map_or(u64::MAX, |&weight| bound + u64::from(weight));
            best.cleared(bound);
        }
        subsets *= (coset.dimension() - ones) as f64 / (ones + 1) as f64;
    }
    Ok(())
}

/// The coset in the form of each set, with the set's weights in increasing order.
fn disjoint_sets(
    coset: &Weighted,
    packing: &Packing,
    control: &Control,
) -> Result<Vec<(Rows, Vec<u32>)>, Stopped> {
    let mut unused: Vec<usize> = (0..coset.weights.len()).collect();
    unused.sort_by_key(|&at| coset.weights[at]);
    let bytes = coset.dimension() as u128 * (coset.weights.len() / 8 + packing.words() * 8) as u128;
    let mut sets = Vec::new();
    while sets.is_empty() || sets.len() < MAX_SETS && ensure_memory("an information set", 16 * bytes).is_ok()
    {
        let (mut rows, mut weights) = (Rows::new(coset.coset.clone(), packing, control)?, Vec::new());
        for row in 0..coset.dimension() {
            control.check()?;
            let heaviest = unused.iter().rposition(|&at| rows.coset.basis[row].get(at));
            let Some(pivot) = heaviest.map(|place| unused.remove(place)) else { return Ok(sets) };
            rows.pivot(row, pivot);
            weights.push(coset.weights[pivot]);
        }
        weights.sort_unstable();
        sets.push((rows, weights));
    }
    Ok(sets)
}

/// A coset beside its packed copy.
struct Rows {
    coset: Coset,
    offset: Vec<u64>,
    basis: Vec<Vec<u64>>,
}

impl Rows {
    fn new(coset: Coset, packing: &Packing, control: &Control) -> Result<Self, Stopped> {
        let basis = coset.basis.iter().map(|row| control.check().map(|()| packing.pack(row)));
        Ok(Self { offset: packing.pack(&coset.offset), basis: basis.collect::<Result<_, _>>()?, coset })
    }

    /// Clears a coordinate that `row` holds from the other rows and from the offset.
    #[inline(always)]
    fn pivot(&mut self, row: usize, coordinate: usize) {
        let (bits, words): (Bits, _) = (self.coset.basis[row].clone(), self.basis[row].clone());
        let rows = self.coset.basis.iter_mut().zip(&mut self.basis);
        for (at, (other, packed)) in rows.chain([(&mut self.coset.offset, &mut self.offset)]).enumerate() {
            if at != row && other.get(coordinate) {
                *other ^= &bits;
                add(packed, &words);
            }
        }
    }

    /// Offers the offset plus each of the `total` sets of `size` rows.
    #[inline(always)]
    fn try_subsets(
        &self,
        size: usize,
        total: u64,
        packing: &Packing,
        best: &mut Best<'_>,
        control: &Control,
    ) -> Result<(), Stopped> {
        let Some(outer) = size.checked_sub(1) else {
            best.offer(packing.weigh_sum(&self.offset, &vec![0; packing.words()]), self.coset.offset.clone());
            return Ok(());
        };
        // `sum` is the offset plus the rows `chosen`, and the last row of a set runs through those after them.
        let (mut chosen, mut sum): (Vec<usize>, _) = ((0..outer).collect(), self.offset.clone());
        chosen.iter().for_each(|&row| add(&mut sum, &self.basis[row]));
        let (mut done, mut next_poll) = (0, 0);
        loop {
            let (first, limit) = (chosen.last().map_or(0, |row| row + 1), best.limit());
            for (last, words) in (first..).zip(&self.basis[first..]) {
                let weight = packing.weigh_sum(&sum, words);
                if weight < limit {
                    best.offer(weight, self.coset.member(chosen.iter().copied().chain([last])));
                }
            }
            done += (self.basis.len() - first) as u64;
            if done >= next_poll {
                control.check()?;
                control.report_stage("trying information sets", done, total);
                next_poll = done + (1 << 24) / (sum.len() as u64 + 8);
            }
            let slack = self.basis.len() - size;
            let Some(place) = (0..outer).rfind(|&place| chosen[place] < place + slack) else { return Ok(()) };
            for (row, moved) in (chosen[place] + 1..).zip(&mut chosen[place..]) {
                add(&mut sum, &self.basis[std::mem::replace(moved, row)]);
                add(&mut sum, &self.basis[row]);
            }
        }
    }
}
