//! The `stats` of an answer.

use serde::{Deserialize, Serialize};
use trefoil_answer::{Effort, ModelSize, Stats, TracePoint};

use super::terms::microseconds;

#[derive(Serialize, Deserialize)]
pub(super) struct StatsKeys {
    variables: u64,
    constraints: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cuts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cores: Option<u64>,
    /// The seconds, the value and the bound.
    #[serde(default)]
    trace: Vec<(f64, Option<i64>, Option<i64>)>,
}

impl From<&Stats> for StatsKeys {
    fn from(stats: &Stats) -> Self {
        let ModelSize { variables, constraints } = stats.lowered;
        let Effort { conflicts, nodes, cuts, cores } = stats.effort;
        let trace = stats.trace.iter().map(|point| (microseconds(point.seconds), point.value, point.bound));
        Self { variables, constraints, conflicts, nodes, cuts, cores, trace: trace.collect() }
    }
}

impl From<StatsKeys> for Stats {
    fn from(keys: StatsKeys) -> Self {
        let StatsKeys { variables, constraints, conflicts, nodes, cuts, cores, trace } = keys;
        Self {
            lowered: ModelSize { variables, constraints },
            effort: Effort { conflicts, nodes, cuts, cores },
            trace: trace
                .into_iter()
                .map(|(seconds, value, bound)| TracePoint { seconds, value, bound })
                .collect(),
        }
    }
}
