//! Pictures of the wheel and of lights.

use trefoil_draw::svg::sequence::{self, Frame};
use trefoil_draw::svg::{Figure, LEAST_WIDTH, PAGE_WIDTH, Type, chart, pill_sample};
use trefoil_draw::{DrawError, limit, numbers};
use trefoil_puzzle::{Motion, Pictures};

use super::cells::{self, MOST_TILES, Painter, Wheel, slice_sample, tile_sample};
use super::{legend, words};
use crate::rules::{Flip, Shape, Solution, Task};

/// A wheel or general puzzle with up to this many cells and moves is shown as a strip.
const MOST_SHOWN: usize = 24;

impl Pictures for Flip {
    fn require_size(&self) -> Result<(), DrawError> {
        const WHAT: &str = "a picture of a wheel or of lights";
        limit(WHAT, "cells", self.shape().places(), 1_000_000)?;
        limit(WHAT, "cells in a row or column", cells::longest_side(self.shape()), 2_000)
    }

    fn pieces(&self) -> usize {
        self.shape().cells()
    }

    fn picture(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let shape = self.shape();
        let (start, moves) =
            solution.and_then(|solution| moves(self, solution)).unwrap_or((self.start(), &[]));
        let grid = shape.layout().is_some() || cells::is_network(shape);
        if !grid && shape.cells() <= MOST_SHOWN && (1..=MOST_SHOWN).contains(&moves.len()) {
            let strip = strip(shape, start, moves)?;
            let legend = legend::of(shape, moves, strip.width);
            return Ok(match legend {
                Some(legend) => Figure::column([strip, legend], 12.0),
                None => strip,
            });
        }
        let general = matches!(shape, Shape::General { .. });
        let dotted = if general { &[] } else { moves };
        let first = if solution.is_none() && self.task() != Task::Solve { "Solved" } else { "Start" };
        let painter = Painter::new(shape);
        let mut panels = vec![(first, painter.state(start, dotted, None))];
        let mut key = state_key(shape);
        if !dotted.is_empty() {
            let is_wheel = matches!(shape, Shape::Wheel { .. });
            let meaning = if is_wheel { "first slice of a move" } else { "press, in any order" };
            if cells::is_bitmap(shape) {
                let mut pressed = vec![false; shape.cells()];
                moves.iter().for_each(|&index| pressed[index as usize] ^= true);
                panels.push(("Moves", cells::pixels(shape, &pressed, "pressed")));
                key.push((pixel("pressed"), meaning));
            } else if Wheel::of(shape).is_some() {
                let mut dot = Figure::new(12.0, 20.0);
                dot.lines("first", [((6.0, 10.0), (6.0, 10.0))]);
                key.push((dot, meaning));
            } else {
                key.push((tile_sample(false, true), meaning));
            }
        }
        if self.goal().contains(&true) && start != self.goal() {
            panels.push(("Goal", painter.state(self.goal(), &[], None)));
        }
        let panels = panels.into_iter().map(|(label, figure)| {
            let longest = figure.width.max(figure.height);
            let scale = if cells::is_bitmap(shape) {
                1.0
            } else {
                (300.0 / longest).clamp(1.0, 1.6).min(1000.0 / longest)
            };
            figure.scaled(scale).captioned(60.0, &[(Type::Label, label)])
        });
        let panels = Figure::flow(panels, 2.4 * PAGE_WIDTH, 28.0, 20.0).centred(LEAST_WIDTH, 0.0);
        let width = panels.width;
        let mut parts = vec![panels, Figure::key(key, width).centred(width, 0.0)];
        if !grid && Wheel::of(shape).is_none() && shape.cells() > cells::columns(shape) {
            let note = format!(
                "Unrolled into rows of {}, in reading order.",
                numbers::grouped(cells::columns(shape))
            );
            parts.push(Figure::paragraph(&note, Type::Note, width));
        }
        parts.extend(legend::of(shape, moves, width));
        Ok(Figure::column(parts, 12.0))
    }

    fn thumbnail(&self, solution: Option<&Solution>) -> Result<Figure, DrawError> {
        let (start, moves) =
            solution.and_then(|solution| moves(self, solution)).unwrap_or((self.start(), &[]));
        let dotted = if matches!(self.shape(), Shape::General { .. }) { &[] } else { moves };
        let painter = Painter::new(self.shape());
        let first = painter.state(start, dotted, None);
        let has_goal = self.task() == Task::Solve && self.goal().contains(&true);
        Ok(if has_goal { first.leading_to(painter.state(self.goal(), &[], None)) } else { first })
    }

    fn card(&self) -> Option<Result<[Figure; 2], DrawError>> {
        (self.task() == Task::Solve).then(|| {
            let painter = Painter::new(self.shape());
            let [start, goal] = [self.start(), self.goal()].map(|state| painter.state(state, &[], None));
            let legend = legend::of(self.shape(), &[], goal.width.max(LEAST_WIDTH / 2.0));
            Ok([start, Figure::flow([goal].into_iter().chain(legend), f64::INFINITY, 20.0, 0.0)])
        })
    }

    fn is_solution_drawn(&self) -> bool {
        self.shape().layout().is_some()
    }

    fn is_charted(&self) -> bool {
        self.task() == Task::Census
    }

    fn histogram(solution: &Solution) -> Option<Figure> {
        let Solution::Census { histogram, .. } = solution else { return None };
        Some(chart::histogram(histogram.as_ref()?, "Solvable starts", "Moves needed"))
    }

    fn sequence(&self, solution: &Solution, motion: Motion) -> Option<Result<Figure, DrawError>> {
        let (start, moves) = moves(self, solution)?;
        Some(match motion {
            Motion::Strip => strip(self.shape(), start, moves),
            Motion::Animation => animation(self.shape(), start, moves),
        })
    }
}

/// The start and the moves of a solution, if it has them.
fn moves<'a>(flip: &'a Flip, solution: &'a Solution) -> Option<(&'a [bool], &'a [u32])> {
    match solution {
        Solution::Presses(moves) => Some((flip.start(), moves)),
        Solution::Worst { start, moves } => Some((start, moves)),
        _ => None,
    }
}

fn pixel(class: &str) -> Figure {
    cells::bitmap(1, &[true], class).fitted(14.0, 14.0).centred(14.0, 20.0)
}

fn state_key(shape: &Shape) -> Vec<(Figure, &'static str)> {
    let [on, off] =
        if matches!(shape, Shape::Wheel { .. }) { ["upside down", "upright"] } else { ["lit", "off"] };
    if Wheel::of(shape).is_some() {
        vec![(slice_sample(true), on), (slice_sample(false), off)]
    } else if cells::is_network(shape) {
        vec![(pill_sample("crowded", 3), on), (pill_sample("link", 3), off)]
    } else if !cells::is_bitmap(shape) {
        vec![(tile_sample(true, false), on), (tile_sample(false, false), off)]
    } else {
        vec![(pixel("pixels"), on)]
    }
}

fn frames(shape: &Shape, start: &[bool], moves: &[u32]) -> Result<Vec<Frame>, DrawError> {
    limit("a sequence of frames", "cells", shape.cells(), MOST_TILES)?;
    sequence::limit_frames(moves.len(), shape.cells())?;
    let (painter, mut state) = (Painter::new(shape), start.to_vec());
    let mut frames = vec![Frame { figure: painter.state(&state, &[], None), caption: String::new() }];
    for &index in moves {
        shape.play(&mut state, &[index])?;
        let dotted = match shape {
            Shape::Grid { .. } | Shape::Board(_) | Shape::Graph(_) => vec![index],
            _ if Wheel::of(shape).is_some() => Vec::new(),
            _ => shape.flipped_by(index as usize),
        };
        let caption = words::step(shape, index as usize);
        frames.push(Frame { figure: painter.state(&state, &dotted, Some(index)), caption });
    }
    Ok(frames)
}

fn frame_key(shape: &Shape) -> Vec<(Figure, &'static str)> {
    let mut key = state_key(shape);
    key.push(match shape {
        _ if Wheel::of(shape).is_some() => (Figure::stroke("run"), "just turned"),
        Shape::Grid { .. } | Shape::Board(_) => (tile_sample(false, true), "just pressed, at (row, column)"),
        Shape::Graph(_) => (tile_sample(false, true), "just pressed"),
        _ => (tile_sample(false, true), "just flipped"),
    });
    key
}

/// A frame after each move.
fn strip(shape: &Shape, start: &[bool], moves: &[u32]) -> Result<Figure, DrawError> {
    let scale = if Wheel::of(shape).is_some() || shape.cells() <= 36 { 0.75 } else { 0.4 };
    Ok(sequence::strip(frames(shape, start, moves)?, scale, frame_key(shape)))
}

/// The moves, one after another.
fn animation(shape: &Shape, start: &[bool], moves: &[u32]) -> Result<Figure, DrawError> {
    Ok(sequence::flip_book(frames(shape, start, moves)?, "Move", frame_key(shape)))
}
