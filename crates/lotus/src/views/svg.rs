//! Pictures of Lotus layouts and plans.

use trefoil_draw::svg::sequence::{self, Frame, Timeline};
use trefoil_draw::svg::{Figure, LEAST_WIDTH, PAGE_WIDTH, Type, chart};
use trefoil_draw::{DrawError, limit, numbers};
use trefoil_puzzle::{Motion, Pictures};

use super::flowers::{Honeycomb, band, sample};
use super::words;
use crate::rules::{Board, Dir, Lotus, Solution, Task, Turn};

/// The longest plan whose strip comes with the picture of its solution.
const MOST_SHOWN_MOVES: usize = 80;
/// The largest board whose frames are legible in that strip.
const MOST_SHOWN_PEGS: usize = 70;

/// Moves, and the layouts at their ends.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub start: &'a [Dir],
    pub moves: &'a [Turn],
    pub end: &'a [Dir],
}

impl<'a> Plan<'a> {
    /// The plan in a solution, if it has one.
    pub fn of(lotus: &'a Lotus, solution: &'a Solution) -> Option<Self> {
        match solution {
            Solution::Plan { moves, layout } | Solution::Farthest { moves, layout, .. } => {
                Some(Self { start: lotus.start(), moves, end: layout })
            }
            Solution::Pair { start, moves, layout } => Some(Self { start, moves, end: layout }),
            _ => None,
        }
    }
}

impl Pictures for Lotus {
    fn require_size(&self) -> Result<(), DrawError> {
        Honeycomb::require_drawable(self.board())
    }

    fn pieces(&self) -> usize {
        self.board().len()
    }

    fn picture(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let comb = Honeycomb::new(self.board())?;
        if let Some(plan) = solution.and_then(|solution| Plan::of(self, solution)) {
            let after = format!("After {}", numbers::counted(plan.moves.len(), "move"));
            let mut parts = vec![layouts(&comb, &[("Start", plan.start), (&after, plan.end)])];
            if (1..=MOST_SHOWN_MOVES).contains(&plan.moves.len()) && self.board().len() <= MOST_SHOWN_PEGS {
                parts.push(strip(self.board(), plan)?.headed("Move by move"));
            }
            return Ok(Figure::column(parts, 28.0));
        }
        Ok(match (solution, self.goal_layout()) {
            (Some(Solution::Layout(layout)), _) => layouts(&comb, &[("", layout)]),
            (_, Some(goal)) if self.task() == Task::Transform => {
                layouts(&comb, &[("Start", self.start()), ("Goal", &goal)])
            }
            _ if matches!(self.task(), Task::Measure | Task::Transform | Task::Farthest) => {
                layouts(&comb, &[("", self.start())])
            }
            _ => sized(comb.bare(), LEAST_WIDTH).centred(LEAST_WIDTH, 0.0),
        })
    }

    fn thumbnail(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let layout = match solution {
            Some(
                Solution::Layout(layout) | Solution::Farthest { layout, .. } | Solution::Pair { layout, .. },
            ) => layout,
            Some(Solution::Plan { layout, .. }) if self.goal_layout().is_none() => layout,
            _ => self.start(),
        };
        Ok(Honeycomb::new(self.board())?.layout(layout, false))
    }

    fn histogram(solution: &Solution) -> Option<Figure> {
        let Solution::Farthest { histogram, .. } = solution else { return None };
        Some(chart::histogram(histogram, "Layouts", "Moves from the start"))
    }

    fn sequence(&self, solution: &Solution, motion: Motion) -> Option<Result<Figure, DrawError>> {
        let plan = Plan::of(self, solution)?;
        Some(match motion {
            Motion::Strip => strip(self.board(), plan),
            Motion::Animation => animation(self.board(), plan),
        })
    }
}

/// Scales a board to a width, but keeps its flowers between 36 and 64 pixels apart while it fits a poster.
fn sized(board: Figure, width: f64) -> Figure {
    let scale = (width / board.width).clamp(0.36, 0.64).min(1400.0 / board.width.max(board.height));
    board.scaled(scale)
}

/// Layouts side by side, each with its measures or its fault, above a key.
pub(crate) fn layouts(comb: &Honeycomb, layouts: &[(&str, &[Dir])]) -> Figure {
    let width = if layouts.len() == 1 { LEAST_WIDTH } else { PAGE_WIDTH / 2.0 - 10.0 };
    let mut valid = true;
    let panels = layouts.iter().map(|&(label, layout)| {
        let note = match comb.board.measure(layout) {
            Ok(measures) => words::measures(&measures),
            Err(_) => {
                valid = false;
                words::faults(comb.board, layout)
            }
        };
        let lines = [(Type::Label, label), (Type::Note, &note)];
        sized(comb.layout(layout, true), width).captioned(width, &lines[usize::from(label.is_empty())..])
    });
    let panels = Figure::flow(panels, 2.0 * PAGE_WIDTH, 20.0, 20.0);
    let mut key = if comb.is_sketched() {
        vec![(band("buds", 0.0), "independent"), (band("forest", 80.0), "a flower's pointer")]
    } else {
        vec![(sample("free"), "independent"), (sample("blocked"), "blocked")]
    };
    key.push(match (valid, comb.is_sketched()) {
        (true, false) => (band("shade", 60.0), "largest tree of dependents"),
        (true, true) => (band("trunk", 80.0), "largest tree of dependents"),
        (false, false) => (sample("looped"), "in an overlap or loop"),
        (false, true) => (band("snarl", 80.0), "in an overlap or loop"),
    });
    let key = Figure::key(key, panels.width).centred(panels.width, 0.0);
    Figure::column([panels, key], 12.0)
}

fn caption(board: &Board, turn: Turn) -> String {
    let (row, col) = board.place(turn.peg);
    format!("({}, {}) to {}°", row + 1, col + 1, board.degrees(turn.peg, turn.to))
}

/// A frame after each move.
pub(crate) fn strip(board: &Board, plan: Plan) -> Result<Figure, DrawError> {
    sequence::limit_frames(plan.moves.len(), board.len())?;
    let (comb, mut layout) = (Honeycomb::new(board)?, plan.start.to_vec());
    let mut frames = vec![Frame { figure: comb.frame(&layout, None), caption: String::new() }];
    for &turn in plan.moves {
        let undo = Turn { peg: turn.peg, to: std::mem::replace(&mut layout[turn.peg], turn.to) };
        frames.push(Frame { figure: comb.frame(&layout, Some(undo)), caption: caption(board, turn) });
    }
    let key = [(sample("turned"), "just turned, at (row, column)"), (sample("free"), "independent")];
    Ok(sequence::strip(frames, 0.18, key))
}

/// The flowers turning, one after another.
pub(crate) fn animation(board: &Board, plan: Plan) -> Result<Figure, DrawError> {
    limit("an animation", "moves", plan.moves.len(), 5_000)?;
    limit("an animation", "pegs", board.len(), 3_000)?;
    let (comb, timeline) = (Honeycomb::new(board)?, Timeline::new(plan.moves.len()));
    let mut layout = plan.start.to_vec();
    let free = |layout: &[Dir], peg| i32::from(board.blockers(layout, peg).next().is_none());
    // By peg: its angle and whether it is independent, each from the step at which it changes.
    let mut angles: Vec<_> = (0..board.len()).map(|peg| vec![(0, comb.angle(peg, layout[peg]))]).collect();
    let mut frees: Vec<_> = (0..board.len()).map(|peg| vec![(0, free(&layout, peg))]).collect();
    for (step, &Turn { peg, to }) in (1..).zip(plan.moves) {
        let from = std::mem::replace(&mut layout[peg], to);
        let sweep = (comb.angle(peg, to) - comb.angle(peg, from) + 180).rem_euclid(360) - 180;
        let angle = angles[peg].last().map_or(0, |last| last.1) + sweep;
        angles[peg].push((step, angle));
        for other in [from, to].into_iter().filter_map(|dir| board.neighbour(peg, dir)) {
            let now = free(&layout, other);
            if frees[other].last().is_some_and(|last| last.1 != now) {
                frees[other].push((step, now));
            }
        }
    }
    let mut figure = comb.lattice();
    for shape in ["head", "tip", "blossom"] {
        for (peg, &(x, y)) in comb.points.iter().enumerate() {
            let (angle, lit) = (angles[peg][0].1, frees[peg][0].1);
            let turning = if shape == "head" { String::new() } else { timeline.rotate(&angles[peg]) };
            write!(figure, r#"<g transform="translate({x} {y})"><g transform="rotate({angle})">{turning}"#);
            if shape != "blossom" {
                write!(figure, r##"<use class="blocked" href="#{shape}"/>"##);
            }
            let (class, fading) =
                (if shape == "blossom" { shape } else { "free" }, timeline.fade(&frees[peg]));
            writeln!(
                figure,
                r##"<use class="{class}" href="#{shape}" opacity="{lit}">{fading}</use></g></g>"##
            );
        }
    }
    let captions = plan.moves.iter().map(|&turn| words::turn(board, turn));
    let key = [(sample("free"), "independent"), (sample("blocked"), "blocked")];
    Ok(timeline.subtitled(sized(figure, LEAST_WIDTH), "Move", captions, key))
}
