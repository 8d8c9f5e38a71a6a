//! What the game's script is told about the wheel and lights.

use serde_json::{Value, json};
use trefoil_draw::DrawError;
use trefoil_draw::svg::Network;
use trefoil_puzzle::{Game, Playable, Scene, Solve, digits, limit_play, no_start};

use super::cells::{self, PITCH, Wheel};
use crate::rules::{Flip, Shape, Solution, Task};

impl Playable for Flip {
    fn require_playable(&self) -> Result<(), DrawError> {
        if let Shape::Graph(graph) = self.shape() {
            limit_play("vertices", graph.vertex_count(), 600)?;
            limit_play("edges", graph.edge_count(), 3_000)?;
        }
        limit_play("cells", self.shape().places(), 2_500)?;
        limit_play("moves", self.shape().moves(), 2_500)
    }

    /// `worst` and `census` play a hardest start.
    fn game<E: From<DrawError>>(&self, solve: Solve<Self, E>) -> Result<Game<Self>, E> {
        let with = |start, task| {
            Flip::new(self.shape().clone(), start, Some(self.goal().to_vec()), task).map_err(DrawError::from)
        };
        let derived = self.task() != Task::Solve;
        let instance = if derived {
            let Some(Solution::Worst { start, .. }) = solve(&with(None, Task::Worst)?)?.solution else {
                return Err(no_start(self.task()).into());
            };
            with(Some(start), Task::Solve)?
        } else {
            self.clone()
        };
        Ok(Game { answer: solve(&instance)?, derived, instance })
    }

    fn scene(&self, _: Option<&Solution>) -> Result<Scene, DrawError> {
        let goal = self
            .goal()
            .contains(&true)
            .then(|| cells::Painter::new(self.shape()).state(self.goal(), &[], None));
        Ok(Scene { kind: "flip", board: board(self), goal, open_task: None, moving_keys: &["start"] })
    }

    fn script_moves(solution: &Solution) -> Value {
        if let Solution::Presses(moves) = solution { json!(moves) } else { Value::Null }
    }
}

fn board(flip: &Flip) -> Value {
    let shape = flip.shape();
    let bits = |state: &[bool]| digits(state.iter().map(|&on| on.into()));
    let mut board = json!({"start": bits(flip.start()), "goal": bits(flip.goal()), "cols": cells::columns(shape), "pitch": PITCH});
    let &Shape::Wheel { slices, span } = shape else {
        board["shape"] = json!("general");
        if let Some(layout) = shape.layout() {
            let corners = cells::corners(shape);
            board["points"] =
                corners.iter().map(|(x, y)| json!([x + PITCH / 2.0, y + PITCH / 2.0])).collect();
            board["places"] =
                (0..shape.cells()).map(|cell| json!(layout.place(cell).map(|at| at + 1))).collect();
            (board["shape"], board["rows"], board["size"]) =
                (json!("grid"), json!(layout.rows), json!(cells::extent(&corners)));
            (board["wrap"], board["neighbours"]) = match shape {
                Shape::Board(own) => {
                    let neighbours = &own.neighbours;
                    (
                        json!(own.wrap),
                        neighbours.name().map_or_else(|| json!(neighbours.offsets()), Value::from),
                    )
                }
                _ => (Value::from([matches!(shape, Shape::Grid { wrap: true, .. }); 2]), json!("plus")),
            };
        } else if let Shape::Graph(graph) = shape {
            let network = Network::named(graph);
            board["points"] = network.points.iter().map(|(x, y)| json!([x.round(), y.round()])).collect();
            board["names"] = graph.vertices().map(|vertex| graph.name(vertex)).collect();
            (board["shape"], board["pills"], board["size"]) =
                (json!("graph"), json!(network.pills), json!(network.size));
        }
        board["flips"] = (0..shape.moves()).map(|index| shape.flipped_by(index)).collect();
        return board;
    };
    (board["shape"], board["span"]) = (json!("wheel"), json!(span));
    if let Some(wheel) = Wheel::of(shape) {
        let slice = |slice: usize| {
            json!({
                "wedge": wheel.wedge(slice),
                "pointers": [wheel.pointer(slice, false), wheel.pointer(slice, true)],
                "run": wheel.run(slice, span),
                "number": wheel.number(slice),
                "middle": wheel.point(slice as f64, -25.0),
            })
        };
        (board["size"], board["slices"]) =
            (json!([wheel.size(), wheel.size()]), (0..slices).map(slice).collect());
    }
    board
}
