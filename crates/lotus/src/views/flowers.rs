//! The honeycomb and its flowers, in hundredths of an edge.
//!
//! A flower is a round head with one long petal, whose tip lies over the head that it blocks. So
//! all heads are drawn first, and all tips above them.

use trefoil_draw::svg::{Figure, Point};
use trefoil_draw::{DrawError, limit};

use super::marks::Marks;
use crate::rules::{Board, Dir, Turn};

/// Larger boards are drawn with a line for each flower.
const MOST_FLOWERS: usize = 3_000;
/// Larger boards leave out each flower's number of dependents.
const MOST_TALLIED: usize = 300;
const MARGIN: f64 = 88.0;

/// A board, placed on the plane.
pub(crate) struct Honeycomb<'a> {
    pub board: &'a Board,
    pub points: Vec<Point>,
    pub size: Point,
}

impl<'a> Honeycomb<'a> {
    pub fn require_drawable(board: &Board) -> Result<(), DrawError> {
        limit("a picture of a board", "pegs", board.len(), 200_000)
    }

    pub fn new(board: &'a Board) -> Result<Self, DrawError> {
        Self::require_drawable(board)?;
        let lattice: Vec<_> = (0..board.len()).map(|peg| board.lattice_point(peg)).collect();
        let left = lattice.iter().map(|point| point.0).min().unwrap_or(0);
        let top = lattice.iter().map(|point| point.1).max().unwrap_or(0);
        let place = |&(x, y): &(i64, i64)| {
            (MARGIN + ((x - left) as f64 * 86.6).round(), MARGIN + (top - y) as f64 * 50.0)
        };
        let points: Vec<Point> = lattice.iter().map(place).collect();
        let size = points.iter().fold((0.0, 0.0), |size: Point, point| {
            (size.0.max(point.0 + MARGIN), size.1.max(point.1 + MARGIN))
        });
        Ok(Self { board, points, size })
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
            let pointing = self.pegs().filter(|&peg| among[peg]);
            let pairs = pointing.filter_map(|peg| Some((peg, self.board.neighbour(peg, layout[peg])?)));
            figure.lines(
                class,
                pairs.filter(|&(_, to)| among[to]).map(|(a, b)| (self.points[a], self.points[b])),
            );
        }
        figure.body += &self.lattice().body;
        self.flowers(&mut figure, layout, |peg| match (marks.looped[peg], marks.independent[peg]) {
            (true, _) => Some("looped"),
            (_, true) => Some("free"),
            _ => Some("blocked"),
        });
        if let Some(measures) = marks.measures.filter(|_| tallied && self.board.len() <= MOST_TALLIED) {
            figure.group("tally", |figure| {
                for (&(x, y), &count) in
                    self.points.iter().zip(&measures.each).filter(|&(_, &count)| count > 0)
                {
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
        self.flowers(&mut figure, layout, |peg| match self.board.blockers(layout, peg).next() {
            _ if undo.is_some_and(|turn| turn.peg == peg) => Some("turned"),
            None => Some("free"),
            Some(_) => Some("blocked"),
        });
        figure
    }

    /// The flowers of one loop, in pointing order, on the otherwise empty board.
    pub fn ring(&self, pegs: &[usize]) -> Figure {
        let (mut figure, mut pointing) =
            (Figure::new(self.size.0, self.size.1), vec![None; self.board.len()]);
        let pairs = || pegs.iter().copied().zip(pegs.iter().copied().cycle().skip(1));
        figure.lines("fault", pairs().map(|(a, b)| (self.points[a], self.points[b])));
        figure.body += &self.bare().body;
        for (peg, next) in pairs() {
            pointing[peg] = self.board.neighbours(peg).find(|&(_, other)| other == next).map(|(dir, _)| dir);
        }
        let layout: Vec<Dir> = pointing.iter().map(|dir| dir.unwrap_or(Dir::Left)).collect();
        self.flowers(&mut figure, &layout, |peg| pointing[peg].map(|_| "looped"));
        figure
    }

    /// Draws each flower that `class` gives one for.
    fn flowers(&self, figure: &mut Figure, layout: &[Dir], class: impl Fn(usize) -> Option<&'static str>) {
        const CLASSES: [&str; 4] = ["blocked", "free", "looped", "turned"];
        let classes: Vec<_> = self.pegs().map(class).collect();
        let of = |class| {
            self.pegs().zip(&classes).filter(move |&(_, &its)| its == Some(class)).map(|(peg, _)| peg)
        };
        for class in CLASSES {
            figure.group(class, |figure| of(class).for_each(|peg| self.shape(figure, "head", peg)));
        }
        for class in CLASSES {
            figure.group(class, |figure| of(class).for_each(|peg| self.tip(figure, peg, layout[peg])));
        }
        figure.group("blossom", |figure| of("free").for_each(|peg| self.shape(figure, "blossom", peg)));
    }

    fn shape(&self, figure: &mut Figure, id: &str, peg: usize) {
        let (x, y) = self.points[peg];
        write!(figure, r##"<use href="#{id}" x="{x}" y="{y}"/>"##);
    }

    fn tip(&self, figure: &mut Figure, peg: usize, dir: Dir) {
        let ((x, y), angle) = (self.points[peg], self.angle(peg, dir));
        write!(figure, r##"<use href="#tip" transform="translate({x} {y})rotate({angle})"/>"##);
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
            ((x, y), self.board.neighbour(peg, layout[peg]).map_or(off_board, |other| self.points[other]))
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

/// One flower of a class, for a key.
pub(super) fn sample(class: &str) -> Figure {
    let mut figure = Figure::new(120.0, 70.0);
    figure.group(class, |figure| {
        write!(
            figure,
            r##"<use href="#head" x="35" y="35"/><use href="#tip" transform="translate(35 35)rotate(90)"/>"##
        );
    });
    if class == "free" {
        write!(figure, r##"<use class="blossom" href="#blossom" x="35" y="35"/>"##);
    }
    figure
}

/// A wide line of a class, for a key.
pub(super) fn band(class: &str, length: f64) -> Figure {
    let mut figure = Figure::new(112.0 + length, 112.0);
    figure.lines(class, [((56.0, 56.0), (56.0 + length, 56.0))]);
    figure
}
