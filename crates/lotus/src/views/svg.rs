//! Pictures of layouts and plans.

use trefoil_draw::svg::sequence::{self, Frame, Timeline};
use trefoil_draw::svg::{Figure, LEAST_WIDTH, PAGE_WIDTH, Type, chart};
use trefoil_draw::{DrawError, limit, numbers, sentence};
use trefoil_puzzle::{Motion, Pictures};

use super::plane::{Plane, band, lock_sample};
use super::words;
use crate::rules::{Board, Dir, Lotus, Pattern, Solution, Task, Turn, exactly, label, whole};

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

/// About the side of a board on a card, so that its key keeps the size of other text.
const CARD_SIDE: f64 = 220.0;

impl Pictures for Lotus {
    fn require_size(&self) -> Result<(), DrawError> {
        Plane::require_drawable(self.board())
    }

    fn pieces(&self) -> usize {
        self.board().len()
    }

    fn picture(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let (plane, locked) = (Plane::new(self.board())?, self.locked());
        if let Some(plan) = solution.and_then(|solution| Plan::of(self, solution)) {
            let after = format!("After {}", numbers::counted(plan.moves.len(), "move"));
            let mut parts = vec![layouts(&plane, &[("Start", plan.start), (&after, plan.end)], locked)];
            if (1..=MOST_SHOWN_MOVES).contains(&plan.moves.len()) && self.board().len() <= MOST_SHOWN_PEGS {
                parts.push(strip(self.board(), plan)?.headed("Move by move"));
            }
            return Ok(Figure::column(parts, 28.0));
        }
        Ok(match (solution, self.goal_pattern()) {
            (Some(Solution::Layout(layout)), _) => layouts(&plane, &[("", layout)], locked),
            (_, Some(goal)) if self.task() == Task::Transform => {
                patterns(&plane, &[("Start", exactly(self.start())), ("Goal", goal)], locked)
            }
            _ if matches!(self.task(), Task::Measure | Task::Transform | Task::Farthest) => {
                layouts(&plane, &[("", self.start())], locked)
            }
            _ => sized(plane.bare(), LEAST_WIDTH).centred(LEAST_WIDTH, 0.0),
        })
    }

    fn thumbnail(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let layout = match solution {
            Some(
                Solution::Layout(layout) | Solution::Farthest { layout, .. } | Solution::Pair { layout, .. },
            ) => layout,
            _ => self.start(),
        };
        let plane = Plane::new(self.board())?;
        let goal = match (solution, self.goal_pattern().filter(|_| self.task() == Task::Transform)) {
            (Some(Solution::Plan { layout, .. }), None) => Some(exactly(layout)),
            (_, pattern) => pattern,
        };
        let first = annotated(&plane, &exactly(layout), false, self.locked());
        Ok(match goal {
            Some(goal) => first.leading_to(annotated(&plane, &goal, false, self.locked())),
            None => first,
        })
    }

    fn card(&self) -> Option<Result<[Figure; 2], DrawError>> {
        (self.task() == Task::Transform).then(|| {
            let plane = Plane::new(self.board())?;
            let drawn = |pattern: Pattern| {
                let mut figure = plane.pattern(&pattern);
                plane.annotate(&mut figure, self.locked());
                let keys = [
                    (!self.locked().is_empty(), "Square: locked."),
                    (pattern.contains(&None), "Dashed: any position."),
                ];
                let key = Vec::from_iter(keys.iter().filter(|key| key.0).map(|key| key.1)).join(" ");
                if key.is_empty() {
                    figure
                } else {
                    figure.fitted(CARD_SIDE, CARD_SIDE).captioned(1.4 * CARD_SIDE, &[(Type::Note, &key)])
                }
            };
            let in_words =
                || Figure::paragraph(&sentence(&words::goal(self)), Type::Label, 220.0).centred(240.0, 200.0);
            Ok([drawn(exactly(self.start())), self.goal_pattern().map_or_else(in_words, drawn)])
        })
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

/// A layout or a pattern with its labels and locks.
pub(super) fn annotated(plane: &Plane, pattern: &[Option<Dir>], tallied: bool, locked: &[usize]) -> Figure {
    let mut figure =
        whole(pattern).map_or_else(|| plane.pattern(pattern), |layout| plane.layout(&layout, tallied));
    plane.annotate(&mut figure, locked);
    figure
}

/// Layouts side by side, each with its measures or its fault, above a key.
pub(crate) fn layouts(plane: &Plane, layouts: &[(&str, &[Dir])], locked: &[usize]) -> Figure {
    patterns(plane, &Vec::from_iter(layouts.iter().map(|&(label, layout)| (label, exactly(layout)))), locked)
}

fn patterns(plane: &Plane, patterns: &[(&str, Pattern)], locked: &[usize]) -> Figure {
    let width = if patterns.len() == 1 { LEAST_WIDTH } else { PAGE_WIDTH / 2.0 - 10.0 };
    let (mut valid, mut is_open) = (true, false);
    let panels = patterns.iter().map(|(label, pattern)| {
        let note = whole(pattern).map(|layout| match plane.board.measure(&layout) {
            Ok(measures) => words::measures(&measures),
            Err(_) => {
                valid = false;
                words::faults(plane.board, &layout)
            }
        });
        is_open |= note.is_none();
        let lines = [(Type::Label, *label), (Type::Note, &note.unwrap_or_default())];
        sized(annotated(plane, pattern, true, locked), width)
            .captioned(width, &lines[usize::from(label.is_empty())..])
    });
    let panels = Figure::flow(panels, 2.0 * PAGE_WIDTH, 20.0, 20.0);
    let mut key = if plane.is_sketched() {
        vec![(band("buds", 0.0), "independent"), (band("forest", 80.0), "where a piece points")]
    } else {
        vec![(plane.sample("free"), "independent"), (plane.sample("blocked"), "blocked")]
    };
    let largest =
        if plane.board.design().blocks_one() { "largest tree of dependents" } else { "most dependents" };
    key.extend(match (valid, plane.is_sketched()) {
        (true, false) => plane.has_heads().then(|| (band("shade", 60.0), largest)),
        (true, true) => Some((band("trunk", 80.0), largest)),
        (false, false) => Some((plane.sample("looped"), "in an overlap or loop")),
        (false, true) => Some((band("snarl", 80.0), "in an overlap or loop")),
    });
    key.extend(is_open.then(|| (plane.sample("any"), "any position")));
    key.extend((!locked.is_empty()).then(|| (lock_sample(), "locked")));
    let key = Figure::key(key, panels.width).centred(panels.width, 0.0);
    Figure::column([panels, key], 12.0)
}

fn caption(board: &Board, turn: Turn, from: Dir) -> String {
    format!("{} {}", label(turn.peg), words::sweep(board, turn, from))
}

/// The start, and a frame after each move.
pub(super) fn frames(plane: &Plane, plan: Plan) -> Result<Vec<Frame>, DrawError> {
    let (board, mut layout) = (plane.board, plan.start.to_vec());
    sequence::limit_frames(plan.moves.len(), board.len())?;
    let mut frames = vec![Frame { figure: plane.frame(&layout, None), caption: String::new() }];
    for &turn in plan.moves {
        let undo = Turn { peg: turn.peg, to: std::mem::replace(&mut layout[turn.peg], turn.to) };
        frames
            .push(Frame { figure: plane.frame(&layout, Some(undo)), caption: caption(board, turn, undo.to) });
    }
    Ok(frames)
}

fn strip(board: &Board, plan: Plan) -> Result<Figure, DrawError> {
    let plane = Plane::new(board)?;
    let key = [(plane.sample("turned"), "just turned"), (plane.sample("free"), "independent")];
    Ok(sequence::strip(frames(&plane, plan)?, 0.18, key))
}

/// The flowers turning, one after another.
pub(crate) fn animation(board: &Board, plan: Plan) -> Result<Figure, DrawError> {
    limit("an animation", "moves", plan.moves.len(), 5_000)?;
    limit("an animation", "pegs", board.len(), 3_000)?;
    let (plane, timeline) = (Plane::new(board)?, Timeline::new(plan.moves.len()));
    let mut layout = plan.start.to_vec();
    let free = |layout: &[Dir], peg| i32::from(board.blockers(layout, peg).next().is_none());
    // By peg: its angle and whether it is independent, each from the step at which it changes.
    let mut angles: Vec<_> = (0..board.len()).map(|peg| vec![(0, plane.angle(peg, layout[peg]))]).collect();
    let mut frees: Vec<_> = (0..board.len()).map(|peg| vec![(0, free(&layout, peg))]).collect();
    for (step, &Turn { peg, to }) in (1..).zip(plan.moves) {
        let from = std::mem::replace(&mut layout[peg], to);
        let sweep = words::clockwise(board, Turn { peg, to }, from);
        let angle = angles[peg].last().map_or(0, |last| last.1) + sweep;
        angles[peg].push((step, angle));
        for other in [from, to].into_iter().flat_map(|dir| board.targets(peg, dir)) {
            let now = free(&layout, other);
            if frees[other].last().is_some_and(|last| last.1 != now) {
                frees[other].push((step, now));
            }
        }
    }
    let mut figure = plane.lattice();
    let round = |shape| plane.has_heads().then_some((shape, 0));
    for (shape, further) in round("head").into_iter().chain(plane.shapes.clone()).chain(round("blossom")) {
        for (peg, &(x, y)) in plane.points.iter().enumerate() {
            let (angle, lit) = (angles[peg][0].1, frees[peg][0].1);
            let turning = if shape == "head" { String::new() } else { timeline.rotate(&angles[peg]) };
            let further =
                if further == 0 { String::new() } else { format!(r#" transform="rotate({further})""#) };
            write!(figure, r#"<g transform="translate({x} {y})"><g transform="rotate({angle})">{turning}"#);
            if shape != "blossom" {
                write!(figure, r##"<use class="blocked" href="#{shape}"{further}/>"##);
            }
            let (class, fading) =
                (if shape == "blossom" { shape } else { "free" }, timeline.fade(&frees[peg]));
            writeln!(
                figure,
                r##"<use class="{class}" href="#{shape}"{further} opacity="{lit}">{fading}</use></g></g>"##
            );
        }
    }
    plane.annotate(&mut figure, &[]);
    let captions = words::steps(board, plan.start, plan.moves);
    let key = [(plane.sample("free"), "independent"), (plane.sample("blocked"), "blocked")];
    Ok(timeline.subtitled(sized(figure, LEAST_WIDTH), "Move", captions, key))
}
