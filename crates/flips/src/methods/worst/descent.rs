//! An exhaustive search for biases whose largest Walsh coefficient is at most a limit.
//!
//! The groups are taken along a chain of subspaces of their columns. The groups outside a subspace average
//! to nothing over the kernel vectors that agree on it, so the groups inside must meet the limit by themselves.
//! Each such *stage* thus prunes long before the last group is set, and on a table that is still small.

use trefoil_control::{Control, Stopped};
use trefoil_gf2::walsh_hadamard;

use crate::methods::tied::{Tied, holds};

/// The largest table entries times groups that the search takes on.
const MAX_SIGNS: usize = 1 << 25;
/// It recurses once for each group.
const MAX_GROUPS: usize = 1024;
const MAX_LIMIT: i32 = 15;
/// The word operations of a node, besides the pass over its stage's table.
const NODE_EFFORT: u64 = 16;

/// How a search ended.
pub(crate) enum Descended {
    Biases(Vec<i32>),
    Nothing,
    /// The effort is spent.
    GaveUp,
    /// No effort would be enough for this limit.
    TooHigh,
}

struct Branch {
    group: usize,
    size: i32,
    /// The group's sign at each entry of its stage's table.
    signs: Vec<i16>,
}

/// The groups of each stage, the largest first.
pub(crate) struct Descent(Vec<Vec<Branch>>);

impl Descent {
    pub fn new(tied: &Tied) -> Option<Self> {
        (tied.columns.len() <= MAX_GROUPS && tied.columns.len() << tied.dimension <= MAX_SIGNS)
            .then_some(())?;
        let mut inside: Vec<(usize, u32)> = tied.columns.iter().copied().enumerate().collect();
        let mut stages = Vec::new();
        for dimension in (1..=tied.dimension).rev() {
            // The last stage is the outside of the hyperplane that holds the most groups.
            let mut coefficients = vec![0; 1 << dimension];
            inside.iter().for_each(|&(_, column)| coefficients[column as usize] += 1);
            walsh_hadamard(&mut coefficients);
            let vector = (1..1u32 << dimension).max_by_key(|&vector| coefficients[vector as usize])?;
            let below = (1 << vector.trailing_zeros()) - 1;
            let mut stage = Vec::new();
            inside.retain_mut(|(group, column)| {
                let outside = holds(vector, *column);
                *column = *column & below | *column >> 1 & !below;
                stage.extend(outside.then_some((*group, *column)));
                !outside
            });
            stages.push((stage, vector));
        }
        stages.reverse();
        // Each column is now written in the basis of its own stage. Rewrite it in the one basis of the chain.
        let vectors: Vec<u32> = stages.iter().map(|stage| stage.1).collect();
        let steps = stages.into_iter().enumerate().map(|(level, (stage, _))| {
            let step = |(group, column): (usize, u32)| {
                let column = in_chain(column, &vectors[..level]);
                let signs = (0..1 << level).map(|entry| 1 - 2 * i16::from(holds(entry, column))).collect();
                Branch { group, size: tied.sizes[group] as i32, signs }
            };
            let mut steps: Vec<Branch> = stage.into_iter().map(step).collect();
            steps.sort_by_key(|step| -step.size);
            steps
        });
        Some(Self(steps.collect()))
    }

    /// Searches until it has spent `effort`, which it counts down, in word operations.
    pub fn search(&self, limit: i32, effort: &mut u64, control: &Control) -> Result<Descended, Stopped> {
        if limit > MAX_LIMIT {
            return Ok(Descended::TooHigh);
        }
        let biases = vec![0; self.0.iter().map(Vec::len).sum()];
        let tables = (0..=self.0.len()).map(|level| vec![0; 1 << level]).collect::<Vec<_>>();
        let mut walk =
            BiasWalk { limit, biases, slacks: tables.clone(), sums: tables, effort, control, nodes: 0 };
        walk.slacks[0][0] = limit as i16;
        match walk.stage(&self.0, 0) {
            Ok(()) => Ok(Descended::Nothing),
            Err(End::Found) => Ok(Descended::Biases(walk.biases)),
            Err(End::GaveUp) => control.check().map(|()| Descended::GaveUp),
        }
    }
}

/// A column's coordinates along the chain, whose hyperplanes are `vectors` from the smallest space up.
fn in_chain(mut column: u32, vectors: &[u32]) -> u32 {
    let mut coordinates = 0;
    for &vector in vectors.iter().rev() {
        coordinates = coordinates << 1 | u32::from(holds(vector, column));
        let below = (1 << vector.trailing_zeros()) - 1;
        column = column & below | column >> 1 & !below;
    }
    coordinates
}

enum End {
    Found,
    GaveUp,
}

struct BiasWalk<'a> {
    limit: i32,
    biases: Vec<i32>,
    /// For each stage, the limit less the coefficients of the stages before it.
    slacks: Vec<Vec<i16>>,
    /// For each stage, the coefficients of its groups so far. They count with either sign in the next stage.
    sums: Vec<Vec<i16>>,
    effort: &'a mut u64,
    control: &'a Control,
    nodes: u64,
}

impl BiasWalk<'_> {
    fn stage(&mut self, stages: &[Vec<Branch>], level: usize) -> Result<(), End> {
        let Some(steps) = stages.get(level) else { return Err(End::Found) };
        let reach = steps.iter().map(|step| self.most(step)).sum();
        self.step(stages, level, steps, reach, true)
    }

    /// The largest bias that a group can have.
    fn most(&self, step: &Branch) -> i32 {
        step.size.min(self.limit - (self.limit + step.size) % 2)
    }

    /// `reach` is the most that `steps` can move a coefficient. While all the stage's biases are zero it is
    /// `symmetric`: negating them all is adding a kernel vector.
    fn step(
        &mut self,
        stages: &[Vec<Branch>],
        level: usize,
        steps: &[Branch],
        reach: i32,
        symmetric: bool,
    ) -> Result<(), End> {
        let Some((step, rest)) = steps.split_first() else {
            let (before, after) = self.slacks.split_at_mut(level + 1);
            let (plus, minus) = after[0].split_at_mut(1 << level);
            for (((plus, minus), slack), sum) in
                plus.iter_mut().zip(minus).zip(&before[level]).zip(&self.sums[level])
            {
                (*plus, *minus) = (slack - sum, slack + sum);
            }
            return self.stage(stages, level + 1);
        };
        self.nodes += 1;
        *self.effort = self.effort.checked_sub(NODE_EFFORT + (1 << level) / 4).ok_or(End::GaveUp)?;
        if self.nodes.is_multiple_of(1 << 10) && self.control.stopped() {
            return Err(End::GaveUp);
        }
        let (most, mut applied) = (self.most(step), 0);
        for magnitude in (step.size % 2..=most).step_by(2) {
            for bias in
                [magnitude, -magnitude].into_iter().take(if symmetric || magnitude == 0 { 1 } else { 2 })
            {
                let excess = self.shift(level, step, bias - applied);
                applied = bias;
                if excess <= reach - most {
                    self.biases[step.group] = bias;
                    self.step(stages, level, rest, reach - most, symmetric && bias == 0)?;
                }
            }
        }
        self.shift(level, step, -applied);
        Ok(())
    }

    /// Changes a group's bias, and returns how far the stage's coefficients then exceed their slack.
    fn shift(&mut self, level: usize, step: &Branch, change: i32) -> i32 {
        let mut excess = i16::MIN;
        for ((sum, sign), slack) in self.sums[level].iter_mut().zip(&step.signs).zip(&self.slacks[level]) {
            *sum += sign * change as i16;
            excess = excess.max(sum.abs() - slack);
        }
        excess.into()
    }
}
