//! A graph on the page: its vertices as named pills or as dots.

use trefoil_graph_io::Graph;
use unicode_width::UnicodeWidthStr;

use super::document::PAGE_WIDTH;
use super::figure::{Figure, N, Point, shortened};
use super::placement;
use super::routing::{GAP, Obstacles};
use crate::markup::Escaped;

/// Larger graphs are drawn without names.
pub const MOST_NAMED: usize = 200;
/// The same, for a graph round a circle.
pub const MOST_NAMED_ON_RING: usize = 60;
/// The most vertices whose names can be legible all at once on a phone.
const MOST_ON_PHONE: usize = 50;
const LONGEST_NAME: usize = 20;
const PILL_HEIGHT: f64 = 24.0;
/// The length of an arrowhead.
const BARB: f64 = 10.0;

/// A name as a pill shows it, and the pill's width.
fn pill(name: &str) -> (String, f64) {
    let text = shortened(name, LONGEST_NAME);
    let wide = text.chars().filter(|letter| letter.is_uppercase() || "mw#@%&".contains(*letter)).count();
    let width = (text.width() as f64 * 6.8 + wide as f64 * 2.4 + 11.0).round();
    (text, if width < 26.0 { PILL_HEIGHT } else { width })
}

/// The vertices of a graph, placed.
pub struct Network<'a> {
    graph: &'a Graph,
    /// By vertex: its centre.
    pub points: Vec<Point>,
    /// Empty when names are not shown.
    pub pills: Vec<(String, f64)>,
    /// The width and height.
    pub size: Point,
    /// What edges go round: the pills.
    obstacles: Obstacles,
}

impl<'a> Network<'a> {
    /// Placed so that its shape shows. A graph of more than [`MOST_SPREAD`](placement::MOST_SPREAD) vertices must be a tree.
    pub fn spread(graph: &'a Graph) -> Self {
        Self::spread_with(graph, pills(graph, MOST_NAMED), false)
    }

    /// Like [`spread`](Self::spread), with every name shown, and small enough for a phone if the graph is.
    pub fn named(graph: &'a Graph) -> Self {
        Self::spread_with(graph, pills(graph, usize::MAX), graph.vertex_count() <= MOST_ON_PHONE)
    }

    fn spread_with(graph: &'a Graph, pills: Vec<(String, f64)>, is_compact: bool) -> Self {
        let small = graph.vertex_count() <= placement::MOST_SPREAD;
        let mut points = if small { placement::spread(graph) } else { placement::radial(graph) };
        if pills.is_empty() {
            return Self::filling(graph, points);
        }
        let widths: Vec<f64> = pills.iter().map(|pill| pill.1 + GAP).collect();
        let mean = pills.iter().map(|pill| pill.1 + 14.0).sum::<f64>() / pills.len() as f64;
        // Dense graphs have short distances, so they need longer edges to leave the same room.
        let (left, top, right, bottom) = bounds(&points, |_| (0.5, 0.5));
        let roomy = (5.0 * mean * 38.0 * widths.len() as f64 / ((right - left) * (bottom - top))).sqrt();
        let edge = if graph.edge_count() < graph.vertex_count() { 0.7 * roomy } else { 1.3 * roomy };
        let (across, down) = match is_compact && graph.edge_count() >= graph.vertex_count() {
            true => {
                let squaring = ((right - left) / (bottom - top)).sqrt().min(1.4);
                (roomy / squaring, roomy * squaring)
            }
            false => (edge, edge),
        };
        stretch(&mut points, across.max(28.0 + 0.7 * mean), down.max(54.0));
        placement::separate(&mut points, &widths, PILL_HEIGHT + GAP);
        let mut obstacles = obstacles(&points, &pills);
        obstacles.step_aside(graph);
        Self::new(graph, obstacles.centres, pills)
    }

    /// Placed in rows of this width, in this order.
    pub fn winding(graph: &'a Graph, order: &[u32], width: f64) -> Self {
        let pills = pills(graph, MOST_NAMED);
        let pitch = match pills.iter().map(|pill| pill.1).reduce(f64::max) {
            Some(widest) => (widest + 28.0, 50.0),
            None => [(PAGE_WIDTH * 600.0 / order.len() as f64).sqrt().floor().clamp(3.0, 18.0); 2].into(),
        };
        let mut points = placement::winding(order, ((width / pitch.0) as usize).max(1));
        stretch(&mut points, pitch.0, pitch.1);
        Self::new(graph, points, pills)
    }

    /// Placed round a circle, in this order.
    pub fn ring(graph: &'a Graph, order: &[u32]) -> Self {
        let (pills, mut points) = (pills(graph, MOST_NAMED_ON_RING), placement::ring(order));
        let Some(widest) = pills.iter().map(|pill| pill.1).reduce(f64::max) else {
            return Self::filling(graph, points);
        };
        let pitch = (52.0 - 0.3 * order.len() as f64).max(0.6 * widest + 20.0);
        stretch(&mut points, pitch, pitch);
        let widths: Vec<f64> = pills.iter().map(|pill| pill.1 + 20.0).collect();
        placement::separate(&mut points, &widths, PILL_HEIGHT + 4.0);
        Self::new(graph, points, pills)
    }

    /// Without names, and stretched to fill the page.
    fn filling(graph: &'a Graph, mut points: Vec<Point>) -> Self {
        let (left, top, right, bottom) = bounds(&points, |_| (0.5, 0.5));
        let scale = (PAGE_WIDTH - 12.0) / (right - left).max(bottom - top);
        stretch(&mut points, scale, scale);
        Self::new(graph, points, Vec::new())
    }

    fn new(graph: &'a Graph, mut points: Vec<Point>, pills: Vec<(String, f64)>) -> Self {
        // An edge may have to pass outside the outermost pill.
        let half = |vertex: usize| {
            pills.get(vertex).map_or((5.0, 5.0), |pill| ((pill.1 + GAP) / 2.0, (PILL_HEIGHT + GAP) / 2.0))
        };
        let (left, top, right, bottom) = bounds(&points, half);
        points.iter_mut().for_each(|point| *point = (point.0 - left, point.1 - top));
        Self {
            graph,
            obstacles: obstacles(&points, &pills),
            points,
            pills,
            size: (right - left, bottom - top),
        }
    }

    /// Whether there are too many vertices to draw more than thin lines between them.
    pub fn is_fine(&self) -> bool {
        self.points.len() > placement::MOST_SPREAD
    }

    /// An empty figure of its size.
    pub fn blank(&self) -> Figure {
        Figure::new(self.size.0, self.size.1)
    }

    /// The straight lines that make up an edge: one, unless a pill is in the way.
    fn lines(&self, edge: [u32; 2]) -> impl DoubleEndedIterator<Item = (Point, Point)> + use<> {
        let straight = || edge.map(|end| self.points[end as usize]).to_vec();
        let route = if self.pills.is_empty() { straight() } else { self.obstacles.route(edge) };
        (1..route.len()).map(move |at| (route[at - 1], route[at]))
    }

    /// Draws edges.
    pub fn edges(&self, figure: &mut Figure, class: &str, edges: impl IntoIterator<Item = [u32; 2]>) {
        figure.lines(class, edges.into_iter().flat_map(|edge| self.lines(edge)));
    }

    /// Draws the head of each arc where it meets its vertex, if the vertices have names.
    pub fn arrowheads(&self, figure: &mut Figure, class: &str, arcs: impl IntoIterator<Item = [u32; 2]>) {
        let barbs = |[tail, head]: [u32; 2]| {
            let ((from_x, from_y), (x, y)) = self.lines([tail, head]).next_back()?;
            let length = (x - from_x).hypot(y - from_y).max(1.0);
            let (dx, dy) = ((x - from_x) / length, (y - from_y) / length);
            let clear = (self.pills.get(head as usize)?.1 / dx.abs()).min(PILL_HEIGHT / dy.abs()) / 2.0 + 2.0;
            let tip = (x - clear.min(length) * dx, y - clear.min(length) * dy);
            Some(
                [-0.5, 0.5]
                    .map(|side| (tip, (tip.0 - BARB * (dx + side * dy), tip.1 - BARB * (dy - side * dx)))),
            )
        };
        let barbs: Vec<_> = arcs.into_iter().filter_map(barbs).flatten().collect();
        if !barbs.is_empty() {
            figure.lines(class, barbs);
        }
    }

    /// Draws vertices; `square` ones stand out by their corners.
    pub fn vertices(
        &self,
        figure: &mut Figure,
        class: &str,
        square: bool,
        vertices: impl IntoIterator<Item = u32>,
    ) {
        figure.group(class, |figure| {
            for vertex in vertices {
                let (x, y) = self.points[vertex as usize];
                let pill = self.pills.get(vertex as usize);
                let (width, height) = pill.map_or((5.0, 5.0), |pill| (pill.1, PILL_HEIGHT));
                let (left, top, round) =
                    (N(x - width / 2.0), N(y - height / 2.0), height / if square { 8.0 } else { 2.0 });
                write!(
                    figure,
                    r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{}"/>"#,
                    N(round)
                );
            }
        });
    }

    /// Writes the names on their pills. One that had to be cut shows whole as a tooltip.
    pub fn names(&self, figure: &mut Figure) {
        figure.group("name", |figure| {
            for (vertex, ((text, _), &(x, y))) in (0..).zip(self.pills.iter().zip(&self.points)) {
                let whole = shortened(&self.graph.name(vertex), 200);
                let tooltip = if whole == *text {
                    String::new()
                } else {
                    format!("<title>{}</title>", Escaped(&whole))
                };
                write!(figure, r#"<text x="{}" y="{}">{}{tooltip}</text>"#, N(x), N(y + 4.2), Escaped(text));
            }
        });
    }
}

fn pills(graph: &Graph, most: usize) -> Vec<(String, f64)> {
    graph
        .vertices()
        .take_while(|_| graph.vertex_count() <= most)
        .map(|vertex| pill(&graph.name(vertex)))
        .collect()
}

fn obstacles(points: &[Point], pills: &[(String, f64)]) -> Obstacles {
    let (centres, halves) =
        points.iter().zip(pills).map(|(&point, pill)| (point, (pill.1 / 2.0, PILL_HEIGHT / 2.0))).unzip();
    Obstacles { centres, halves }
}

fn stretch(points: &mut [Point], across: f64, down: f64) {
    points.iter_mut().for_each(|point| *point = (point.0 * across, point.1 * down));
}

/// The left, top, right and bottom of boxes round the points, given half of each one's size.
fn bounds(points: &[Point], half: impl Fn(usize) -> Point) -> (f64, f64, f64, f64) {
    let empty = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
    points.iter().enumerate().fold(empty, |(left, top, right, bottom), (index, &(x, y))| {
        let (dx, dy) = half(index);
        (left.min(x - dx), top.min(y - dy), right.max(x + dx), bottom.max(y + dy))
    })
}

/// A vertex of a class, for a key.
pub fn pill_sample(class: &str, round: u8) -> Figure {
    let mut figure = Figure::new(24.0, 24.0);
    write!(figure, r#"<rect class="{class}" x="3" y="3" width="18" height="18" rx="{round}"/>"#);
    figure
}
