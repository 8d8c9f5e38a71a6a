//! The state of a flip puzzle: a wheel of slices, a grid of lights, or a bitmap.

use std::f64::consts::TAU;

use trefoil_draw::svg::{Figure, MOST_NAMED, N, Network, Point};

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
    match shape.layout() {
        Some(layout) => layout.cols,
        None => match shape.cells() {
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
    columns(shape).max(shape.layout().map_or(shape.cells().div_ceil(columns(shape)), |layout| layout.rows))
}

/// Draws the states of a shape. A graph is laid out once for them all.
pub(super) struct Painter<'a> {
    shape: &'a Shape,
    network: Option<Network<'a>>,
}

impl<'a> Painter<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let network = match shape {
            Shape::Graph(graph) if is_network(shape) => Some(Network::spread(graph)),
            _ => None,
        };
        Self { shape, network }
    }

    /// A state, with a dot on each of `dotted` or, on a round wheel, an arc beside `run`.
    pub fn state(&self, state: &[bool], dotted: &[u32], run: Option<u32>) -> Figure {
        match (Wheel::of(self.shape), self.shape) {
            (Some(wheel), &Shape::Wheel { span, .. }) => {
                let mut figure = round(&wheel, state);
                if let Some(first) = run {
                    write!(figure, r#"<path class="run" d="{}"/>"#, wheel.run(first as usize, span));
                }
                let marks = dotted.iter().map(|&slice| wheel.point(slice.into(), 2.0));
                figure.lines("first", marks.map(|point| (point, point)));
                figure
            }
            (_, shape) if let Some(network) = &self.network => vertices(shape, network, state, dotted),
            (_, shape) if !is_bitmap(shape) => tiles_at(&corners(shape), state, dotted),
            (_, shape) => pixels(shape, state, "pixels"),
        }
    }
}

/// Whether a shape is a graph that is drawn as one. A larger one is unrolled into rows.
pub(super) fn is_network(shape: &Shape) -> bool {
    matches!(shape, Shape::Graph(graph) if graph.vertex_count() <= MOST_NAMED)
}

/// The top left corner of each cell's tile.
pub(super) fn corners(shape: &Shape) -> Vec<Point> {
    let (cols, slant) = (columns(shape), if shape.is_hex() { 0.5 } else { 0.0 });
    let place = |cell| shape.layout().map_or([cell / cols, cell % cols], |layout| layout.place(cell));
    (0..shape.cells())
        .map(place)
        .map(|[row, col]| ((col as f64 + slant * row as f64) * PITCH, row as f64 * PITCH))
        .collect()
}

fn vertices(shape: &Shape, network: &Network, state: &[bool], dotted: &[u32]) -> Figure {
    let mut figure = network.blank();
    if let Shape::Graph(graph) = shape {
        network.edges(&mut figure, "bond", graph.edges());
        network.arrowheads(&mut figure, "bond", graph.links().filter(|_| graph.digraph().is_some()));
    }
    // Names are legible on these, in the dark too.
    for (lit, class) in [(false, "link"), (true, "crowded")] {
        network.vertices(
            &mut figure,
            class,
            true,
            (0..state.len() as u32).filter(|&at| state[at as usize] == lit),
        );
    }
    network.names(&mut figure);
    figure.group("press", |figure| {
        for (&(x, y), pill) in
            dotted.iter().map(|&at| (&network.points[at as usize], &network.pills[at as usize]))
        {
            write!(figure, r#"<circle cx="{}" cy="{}" r="6"/>"#, N(x + pill.1 / 2.0 - 2.0), N(y - 10.0));
        }
    });
    figure
}

/// A state with a pixel for each cell.
pub(super) fn pixels(shape: &Shape, state: &[bool], class: &str) -> Figure {
    bitmap(
        columns(shape),
        &shape.layout().map_or_else(|| state.to_vec(), |layout| layout.spread(state)),
        class,
    )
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

/// A tile, for a key.
pub(super) fn tile_sample(is_lit: bool, has_dot: bool) -> Figure {
    tiles_at(&[(0.0, 0.0)], &[is_lit], if has_dot { &[0] } else { &[] })
}

/// The width and height that tiles with these corners take.
pub(super) fn extent(corners: &[Point]) -> Point {
    corners.iter().fold((0.0, 0.0), |(width, height), &(x, y)| {
        (f64::max(width, x + PITCH), f64::max(height, y + PITCH))
    })
}

fn tiles_at(corners: &[Point], state: &[bool], dotted: &[u32]) -> Figure {
    let ((width, height), corner) = (extent(corners), |cell: usize| corners[cell]);
    let mut figure = Figure::new(width, height);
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
