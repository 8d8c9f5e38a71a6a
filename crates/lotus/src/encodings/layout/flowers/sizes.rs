//! An upper limit on every flower's dependents, which are counted in unary along the pointers.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_model::{Lit, Model};

use super::pointers::{Pointers, Total};
use crate::methods::layouts::space::Span;
use crate::rules::Measures;

/// A generous figure for one clause, in the model and in a solver.
const BYTES_PER_CLAUSE: u128 = 200;

/// The memory that the counters take, at most.
pub(crate) fn bytes(depths: &[u32], limit: i64) -> u128 {
    let clauses = |&depth: &u32| ((limit - i64::from(depth)).max(0) as u128 + 2).pow(2) * 3 / 2;
    depths.iter().map(clauses).sum::<u128>() * BYTES_PER_CLAUSE
}

pub(super) struct Sizes {
    /// `more[peg][k]` is true if the flower has more than `k` dependents.
    more: Vec<Vec<Lit>>,
    /// How many flowers lie beyond each peg, at least, on its way off the board.
    depths: Vec<u32>,
    /// Each value that the layout's largest number may have above the least, and a literal for reaching it.
    levels: Vec<(i64, Lit)>,
}

impl Sizes {
    /// With `use_depths`, a flower far from the rim gets a lower limit, which makes the model much smaller.
    pub fn new(
        model: &mut Model,
        pointers: &Pointers<'_>,
        use_depths: bool,
        control: &Control,
    ) -> Result<Self, SolveError> {
        let (board, limit) = (pointers.space.board, pointers.space.limits.dependents.high);
        let depths = if use_depths { board.depths() } else { vec![0; board.len()] };
        let caps: Vec<usize> =
            depths.iter().map(|&depth| (limit - i64::from(depth)).max(0) as usize).collect();
        let what = format!("a model of {} pegs with up to {limit} dependents", board.len());
        ensure_memory(what, bytes(&depths, limit))?;
        if depths.iter().any(|&depth| i64::from(depth) > limit) {
            model.clause([]);
        }
        let more: Vec<Vec<Lit>> = caps.iter().map(|&cap| (0..cap).map(|_| model.var()).collect()).collect();
        // The literal that denies at least `count` dependents; there is none for 0.
        let below = |peg: usize, count: usize| count.checked_sub(1).map(|count| !more[peg][count]);
        for (peg, own) in more.iter().enumerate() {
            control.check()?;
            own.windows(2).for_each(|pair| model.clause([!pair[1], pair[0]]));
            let incoming: Vec<_> = pointers.incoming(peg).collect();
            for (at, &(first, from_first)) in incoming.iter().enumerate() {
                for i in 0..=caps[first].min(own.len()) {
                    let premise = || below(first, i).into_iter().chain([!from_first]);
                    model.clause(premise().chain(own.get(i).copied()));
                    for &(second, from_second) in &incoming[..at] {
                        for j in 0..(caps[second] + 1).min(own.len() - i) {
                            let both = premise().chain(below(second, j)).chain([!from_second]);
                            model.clause(both.chain(own.get(i + j + 1).copied()));
                        }
                    }
                }
            }
        }
        Ok(Self { more, depths, levels: Vec::new() })
    }

    /// A total that is at least the layout's largest number of dependents, and can equal it.
    pub fn dependents(&mut self, model: &mut Model, span: Span) -> Total {
        let least = span.low.max(self.depths.iter().copied().max().unwrap_or(0).into());
        for level in least + 1..=span.high {
            let reached = model.named_var(format_args!("some flower has at least {level} dependents"));
            if let Some(&(_, lower)) = self.levels.last() {
                model.clause([!reached, lower]);
            }
            for (more, &depth) in self.more.iter().zip(&self.depths) {
                model.clause([!more[(level - 1) as usize - depth as usize], reached]);
            }
            self.levels.push((level, reached));
        }
        (least, self.levels.iter().map(|&(_, reached)| (1, reached)).collect())
    }

    /// The true literals of a layout.
    pub fn values(&self, measures: &Measures) -> Vec<Lit> {
        let counts = self.more.iter().zip(&measures.each);
        counts
            .flat_map(|(more, &count)| (0..).zip(more).map(move |(k, lit)| lit.is(count > k)))
            .chain(self.levels.iter().map(|&(level, lit)| lit.is(i64::from(measures.dependents) >= level)))
            .collect()
    }
}
