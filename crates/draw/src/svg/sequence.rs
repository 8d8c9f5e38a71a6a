//! Sequences of moves: as a strip of frames, and as an animation.

use super::document::{LEAST_WIDTH, PAGE_WIDTH};
use super::figure::{Figure, Type, shortened};
use crate::error::{DrawError, limit};

const MOST_MOVES: usize = 400;
/// Cells, pegs or links, over all frames.
const MOST_PARTS: usize = 100_000;
const GAP: f64 = 22.0;
const SECONDS_PER_MOVE: f64 = 0.9;
/// The time for which the first and the last frame stay, in moves.
const PAUSE: f64 = 2.0;
/// The share of a move's time in which things change.
const CHANGE: f64 = 0.45;

/// The puzzle at the start, or after the move that the caption names.
pub struct Frame {
    /// The picture.
    pub figure: Figure,
    /// The move.
    pub caption: String,
}

/// Refuses too many moves, on a puzzle with so many parts, to draw a frame for each.
pub fn limit_frames(moves: usize, parts: usize) -> Result<(), DrawError> {
    limit("a sequence of frames of this puzzle", "moves", moves, MOST_MOVES.min(MOST_PARTS / parts))
}

/// Frames in rows, at about `scale`, so that a whole number of them fills the page.
pub fn strip<'a>(frames: Vec<Frame>, scale: f64, key: impl IntoIterator<Item = (Figure, &'a str)>) -> Figure {
    let natural = frames.first().map_or(1.0, |frame| frame.figure.width * scale);
    let across = ((PAGE_WIDTH + GAP) / (natural + GAP)).round().clamp(2.0, 6.0);
    let width = (PAGE_WIDTH + GAP) / across - GAP;
    let tiles = frames.into_iter().enumerate().map(|(step, Frame { figure, caption })| {
        let caption = if step == 0 { "Start".into() } else { format!("{step}. {caption}") };
        let scale = (width / figure.width).min(600.0 / figure.height).min(1.25 * scale);
        figure.scaled(scale).captioned(width, &[(Type::Note, &caption)])
    });
    Figure::column([Figure::flow(tiles, PAGE_WIDTH, GAP, 14.0), Figure::key(key, PAGE_WIDTH)], 14.0)
}

/// Frames shown one after another in one place.
pub fn flip_book<'a>(
    frames: Vec<Frame>,
    noun: &str,
    key: impl IntoIterator<Item = (Figure, &'a str)>,
) -> Figure {
    let timeline = Timeline::new(frames.len().saturating_sub(1));
    let (mut stage, mut captions) = (Figure::default(), Vec::new());
    for (step, Frame { figure, caption }) in frames.into_iter().enumerate() {
        (stage.width, stage.height) = (figure.width, figure.height);
        timeline.during(&mut stage, step, &figure.body);
        captions.push(caption);
    }
    let scale = (LEAST_WIDTH / stage.width).min(360.0 / stage.height).clamp(1.0, 1.5);
    timeline.subtitled(stage.scaled(scale), noun, captions.into_iter().skip(1), key)
}

/// The clock of an animation that repeats. Step 0 is the start, and step `k` follows move `k`.
///
/// A program that does not animate shows step 0.
pub struct Timeline {
    moves: usize,
}

impl Timeline {
    /// A clock for so many moves.
    pub fn new(moves: usize) -> Self {
        Self { moves }
    }

    fn length(&self) -> f64 {
        self.moves as f64 + 2.0 * PAUSE
    }

    /// When a move begins, plus `later` moves, as a share of the whole.
    fn time(&self, step: usize, later: f64) -> String {
        format!("{:.5}", (PAUSE + step as f64 - 1.0 + later) / self.length())
    }

    fn animate(&self, element: &str, times: &[String], values: &[i32]) -> String {
        let values: Vec<_> = values.iter().map(i32::to_string).collect();
        let (seconds, times, values) = (self.length() * SECONDS_PER_MOVE, times.join(";"), values.join(";"));
        format!(
            r#"<{element} dur="{seconds:.1}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )
    }

    /// Glides between values, each given with the step from which it holds.
    fn glide(&self, element: &str, changes: &[(usize, i32)]) -> String {
        let [(_, first), .., (_, last)] = *changes else { return String::new() };
        let (mut times, mut values) = (vec!["0".to_owned()], vec![first]);
        for pair in changes.windows(2) {
            times.extend([self.time(pair[1].0, 0.0), self.time(pair[1].0, CHANGE)]);
            values.extend([pair[0].1, pair[1].1]);
        }
        times.push("1".into());
        values.push(last);
        self.animate(element, &times, &values)
    }

    /// The element that turns its parent through these angles.
    pub fn rotate(&self, angles: &[(usize, i32)]) -> String {
        self.glide(r#"animateTransform attributeName="transform" type="rotate""#, angles)
    }

    /// The element that gives its parent these opacities.
    pub fn fade(&self, opacities: &[(usize, i32)]) -> String {
        self.glide(r#"animate attributeName="opacity""#, opacities)
    }

    /// Adds markup that is seen during one step only.
    fn during(&self, figure: &mut Figure, step: usize, markup: &str) {
        let first = i32::from(step == 0);
        let mut changes = vec![("0".to_owned(), first)];
        changes.extend((step > 0).then(|| (self.time(step, 0.0), 1)));
        changes.extend((step < self.moves).then(|| (self.time(step + 1, 0.0), 0)));
        let (times, values): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
        let switch = self.animate(r#"animate attributeName="opacity" calcMode="discrete""#, &times, &values);
        writeln!(figure, r#"<g opacity="{first}">{switch}{markup}</g>"#);
    }

    /// Puts each move's caption, and a key, below an animated figure.
    pub fn subtitled<'a>(
        &self,
        stage: Figure,
        noun: &str,
        captions: impl Iterator<Item = String>,
        key: impl IntoIterator<Item = (Figure, &'a str)>,
    ) -> Figure {
        let stage = stage.centred(LEAST_WIDTH, 0.0);
        let mut subtitles = Figure::new(stage.width, 20.0);
        let captions =
            (1..).zip(captions).map(|(step, caption)| format!("{noun} {step} of {}: {caption}", self.moves));
        for (step, caption) in std::iter::once("Start".to_owned()).chain(captions).enumerate() {
            let mut line = Figure::default();
            line.text(
                "label",
                "middle",
                (stage.width / 2.0, 14.0),
                &shortened(&caption, (stage.width / 8.5) as usize),
            );
            self.during(&mut subtitles, step, &line.body);
        }
        let key = Figure::key(key, stage.width).centred(stage.width, 0.0);
        Figure::column([stage, subtitles, key], 10.0)
    }
}
