//! The runs on one instance.

use super::run::Run;

/// One instance's runs: for each contender, its repeats.
pub(super) struct Trial {
    pub name: String,
    pub runs: Vec<Vec<Run>>,
}

impl Trial {
    /// A contender's run with the median time, one without a proof of its own counting as slower than any with.
    pub fn typical(&self, contender: usize) -> &Run {
        let mut sorted: Vec<&Run> = self.runs[contender].iter().collect();
        let rank = |run: &Run| (!run.has_own_proof(), !run.is_proven());
        sorted.sort_by(|a, b| rank(a).cmp(&rank(b)).then(a.seconds.total_cmp(&b.seconds)));
        sorted[sorted.len() / 2]
    }

    /// A contender's seconds to a proof of its own.
    pub fn time_to_proof(&self, contender: usize, limit: f64) -> Option<f64> {
        Some(self.typical(contender)).filter(|run| run.has_own_proof()).map(|run| run.seconds.min(limit))
    }
}
