//! The least cost of the rest of the board if loops were allowed, for every way to use the profile's edges.

use trefoil_control::{Control, Stopped};

use super::steps::{Placement, pattern, patterns};

/// The costs after one step, as a base and a byte for each pattern. A byte that would overflow stays at its
/// greatest value, which is still a lower bound.
pub(super) struct CostToGo {
    base: u32,
    extra: Vec<u8>,
}

impl CostToGo {
    #[inline]
    pub fn cost(&self, pattern: usize) -> u32 {
        self.base + u32::from(self.extra[pattern])
    }

    /// One table for each step.
    pub fn of(steps: &[Placement], control: &Control) -> Result<Vec<Self>, Stopped> {
        let mut costs_to_go = Vec::with_capacity(steps.len());
        let mut next = Self { base: 0, extra: vec![0] };
        for (done, step) in steps.iter().rev().enumerate() {
            control.check()?;
            control.report_stage("bounding the rest of the board", done as u64, steps.len() as u64);
            let earlier = next.before(step);
            costs_to_go.push(std::mem::replace(&mut next, earlier));
        }
        costs_to_go.reverse();
        Ok(costs_to_go)
    }

    fn before(&self, step: &Placement) -> Self {
        let (run, closing, opening) =
            (patterns(&step.after), patterns(&step.closing), patterns(&step.opening));
        let mut extra = vec![u8::MAX; patterns(&step.before) * closing * run];
        let offsets = step.choices.iter().map(|choice| {
            let from = pattern(&step.closing, choice.closing.into_iter()) * run;
            (from, pattern(&step.opening, choice.opening.into_iter()) * run, choice.cost)
        });
        let offsets: Vec<_> = offsets.collect();
        for (earlier, later) in
            extra.chunks_exact_mut(closing * run).zip(self.extra.chunks_exact(opening * run))
        {
            for &(from, to, cost) in &offsets {
                for (earlier, later) in earlier[from..from + run].iter_mut().zip(&later[to..to + run]) {
                    *earlier = later.saturating_add(cost).min(*earlier);
                }
            }
        }
        let least = extra.iter().copied().min().unwrap_or(0);
        if least > 0 {
            extra.iter_mut().for_each(|extra| *extra -= least);
        }
        Self { base: self.base + u32::from(least), extra }
    }
}
