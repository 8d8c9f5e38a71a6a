//! A board and its pieces, in hundredths of an edge.
//!
//! A flower is a round head with one long petal, whose tip lies over the head that it blocks. So all heads are drawn
//! first, and all tips above them. Ginkgo's piece is a fish scale, and any other a head with a petal for each place that
//! it blocks.

use trefoil_draw::svg::{Figure, Point};
use trefoil_draw::{DrawError, limit};

use super::marks::Marks;
use crate::rules::{Board, Design, Dir, Lattice, PegKind, Turn, label};

/// Larger boards are drawn with a line for each flower.
const MOST_FLOWERS: usize = 3_000;
/// Larger boards leave out each flower's number of dependents.
const MOST_TALLIED: usize = 300;
/// Larger boards leave out the labels, which would be too small to read.
const MOST_LABELLED: usize = 700;
const MARGIN: f64 = 88.0;

/// A board, placed on the plane.
pub(crate) struct Plane<'a> {
    pub board: &'a Board,
    pub points: Vec<Point>,
    pub size: Point,
    /// The shapes that turn with a piece, each with its angle from the tip, clockwise.
    pub shapes: Vec<(&'static str, i32)>,
}

impl<'a> Plane<'a> {
    pub fn require_drawable(board: &Board) -> Result<(), DrawError> {
        limit("a picture of a board", "pegs", board.len(), 200_000)
    }

    pub fn new(board: &'a Board) -> Result<Self, DrawError> {
        Self::require_drawable(board)?;
        let lattice: Vec<_> = (0..board.len()).map(|peg| board.lattice_point(peg)).collect();
        let left = lattice.iter().map(|point| point.0).min().unwrap_or(0);
        let top = lattice.iter().map(|point| point.1).max().unwrap_or(0);
        let [width, height] = board.lattice().units().map(|unit| (1000.0 * unit).round() / 10.0);
        let place = |&(x, y): &(i64, i64)| {
            (MARGIN + ((x - left) as f64 * width).round(), MARGIN + ((top - y) as f64 * height).round())
        };
        let points: Vec<Point> = lattice.iter().map(place).collect();
        let size = points.iter().fold((0.0, 0.0), |size: Point, point| {
            (size.0.max(point.0 + MARGIN), size.1.max(point.1 + MARGIN))
        });
        Ok(Self { board, points, size, shapes: shapes(board.design()) })
    }

    /// Whether a piece has a round head below its shapes.
    pub fn has_heads(&self) -> bool {
        *self.board.design() != Design::GINKGO
    }

    /// Where a peg's label stands: between two edges, or on a scale.
    pub fn label_point(&self, peg: usize) -> Point {
        let (right, down) = match (self.board.lattice(), self.board.kind(peg)) {
            _ if !self.has_heads() => (0.0, 11.0),
            (Lattice::Honeycomb, PegKind::B) => (0.0, -41.0),
            (Lattice::Honeycomb | Lattice::Diamond, _) => (0.0, 64.0),
            (Lattice::Square, _) => (44.0, 56.0),
            (Lattice::Triangular, _) => (0.0, -42.0),
        };
        (self.points[peg].0 + right, self.points[peg].1 + down)
    }

    /// Writes the pegs' labels, and draws a square round each locked piece.
    pub fn annotate(&self, figure: &mut Figure, locked: &[usize]) {
        figure.group("lock", |figure| {
            for (x, y) in locked.iter().map(|&peg| self.points[peg]) {
                write!(figure, r#"<rect x="{}" y="{}" width="68" height="68"/>"#, x - 34.0, y - 34.0);
            }
        });
        figure.group("peg", |figure| {
            for peg in self.pegs().filter(|_| self.board.len() <= MOST_LABELLED) {
                let (x, y) = self.label_point(peg);
                write!(figure, r#"<text x="{x}" y="{y}">{}</text>"#, label(peg));
            }
        });
    }

    /// A pattern, with an empty ring where any position will do.
    pub fn pattern(&self, pattern: &[Option<Dir>]) -> Figure {
        let (mut figure, open) = (self.lattice(), || self.pegs().filter(|&peg| pattern[peg].is_none()));
        figure.group("any", |figure| open().for_each(|peg| self.shape(figure, "head", peg)));
        let layout = Vec::from_iter(pattern.iter().map(|dir| dir.unwrap_or(Dir::new(0))));
        self.pieces(&mut figure, &layout, |peg| pattern[peg].map(|_| "blocked"));
        figure
    }

    /// One piece of a class, for a key.
    pub fn sample(&self, class: &str) -> Figure {
        let (mut figure, middle) = match self.board.is_lotus() {
            true => (Figure::new(120.0, 70.0), 35),
            false => (Figure::new(150.0, 150.0), 75),
        };
        figure.group(class, |figure| {
            write!(figure, r#"<g transform="translate({middle} {middle})rotate(90)">"#);
            let head = (self.has_heads() || class == "any").then_some(("head", 0));
            for (shape, angle) in head.iter().chain(self.shapes.iter().filter(|_| class != "any")) {
                write!(figure, r##"<use href="#{shape}" transform="rotate({angle})"/>"##);
            }
            if class == "free" && self.has_heads() {
                write!(figure, r##"<use class="blossom" href="#blossom"/>"##);
            }
            figure.body += "</g>";
        });
        figure
    }

    /// The edges of the board alone.
    pub fn lattice(&self) -> Figure {
        let mut figure = Figure::new(self.size.0, self.size.1);
        let edges = self.pegs().flat_map(|peg| {
            let later = self.board.neighbours(peg).filter(move |&(_, other)| other > peg);
            later.map(move |(_, other)| (self.points[peg], self.points[other]))
        });
        figure.lines("lattice", edges);
        figure
    }

    /// The board with a dot on each peg.
    pub fn bare(&self) -> Figure {
        let mut figure = self.lattice();
        figure.lines("forest", self.points.iter().map(|&point| (point, point)));
        figure
    }

    /// A layout, valid or not, with its largest tree or its loops shaded.
    pub fn layout(&self, layout: &[Dir], tallied: bool) -> Figure {
        let marks = Marks::new(self.board, layout);
        if self.board.len() > MOST_FLOWERS {
            return self.sketch(layout, &marks);
        }
        let mut figure = Figure::new(self.size.0, self.size.1);
        for (class, among) in [("shade", &marks.in_largest_tree), ("fault", &marks.looped)] {
            let blocking = self.pegs().filter(|&peg| among[peg] && self.has_heads());
            let pairs =
                blocking.flat_map(|peg| self.board.targets(peg, layout[peg]).map(move |to| (peg, to)));
            figure.lines(
                class,
                pairs.filter(|&(_, to)| among[to]).map(|(a, b)| (self.points[a], self.points[b])),
            );
        }
        figure.body += &self.lattice().body;
        self.pieces(&mut figure, layout, |peg| match (marks.looped[peg], marks.independent[peg]) {
            (true, _) => Some("looped"),
            (_, true) => Some("free"),
            _ => Some("blocked"),
        });
        if let Some(measures) = marks.measures.filter(|_| tallied && self.board.len() <= MOST_TALLIED) {
            figure.group("tally", |figure| {
                for (peg, &count) in measures.each.iter().enumerate().filter(|&(_, &count)| count > 0) {
                    // On a scale, the label has the middle.
                    let back = if self.has_heads() { 0.0 } else { 42.0 };
                    let (sin, cos) = f64::from(self.angle(peg, layout[peg])).to_radians().sin_cos();
                    let (x, y) = (
                        (self.points[peg].0 - back * sin).round(),
                        (self.points[peg].1 + back * cos).round(),
                    );
                    let narrow = if count > 99 { r#" font-size="19""# } else { "" };
                    write!(figure, r#"<text x="{x}" y="{}"{narrow}>{count}</text>"#, y + 9.0);
                }
            });
        }
        figure
    }

    /// A layout just after a move, which `undo` would take back.
    pub fn frame(&self, layout: &[Dir], undo: Option<Turn>) -> Figure {
        let mut figure = self.lattice();
        figure.group("ghost", |figure| undo.into_iter().for_each(|turn| self.tip(figure, turn.peg, turn.to)));
        self.pieces(&mut figure, layout, |peg| match self.board.blockers(layout, peg).next() {
            _ if undo.is_some_and(|turn| turn.peg == peg) => Some("turned"),
            None => Some("free"),
            Some(_) => Some("blocked"),
        });
        figure
    }

    /// The pieces of one loop, in blocking order, on the otherwise empty board.
    pub fn ring(&self, pegs: &[usize]) -> Figure {
        let (mut figure, mut pointing) =
            (Figure::new(self.size.0, self.size.1), vec![None; self.board.len()]);
        let pairs = || pegs.iter().copied().zip(pegs.iter().copied().cycle().skip(1));
        figure.lines("fault", pairs().map(|(a, b)| (self.points[a], self.points[b])));
        figure.body += &self.bare().body;
        for (peg, next) in pairs() {
            pointing[peg] =
                self.board.positions().find(|&dir| self.board.targets(peg, dir).any(|own| own == next));
        }
        let layout: Vec<Dir> = pointing.iter().map(|dir| dir.unwrap_or(Dir::LEFT)).collect();
        self.pieces(&mut figure, &layout, |peg| pointing[peg].map(|_| "looped"));
        figure
    }

    /// Draws each piece that `class` gives one for.
    fn pieces(&self, figure: &mut Figure, layout: &[Dir], class: impl Fn(usize) -> Option<&'static str>) {
        const CLASSES: [&str; 4] = ["blocked", "free", "looped", "turned"];
        let classes: Vec<_> = self.pegs().map(class).collect();
        let of = |class| {
            self.pegs().zip(&classes).filter(move |&(_, &its)| its == Some(class)).map(|(peg, _)| peg)
        };
        for class in CLASSES.into_iter().filter(|_| self.has_heads()) {
            figure.group(class, |figure| of(class).for_each(|peg| self.shape(figure, "head", peg)));
        }
        for class in CLASSES {
            figure.group(class, |figure| of(class).for_each(|peg| self.tip(figure, peg, layout[peg])));
        }
        let blossoms = of("free").filter(|_| self.has_heads());
        figure.group("blossom", |figure| blossoms.for_each(|peg| self.shape(figure, "blossom", peg)));
    }

    fn shape(&self, figure: &mut Figure, id: &str, peg: usize) {
        let (x, y) = self.points[peg];
        write!(figure, r##"<use href="#{id}" x="{x}" y="{y}"/>"##);
    }

    fn tip(&self, figure: &mut Figure, peg: usize, dir: Dir) {
        let ((x, y), angle) = (self.points[peg], self.angle(peg, dir));
        for (shape, further) in &self.shapes {
            write!(
                figure,
                r##"<use href="#{shape}" transform="translate({x} {y})rotate({})"/>"##,
                angle + further
            );
        }
    }

    /// The clockwise angle that SVG wants.
    pub fn angle(&self, peg: usize, dir: Dir) -> i32 {
        -i32::from(self.board.degrees(peg, dir))
    }

    /// Whether layouts of this board are drawn as lines.
    pub fn is_sketched(&self) -> bool {
        self.board.len() > MOST_FLOWERS
    }

    fn sketch(&self, layout: &[Dir], marks: &Marks) -> Figure {
        let mut figure = Figure::new(self.size.0, self.size.1);
        let pointer = |peg: usize| {
            let ((x, y), (sin, cos)) =
                (self.points[peg], f64::from(self.angle(peg, layout[peg])).to_radians().sin_cos());
            let off_board = ((x + 70.0 * sin).round(), (y - 70.0 * cos).round());
            let target = self.board.targets(peg, layout[peg]).next().filter(|_| self.board.is_lotus());
            ((x, y), target.map_or(off_board, |other| self.points[other]))
        };
        figure.lines("forest", self.pegs().filter(|&peg| !marks.in_largest_tree[peg]).map(pointer));
        figure.lines("trunk", self.pegs().filter(|&peg| marks.in_largest_tree[peg]).map(pointer));
        let buds = self.pegs().filter(|&peg| marks.independent[peg]);
        figure.lines("buds", buds.map(|peg| (self.points[peg], self.points[peg])));
        figure.lines("snarl", self.pegs().filter(|&peg| marks.looped[peg]).map(pointer));
        figure
    }

    fn pegs(&self) -> std::ops::Range<usize> {
        0..self.board.len()
    }
}

fn shapes(design: &Design) -> Vec<(&'static str, i32)> {
    if *design == Design::GINKGO {
        return vec![("scale", 0)];
    }
    let angles = design.blocked_angles();
    // The nose shows a position that a single petal at the tip does not.
    let nose = (angles != [0]).then_some(("nose", 0));
    angles.into_iter().map(|angle| ("tip", -i32::from(angle))).chain(nose).collect()
}

/// The square round a locked piece, for a key.
pub(super) fn lock_sample() -> Figure {
    let mut figure = Figure::new(80.0, 80.0);
    write!(figure, r#"<rect class="lock" x="6" y="6" width="68" height="68"/>"#);
    figure
}

/// A wide line of a class, for a key.
pub(super) fn band(class: &str, length: f64) -> Figure {
    let mut figure = Figure::new(112.0 + length, 112.0);
    figure.lines(class, [((56.0, 56.0), (56.0 + length, 56.0))]);
    figure
}
