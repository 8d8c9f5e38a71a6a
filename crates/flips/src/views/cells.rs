//! The state of a flip puzzle: a wheel of slices, a grid of lights, or a bitmap.

use std::f64::consts::TAU;

use trefoil_draw::svg::{Figure, N, Point};

use crate::rules::Shape;

/// Larger wheels are unrolled into rows.
const MOST_SLICES: usize = 120;
/// Larger puzzles are drawn with a pixel for each cell.
pub(super) const MOST_TILES: usize = 4_096;
/// From one tile to the next.
pub(crate) const PITCH: f64 = 32.0;

/// The geometry of a wheel. Slice 0 is at the top, and the others follow clockwise.
pub(crate) struct Wheel {
    slices: usize,
    radius: f64,
}

impl Wheel {
    /// The geometry of a shape that is drawn round.
    pub fn of(shape: &Shape) -> Option<Self> {
        match *shape {
            Shape::Wheel { slices, .. } if slices <= MOST_SLICES => {
                Some(Self { slices, radius: (slices as f64 * 3.8).max(62.0) })
            }
            _ => None,
        }
    }

    /// The width and height.
    pub fn size(&self) -> f64 {
        2.0 * (self.radius + 30.0)
    }

    /// The point at an angle, counted in slices, and at a distance outside the rim.
    pub fn point(&self, slice: f64, outside: f64) -> Point {
        let (sin, cos) = (TAU * slice / self.slices as f64).sin_cos();
        let (centre, radius) = (self.size() / 2.0, self.radius + outside);
        (centre + radius * sin, centre - radius * cos)
    }

    /// Path data that goes on from one angle to another. It takes two arcs, as one cannot be a full circle.
    fn arc(&self, pen: char, from: f64, to: f64, outside: f64) -> String {
        let [a, b, c] = [from, from.midpoint(to), to].map(|slice| self.point(slice, outside));
        let (radius, sweep) = (N(self.radius + outside), u8::from(to > from));
        let arc = |(x, y)| format!("A{radius} {radius} 0 0 {sweep} {} {}", N(x), N(y));
        format!("{pen}{} {}{}{}", N(a.0), N(a.1), arc(b), arc(c))
    }

    /// The outline of a slice.
    pub fn wedge(&self, slice: usize) -> String {
        let (from, to) = (slice as f64 - 0.5, slice as f64 + 0.5);
        self.arc('M', from, to, 0.0) + &self.arc('L', to, from, -50.0) + "Z"
    }

    /// The triangle on a slice: it points out of the wheel, or into it when the slice is upside down.
    pub fn pointer(&self, slice: usize, upturned: bool) -> String {
        let (base, tip) = if upturned { (-12.0, -26.0) } else { (-25.0, -13.0) };
        let half = 6.0 / (self.radius + base) / TAU * self.slices as f64;
        let [a, b, c] = [(-half, base), (half, base), (0.0, tip)]
            .map(|(aside, out)| self.point(slice as f64 + aside, out));
        format!("M{} {}L{} {}L{} {}Z", N(a.0), N(a.1), N(b.0), N(b.1), N(c.0), N(c.1))
    }

    /// The arc beside the slices that a move turns.
    pub fn run(&self, first: usize, span: usize) -> String {
        self.arc('M', first as f64 - 0.38, (first + span) as f64 - 0.62, 6.0)
    }

    /// Where a slice's number stands.
    pub fn number(&self, slice: usize) -> Point {
        let (x, y) = self.point(slice as f64, 20.0);
        (x, y + 4.0)
    }
}

/// How many cells go in a row, for a shape that is not drawn round.
pub(crate) fn columns(shape: &Shape) -> usize {
    match *shape {
        Shape::Grid { cols, .. } => cols,
        _ => match shape.cells() {
            cells @ ..=12 => cells,
            ..=150 => 10,
            151..=600 => 20,
            601..=MOST_TILES => 50,
            4_097..=25_000 => 100,
            25_001..=400_000 => 500,
            _ => 1000,
        },
    }
}

/// Whether tiles would be too many, or too small in one long row or column.
pub(super) fn is_bitmap(shape: &Shape) -> bool {
    shape.cells() > MOST_TILES || longest_side(shape) > 120
}

/// The most cells in a row or a column, for a shape that is not drawn round.
pub(super) fn longest_side(shape: &Shape) -> usize {
    columns(shape).max(shape.cells().div_ceil(columns(shape)))
}

/// Draws a state, with a dot on each of `dotted` or, on a round wheel, an arc beside `run`.
pub(crate) fn state(shape: &Shape, state: &[bool], dotted: &[u32], run: Option<u32>) -> Figure {
    match (Wheel::of(shape), shape) {
        (Some(wheel), &Shape::Wheel { span, .. }) => {
            let mut figure = round(&wheel, state);
            if let Some(first) = run {
                write!(figure, r#"<path class="run" d="{}"/>"#, wheel.run(first as usize, span));
            }
            let marks = dotted.iter().map(|&slice| wheel.point(slice.into(), 2.0));
            figure.lines("first", marks.map(|point| (point, point)));
            figure
        }
        _ if !is_bitmap(shape) => tiles(columns(shape), state, dotted),
        _ => bitmap(columns(shape), state, "pixels"),
    }
}

fn round(wheel: &Wheel, state: &[bool]) -> Figure {
    let mut figure = Figure::new(wheel.size(), wheel.size());
    for (upturned, class, pointer) in [(false, "upright", "point-out"), (true, "upturned", "point-in")] {
        let slices = || (0..state.len()).filter(|&slice| state[slice] == upturned);
        let wedges: String = slices().map(|slice| wheel.wedge(slice)).collect();
        let pointers: String = slices().map(|slice| wheel.pointer(slice, upturned)).collect();
        if !wedges.is_empty() {
            write!(figure, r#"<path class="{class}" d="{wedges}"/><path class="{pointer}" d="{pointers}"/>"#);
        }
    }
    for slice in 0..state.len() {
        figure.text("note", "middle", wheel.number(slice), &(slice + 1).to_string());
    }
    figure
}

pub(super) fn tiles(cols: usize, state: &[bool], dotted: &[u32]) -> Figure {
    let mut figure = Figure::new(cols as f64 * PITCH, state.len().div_ceil(cols) as f64 * PITCH);
    let corner = |cell: usize| ((cell % cols) as f64 * PITCH, (cell / cols) as f64 * PITCH);
    for (lit, class) in [(false, "unlit"), (true, "lit")] {
        figure.group(class, |figure| {
            for (x, y) in (0..state.len()).filter(|&cell| state[cell] == lit).map(corner) {
                write!(figure, r#"<rect x="{}" y="{}" width="28" height="28" rx="5"/>"#, x + 2.0, y + 2.0);
            }
        });
    }
    figure.group("press", |figure| {
        for (x, y) in dotted.iter().map(|&cell| corner(cell as usize)) {
            write!(figure, r#"<circle cx="{}" cy="{}" r="8"/>"#, x + PITCH / 2.0, y + PITCH / 2.0);
        }
    });
    figure
}

/// One unit for each cell, with a line through each run of set cells.
pub(super) fn bitmap(cols: usize, state: &[bool], class: &str) -> Figure {
    let rows = state.len().div_ceil(cols);
    let mut figure = Figure::new(cols as f64, rows as f64);
    write!(
        figure,
        r#"<rect class="unlit" width="{cols}" height="{rows}"/><g class="{class}" shape-rendering="crispEdges">"#
    );
    for (y, row) in state.chunks(cols).enumerate().filter(|(_, row)| row.contains(&true)) {
        write!(figure, r#"<path d="M0 {y}.5"#);
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] { write!(figure, "h{}", run.len()) } else { write!(figure, "m{} 0", run.len()) }
        }
        figure.body += "\"/>";
    }
    figure.body += "</g>";
    let scale = (440.0 / cols.max(rows) as f64).floor().max(1.0);
    figure.scaled(scale)
}

/// A slice, for a key.
pub(super) fn slice_sample(upturned: bool) -> Figure {
    let mut figure = Figure::new(24.0, 24.0);
    let (class, pointer, path) = if upturned {
        ("upturned", "point-in", "M7 7H17L12 18Z")
    } else {
        ("upright", "point-out", "M7 17H17L12 7Z")
    };
    write!(
        figure,
        r#"<rect class="{class}" width="24" height="24" rx="4"/><path class="{pointer}" d="{path}"/>"#
    );
    figure
}
