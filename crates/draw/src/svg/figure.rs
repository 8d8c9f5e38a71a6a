//! Pieces of SVG that know their size, and how they are put together.

use std::fmt;

use trefoil_formats::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::markup::Escaped;

/// The colours `s0` and up, for series and paths.
pub const SERIES: usize = 6;

/// A position, rightwards and downwards.
pub type Point = (f64, f64);

/// A length, written to a tenth of a unit.
#[derive(Clone, Copy)]
pub struct N(pub f64);

impl fmt::Display for N {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 10.0).round() / 10.0 + 0.0)
    }
}

/// The kinds of running text.
#[derive(Clone, Copy)]
pub enum Type {
    /// Above a whole picture.
    Title,
    /// The name of one part.
    Label,
    /// Small print.
    Note,
}

impl Type {
    /// The class, the font size, and a generous width for one letter.
    fn metrics(self) -> (&'static str, f64, f64) {
        match self {
            Self::Title => ("title", 17.0, 10.4),
            Self::Label => ("label", 14.0, 9.0),
            Self::Note => ("note", 12.0, 6.7),
        }
    }
}

/// SVG elements within a box whose top left corner is the origin.
#[derive(Clone, Default)]
pub struct Figure {
    /// The width of the box.
    pub width: f64,
    /// The height of the box.
    pub height: f64,
    /// The elements.
    pub body: String,
}

impl Figure {
    /// An empty box.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, body: String::new() }
    }

    /// The target of `write!`, which cannot fail here.
    pub fn write_fmt(&mut self, markup: fmt::Arguments<'_>) {
        self.body += &fmt::format(markup);
    }

    /// Wraps what `draw` adds in a group of one class, unless it adds nothing.
    pub fn group(&mut self, class: &str, draw: impl FnOnce(&mut Self)) {
        let before = self.body.len();
        write!(self, r#"<g class="{class}">"#);
        let opened = self.body.len();
        draw(self);
        if self.body.len() == opened { self.body.truncate(before) } else { self.body += "</g>" }
    }

    /// Straight lines, as one path.
    pub fn lines(&mut self, class: &str, lines: impl IntoIterator<Item = (Point, Point)>) {
        let (mut path, mut pen) = (Self::default(), None);
        for (from, to) in lines {
            if pen != Some(from) {
                write!(path, "M{} {}", N(from.0), N(from.1));
            }
            write!(path, "L{} {}", N(to.0), N(to.1));
            pen = Some(to);
        }
        if pen.is_some() {
            write!(self, r#"<path class="{class}" d="{}"/>"#, path.body);
        }
    }

    /// One line of text on the baseline `y`. `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, class: &str, anchor: &str, (x, y): Point, text: &str) {
        let anchor = if anchor == "start" { String::new() } else { format!(r#" text-anchor="{anchor}""#) };
        write!(self, r#"<text class="{class}" x="{}" y="{}"{anchor}>{}</text>"#, N(x), N(y), Escaped(text));
    }

    /// Puts another figure with its top left corner at a point, and grows to hold it.
    pub fn place(&mut self, (x, y): Point, part: &Self) {
        writeln!(self, r#"<g transform="translate({} {})">{}</g>"#, N(x), N(y), part.body);
        self.width = self.width.max(x + part.width);
        self.height = self.height.max(y + part.height);
    }

    /// Made larger or smaller by a factor.
    pub fn scaled(self, scale: f64) -> Self {
        let body = format!(r#"<g transform="scale({scale:.5})">{}</g>"#, self.body);
        Self { width: self.width * scale, height: self.height * scale, body }
    }

    /// Scaled to touch the sides of a box.
    pub fn fitted(self, width: f64, height: f64) -> Self {
        let scale = (width / self.width).min(height / self.height);
        self.scaled(scale)
    }

    /// Text, wrapped to a width.
    pub fn paragraph(text: &str, kind: Type, width: f64) -> Self {
        let (class, size, letter) = kind.metrics();
        let mut figure = Self::default();
        for line in wrap(text, (width / letter) as usize) {
            figure.text(class, "start", (0.0, figure.height + size), &line);
            figure.height += size * 1.35;
            figure.width = figure.width.max(line.width() as f64 * letter);
        }
        figure
    }

    /// With centred lines of text below, each wrapped to the figure's width or to `least`.
    pub fn captioned(self, least: f64, lines: &[(Type, &str)]) -> Self {
        let mut figure = Self::new(self.width.max(least), 0.0);
        figure.place(((figure.width - self.width) / 2.0, 0.0), &self);
        figure.height += 4.0;
        for &(kind, text) in lines {
            let (class, size, letter) = kind.metrics();
            for line in wrap(text, (figure.width / letter) as usize) {
                figure.text(class, "middle", (figure.width / 2.0, figure.height + size), &line);
                figure.height += size * 1.35;
            }
        }
        figure
    }

    /// Under a label.
    pub fn headed(self, label: &str) -> Self {
        let heading = Self::paragraph(label, Type::Label, self.width.max(400.0));
        Self::column([heading, self], 8.0)
    }

    /// In the middle of a box that is at least this large.
    pub fn centred(self, width: f64, height: f64) -> Self {
        let mut figure = Self::new(width.max(self.width), height.max(self.height));
        figure.place(((figure.width - self.width) / 2.0, (figure.height - self.height) / 2.0), &self);
        figure
    }

    /// One below another, flush left.
    pub fn column(parts: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        Self::flow(parts, 0.0, gap, gap)
    }

    /// Side by side like words, in rows of at most `width`.
    pub fn flow(parts: impl IntoIterator<Item = Self>, width: f64, across: f64, down: f64) -> Self {
        let (mut figure, mut x, mut y) = (Self::default(), 0.0, 0.0);
        for part in parts.into_iter().filter(|part| !part.body.is_empty()) {
            if x > 0.0 && x + part.width > width + 0.5 {
                (x, y) = (0.0, figure.height + down);
            }
            figure.place((x, y), &part);
            x += part.width + across;
        }
        figure
    }

    /// Beside another figure, with an arrow from this one to that.
    pub fn leading_to(self, next: Self) -> Self {
        let side = self.height.max(next.height);
        let mut arrow = Self::new(16.0, 12.0);
        arrow.lines(
            "bond",
            [((1.0, 6.0), (15.0, 6.0)), ((10.0, 1.0), (15.0, 6.0)), ((15.0, 6.0), (10.0, 11.0))],
        );
        let parts = [self, arrow.fitted(side / 7.0, side), next].map(|part| part.centred(0.0, side));
        Self::flow(parts, f64::INFINITY, side / 30.0, 0.0)
    }

    /// A key: each sample, scaled to a line's height, before what it means.
    pub fn key<'a>(entries: impl IntoIterator<Item = (Self, &'a str)>, width: f64) -> Self {
        let entries = entries.into_iter().map(|(sample, meaning)| {
            let mut entry = sample.fitted(36.0, 20.0).centred(0.0, 20.0);
            entry.place((entry.width + 6.0, 2.0), &Self::paragraph(meaning, Type::Note, width - 42.0));
            entry
        });
        Self::flow(entries, width, 16.0, 6.0)
    }

    /// A short line of a class, for a key.
    pub fn stroke(class: &str) -> Self {
        let mut sample = Self::new(30.0, 20.0);
        sample.lines(class, [((3.0, 10.0), (27.0, 10.0))]);
        sample
    }
}

/// A name made safe and cut to at most `columns`.
pub fn shortened(name: &str, columns: usize) -> String {
    let name = printable(name);
    if name.width() <= columns && name.len() <= 8 * columns {
        return name.into_owned();
    }
    let mut used = 0;
    let kept = name.chars().take_while(|letter| {
        used += letter.width().unwrap_or(1).max(1);
        used < columns
    });
    kept.chain(['…']).collect()
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').map(|word| shortened(word, columns.max(4))) {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= columns => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}
