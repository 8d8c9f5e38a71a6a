//! The wheel and lights in words.

use trefoil_draw::numbers::{brief, counted};
use trefoil_draw::svg::shortened;
use trefoil_puzzle::Words;

use crate::rules::{Flip, Shape, Solution, Task};

impl Words for Flip {
    fn subject(&self) -> String {
        match *self.shape() {
            Shape::Wheel { slices, span } => {
                format!("the wheel of {} with span {span}", counted(slices, "slice"))
            }
            Shape::Grid { rows, cols, wrap } => {
                format!("the {rows} × {cols} {} of lights", if wrap { "torus" } else { "grid" })
            }
            Shape::Board(ref board) => {
                let kind = match (board.wrap, &board.places) {
                    ([true, true], _) => "torus",
                    ([false, false], None) => "grid",
                    ([false, false], Some(_)) => "board",
                    _ => "cylinder",
                };
                let lights =
                    board.places.as_ref().map_or("lights".into(), |places| counted(places.len(), "light"));
                let neighbours = match board.neighbours.name() {
                    Some("plus") => String::new(),
                    Some(name) => format!(" with {name} neighbours"),
                    None => " with its own neighbours".into(),
                };
                format!("the {} × {} {kind} of {lights}{neighbours}", board.rows, board.cols)
            }
            Shape::Graph(ref graph) => format!("the graph of {}", counted(graph.vertex_count(), "light")),
            Shape::General { cells, .. } => format!("the puzzle of {}", counted(cells, "light")),
        }
    }

    fn challenge(&self) -> String {
        if self.task() == Task::Solve { format!("solve {}", self.subject()) } else { self.subject() }
    }

    fn claim(&self, value: i64) -> String {
        let (subject, moves) = (self.subject(), self.quantity(value));
        if self.task() == Task::Worst {
            format!("a start of {subject} needs {moves}")
        } else {
            format!("{subject} is solved in {moves}")
        }
    }

    fn quantity(&self, value: i64) -> String {
        counted(value, "move")
    }

    fn steps(&self, solution: &Solution) -> Vec<String> {
        let Solution::Presses(moves) = solution else { return Vec::new() };
        let verb = if let Shape::Wheel { .. } = self.shape() { "turn " } else { "" };
        moves.iter().map(|&index| format!("{verb}{}", step(self.shape(), index as usize))).collect()
    }

    fn tally(&self, solution: &Solution) -> Option<String> {
        let Solution::Census { count, .. } = solution else { return None };
        let plural = if count.bits() == 1 { "" } else { "s" };
        Some(format!("{} has {} solvable start{plural}", self.subject(), brief(count)))
    }

    fn count(solution: &Solution) -> Option<String> {
        if let Solution::Census { count, .. } = solution { Some(count.to_string()) } else { None }
    }

    fn brief_tally(solution: &Solution) -> Option<String> {
        let Solution::Census { count, .. } = solution else { return None };
        Some(format!("{} starts", brief(count)))
    }
}

/// A move in a word or two: `press (2, 3)`, `slices 3–5`.
pub(super) fn step(shape: &Shape, index: usize) -> String {
    match *shape {
        Shape::Grid { .. } | Shape::Board(_) => format!("press ({})", shape.label(index)),
        Shape::Graph(_) => format!("press {}", shortened(&shape.label(index), 40)),
        Shape::General { .. } => format!("move {}", index + 1),
        Shape::Wheel { span: 1, .. } => format!("slice {}", index + 1),
        Shape::Wheel { slices, span } => format!("slices {}–{}", index + 1, (index + span - 1) % slices + 1),
    }
}
