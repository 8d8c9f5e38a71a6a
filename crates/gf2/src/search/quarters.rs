//! Meeting in the middle, when the coordinates fall into two halves of two independent quarters each.
//!
//! Any vector of one quarter goes with any vector of its partner, and the two fix the other half. A vector
//! of weight below `a + b` has a first half below `a` or a second half below `b`. So it is enough to weigh
//! the light pairs of each half, lightest first, until the two levels add up to the best weight found. On
//! random offsets that is about the square root of the coset.

use trefoil_control::{Control, Stopped};

use super::pairs::Pairs;
use super::shortlist::Shortlist;
use super::sink::Sink;

use super::weighted::Weighted;
use crate::isa::Isa;
use crate::{Bits, Coset, Echelon};

/// Every vector of a quarter is weighed, which takes hours beyond this dimension.
const MAX_QUARTER_DIMENSION: usize = 44;

/// A coset split into quarters.
pub(super) struct Quarters([Half; 2]);

struct Half {
    lists: [Shortlist; 2],
    pairs: Pairs,
    /// Every vector that is lighter than this on this half has been weighed.
    level: u64,
}

/// The next thing to do for a half.
enum Step {
    Weigh,
    Extend(usize),
}

impl Quarters {
    /// Splits a coset by its labels, if they have the property above.
    pub fn new(coset: &Weighted, control: &Control) -> Result<Option<Self>, Stopped> {
        let [a, b, c, d] = [0, 1, 2, 3].map(|quarter| {
            (0..coset.labels.len()).filter(|&at| coset.labels[at] == quarter).collect::<Vec<_>>()
        });
        if coset.dimension() > 2 * MAX_QUARTER_DIMENSION
            || [&a, &b, &c, &d].iter().any(|quarter| quarter.is_empty())
        {
            return Ok(None);
        }
        let first = Half::new(coset, [&a, &b], [&c, &d], control)?;
        let second = Half::new(coset, [&c, &d], [&a, &b], control)?;
        Ok(first.zip(second).map(|halves| Self(halves.into())))
    }

    /// Delivers every wanted vector, or as many as the longest lists and about `budget` pairs can reach.
    pub fn search(
        mut self,
        sink: &mut dyn Sink<'_>,
        mut budget: f64,
        isa: Isa,
        control: &Control,
    ) -> Result<(), Stopped> {
        loop {
            self.0.iter_mut().for_each(Half::skip_empty_levels);
            let cleared = self.0[0].level.saturating_add(self.0[1].level);
            sink.cleared(cleared);
            let steps = (0..2).filter_map(|side| Some((side, self.0[side].next_step()?)));
            let cheapest = steps.min_by_key(|(_, (cost, _))| *cost).filter(|_| cleared < sink.limit());
            let Some((side, (cost, step))) = cheapest else { return Ok(()) };
            budget -= cost as f64;
            if budget < 0.0 {
                return Ok(());
            }
            let (other_level, other_least) = (self.0[1 - side].level, self.0[1 - side].lists[1].least());
            let half = &mut self.0[side];
            match step {
                Step::Extend(list) => {
                    let limit = (sink.limit() - other_level).saturating_sub(half.lists[1 - list].least());
                    half.lists[list].extend(limit, isa, control)?;
                }
                Step::Weigh => {
                    let round = super::pairs::Round { level: half.level, other_level, other_least };
                    half.pairs.weigh(&half.products(), round, sink, isa, control)?;
                    half.level += 1;
                }
            }
        }
    }
}

impl Half {
    fn new(
        coset: &Weighted,
        own: [&[usize]; 2],
        other: [&[usize]; 2],
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        // Eliminate over this half. Each row carries the other half along, and then its own mask.
        let order = [own[0], own[1], other[0], other[1]].concat();
        let (dimension, middle, width) = (coset.dimension(), own[0].len(), own[0].len() + own[1].len());
        let carry = |vector: &Bits, row: Option<usize>| -> Bits {
            order.iter().map(|&at| vector.get(at)).chain((0..dimension).map(|bit| Some(bit) == row)).collect()
        };
        let rows = coset.coset.basis.iter().enumerate().map(|(row, vector)| carry(vector, Some(row)));
        let Echelon { rows, pivots } = Echelon::new(rows.collect(), width, control)?;
        let split = pivots.partition_point(|&pivot| pivot < middle);
        let independent = rows[..split].iter().all(|row| (middle..width).all(|at| !row.get(at)));
        if pivots.len() < dimension || !independent || split.max(dimension - split) > MAX_QUARTER_DIMENSION {
            return Ok(None);
        }
        let (offset, rows) = (carry(&coset.coset.offset, None), [&rows[..split], &rows[split..]]);
        let lists = [0, 1].map(|side| {
            let places: Vec<usize> = if side == 0 { 0..middle } else { middle..width }.collect();
            let basis = rows[side].iter().map(|row| row.select(&places)).collect();
            Shortlist::new(coset.part(Coset { offset: offset.select(&places), basis }, own[side]))
        });
        let weights: Vec<u32> = order.iter().map(|&at| coset.weights[at]).collect();
        let others = [width..width + other[0].len(), width + other[0].len()..order.len()];
        Ok(Some(Self { lists, pairs: Pairs::new(&offset, rows, &weights, others), level: 0 }))
    }

    /// The level from which pairs may be missing because this list ends.
    fn reach(&self, list: usize) -> u64 {
        self.lists[list].horizon().saturating_add(self.lists[1 - list].least())
    }

    fn skip_empty_levels(&mut self) {
        let sums = self.lists[0].by_weight.keys().filter_map(|&first| {
            let (second, _) = self.lists[1].by_weight.range(self.level.saturating_sub(first)..).next()?;
            Some(first + second)
        });
        self.level = self.level.max(sums.fold(self.reach(0).min(self.reach(1)), u64::min));
    }

    /// The pairs on the current level, as products of two sets.
    fn products(&self) -> Vec<[&[u64]; 2]> {
        let firsts = self.lists[0].by_weight.range(..=self.level);
        firsts
            .filter_map(|(weight, first)| {
                Some([&first[..], self.lists[1].by_weight.get(&(self.level - weight))?])
            })
            .collect()
    }

    /// The step that raises the level, and its cost in pairs weighed.
    fn next_step(&self) -> Option<(u64, Step)> {
        match (0..2)
            .filter(|&list| self.reach(list) <= self.level)
            .min_by_key(|&list| self.lists[list].capacity)
        {
            Some(list) => Some((self.lists[list].extension_cost()?, Step::Extend(list))),
            None => {
                let pairs = self.products().iter().map(|[a, b]| a.len() as u64 * b.len() as u64).sum();
                Some((pairs, Step::Weigh))
            }
        }
    }
}
