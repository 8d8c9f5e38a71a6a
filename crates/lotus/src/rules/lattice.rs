//! The lattices that pegs stand on.

/// One of a piece's positions, or one of the edges at a peg, by its number. A flower's positions are the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Dir(u8);

impl Dir {
    /// On the honeycomb: to the column before.
    pub const LEFT: Self = Self(0);
    /// To the column after.
    pub const RIGHT: Self = Self(1);
    /// To the row above for type A, below for type B.
    pub const VERTICAL: Self = Self(2);
    /// The honeycomb's three.
    pub const ALL: [Self; 3] = [Self::LEFT, Self::RIGHT, Self::VERTICAL];
    /// The most that a piece or a peg has.
    pub const MOST: usize = 6;

    /// The one with this number.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// The first so many.
    #[inline]
    pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count as u8).map(Self)
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its bit in a set.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.0
    }

    /// On the honeycomb, the same edge as its other end numbers it.
    #[inline]
    pub fn back(self) -> Self {
        Lattice::Honeycomb.back(self)
    }
}

/// The two kinds of corner of a honeycomb. Every peg of another lattice is of type A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegKind {
    /// Its edges leave at 0, 120 and 240 degrees.
    A,
    /// Its edges leave at 60, 180 and 300 degrees.
    B,
}

/// An edge: its angle, counter-clockwise from straight up, and the rows down and columns to the right that it leads.
pub(super) type Edge = (u16, [isize; 2]);

/// Where pegs can stand in a grid, and which are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// Three neighbours: left, right, and above or below by turns.
    Honeycomb,
    /// Four: left, right, above and below.
    Square,
    /// The square lattice turned by 45 degrees. Pegs stand on one colour of a chessboard, and meet corner to corner.
    Diamond,
    /// Six: as on the diamond lattice, and two columns to either side.
    Triangular,
}

impl Lattice {
    /// Every lattice.
    pub const ALL: [Self; 4] = [Self::Honeycomb, Self::Square, Self::Diamond, Self::Triangular];

    /// The name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Honeycomb => "honeycomb",
            Self::Square => "square",
            Self::Diamond => "diamond",
            Self::Triangular => "triangular",
        }
    }

    /// Whether only every other place of a row can have a peg.
    pub fn is_staggered(self) -> bool {
        matches!(self, Self::Diamond | Self::Triangular)
    }

    /// The edges at a peg. Opposite ones follow each other.
    pub(super) fn edges(self, kind: PegKind) -> &'static [Edge] {
        match (self, kind) {
            (Self::Honeycomb, PegKind::A) => &[(120, [0, -1]), (240, [0, 1]), (0, [-1, 0])],
            (Self::Honeycomb, PegKind::B) => &[(60, [0, -1]), (300, [0, 1]), (180, [1, 0])],
            (Self::Square, _) => &[(90, [0, -1]), (270, [0, 1]), (0, [-1, 0]), (180, [1, 0])],
            (Self::Diamond, _) => &[(45, [-1, -1]), (225, [1, 1]), (315, [-1, 1]), (135, [1, -1])],
            (Self::Triangular, _) => {
                &[(90, [0, -2]), (270, [0, 2]), (30, [-1, -1]), (210, [1, 1]), (330, [-1, 1]), (150, [1, -1])]
            }
        }
    }

    /// The edge that leaves a peg at an angle.
    pub fn edge_at(self, kind: PegKind, degrees: u16) -> Option<Dir> {
        self.edges(kind).iter().position(|edge| edge.0 == degrees).map(Dir::new)
    }

    /// The angle at which an edge leaves a peg.
    pub fn degrees(self, kind: PegKind, edge: Dir) -> u16 {
        self.edges(kind)[edge.index()].0
    }

    /// The number of edges at a peg.
    pub fn degree(self) -> usize {
        self.edges(PegKind::A).len()
    }

    /// The same edge as its other end numbers it.
    #[inline]
    pub fn back(self, edge: Dir) -> Dir {
        Dir(edge.0 ^ u8::from(self != Self::Honeycomb || edge != Dir::VERTICAL))
    }

    /// The width and the height, in edges, of the units of [`Board::lattice_point`](super::Board::lattice_point).
    pub fn units(self) -> [f64; 2] {
        match self {
            Self::Honeycomb => [0.75f64.sqrt(), 0.5],
            Self::Square => [1.0; 2],
            Self::Diamond => [0.5f64.sqrt(); 2],
            Self::Triangular => [0.5, 0.75f64.sqrt()],
        }
    }

    /// The least turn that maps the lattice onto itself, in degrees.
    pub fn step(self) -> u16 {
        if matches!(self, Self::Honeycomb | Self::Triangular) { 60 } else { 90 }
    }

    /// The way from one peg to another, turned counter-clockwise by a [`step`](Self::step).
    pub(super) fn turned(self, (x, y): (i64, i64)) -> (i64, i64) {
        // Between pegs, x and y have the same parity, so the halves are exact.
        match self {
            Self::Honeycomb => ((x - y) / 2, (3 * x + y) / 2),
            Self::Triangular => ((x - 3 * y) / 2, (x + y) / 2),
            Self::Square | Self::Diamond => (-y, x),
        }
    }

    /// The peg of a disc that lies so many columns right of its centre and rows above it. A disc of the honeycomb has
    /// the pegs within `radius` edge lengths, and any other those within so many steps.
    pub(super) fn in_disc(self, radius: i64, x: i64, y: i64) -> Option<PegKind> {
        let odd = (x + y).rem_euclid(2);
        let is_inside = match self {
            Self::Honeycomb => 3 * x * x + (3 * y - odd).pow(2) <= 4 * radius * radius,
            Self::Square => x.abs() + y.abs() <= radius,
            Self::Diamond => odd == 0 && x.abs().max(y.abs()) <= radius,
            Self::Triangular => odd == 0 && y.abs() <= radius && x.abs() + y.abs() <= 2 * radius,
        };
        is_inside.then_some(if self == Self::Honeycomb && odd == 1 { PegKind::B } else { PegKind::A })
    }
}
