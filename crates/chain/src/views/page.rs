//! What the game's script is told about chains and path covers.

use serde_json::{Value, json};
use trefoil_draw::DrawError;
use trefoil_draw::svg::{Network, shortened};
use trefoil_puzzle::{Playable, Scene, limit_play};

use crate::rules::{Chain, Rule, Solution, Step, Task};

impl Playable for Chain {
    fn require_playable(&self) -> Result<(), DrawError> {
        if self.task().sense().is_none() || self.graph().digraph().is_some() {
            let cause = "only `straighten`, and `cover` on a graph with no directions, can be played; `show` draws the others";
            return Err(DrawError::NothingToDraw(cause.into()));
        }
        limit_play("vertices", self.graph().vertex_count(), 600)?;
        limit_play("edges", self.graph().edge_count(), 3_000)
    }

    fn scene(&self, _: Option<&Solution>) -> Result<Scene, DrawError> {
        let (kind, moving_keys) = match self.task() {
            Task::Straighten => ("chain", &["links"]),
            Task::Cover | Task::Cycle | Task::Path => ("cover", &["start"]),
        };
        Ok(Scene { kind, board: board(self), goal: None, open_task: None, moving_keys })
    }

    fn script_moves(solution: &Solution) -> Value {
        match solution {
            Solution::Steps(steps) => {
                steps.iter().map(|&Step { cut, join }| json!([cut, join].concat())).collect()
            }
            Solution::Paths(_) | Solution::Cycle(_) => solution
                .paths()
                .iter()
                .flat_map(|path| path.windows(2))
                .map(|pair| json!([pair[0], pair[1], true]))
                .collect(),
        }
    }
}

fn board(chain: &Chain) -> Value {
    let (graph, network) = (chain.graph(), Network::named(chain.graph()));
    json!({
        "names": graph.vertices().map(|vertex| graph.name(vertex)).collect::<Value>(),
        "labels": graph.vertices().map(|vertex| shortened(&graph.name(vertex), 60)).collect::<Value>(),
        "pills": network.pills,
        "points": network.points.iter().map(|point| json!([point.0.round(), point.1.round()])).collect::<Value>(),
        "size": network.size,
        "edges": graph.edges().map(|edge| json!(edge)).collect::<Value>(),
        "start": chain.start(),
        "keepEnd": chain.rule() == Rule::KeepEnd,
    })
}
