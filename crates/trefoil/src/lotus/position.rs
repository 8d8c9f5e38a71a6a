//! A layout on its board: how to build one, ask of it, and play it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use trefoil_formats::choose;
use trefoil_lotus::files::{named_layouts, parse_require, read_board};
use trefoil_lotus::generate::rectangle;
use trefoil_lotus::rules::{self, Board, Dir, Require, WantedSymmetry, agrees, whole};

use super::terms::{self, Goal, Layout, Measures, Piece, Symmetry, Turn};
use crate::erased::erase;
use crate::error::Error;
use crate::instance::Instance;
use crate::read::dialects;
use crate::task::Task;

/// A valid layout of rotating pieces, with any goal, locks and side conditions.
///
/// A new board has its usual start: `diagonal` for Lotus, and `north` for Ginkgo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lotus {
    /// It holds the pieces that are locked, and those that they block.
    pub(crate) board: Arc<Board>,
    pub(crate) layout: Vec<Dir>,
    locked: Vec<usize>,
    goal: Option<rules::Goal>,
    pub(crate) require: Require,
}

impl Lotus {
    fn new(board: Board) -> Result<Self, Error> {
        Ok(Self::of_rules(&rules::Lotus::new(board, None, None, Require::default(), rules::Task::Measure)?))
    }

    fn of_rules(lotus: &rules::Lotus) -> Self {
        Self {
            board: Arc::new(lotus.board().clone()),
            layout: lotus.start().into(),
            locked: lotus.locked().into(),
            goal: lotus.goal().cloned(),
            require: lotus.require().clone(),
        }
    }

    /// The radius of the classic boards, which have 25 pegs.
    pub const CLASSIC_RADIUS: u32 = Board::CLASSIC_RADIUS;

    /// The 25 Lotus Flowers.
    pub fn classic() -> Result<Self, Error> {
        Self::disc(Piece::LOTUS, Self::CLASSIC_RADIUS)
    }

    /// The pegs within a radius of at most 500.
    pub fn disc(piece: Piece, radius: u32) -> Result<Self, Error> {
        Self::new(Board::disc_of(piece.0, radius)?)
    }

    /// A peg in every place of a grid that can have one.
    pub fn rectangle(piece: Piece, rows: usize, cols: usize) -> Result<Self, Error> {
        Self::new(rectangle(piece.0, rows, cols)?)
    }

    /// A layout, on the board that it implies.
    pub fn from_layout(piece: Piece, layout: &Layout) -> Result<Self, Error> {
        let cell =
            |cell: &Option<u16>| cell.map_or_else(|| ". ".into(), |degrees| format!("{} ", degrees % 360));
        let cols = layout.iter().map(Vec::len).max().unwrap_or(0);
        let row =
            |row: &Vec<_>| String::from_iter(row.iter().map(cell)) + &". ".repeat(cols - row.len()) + "\n";
        let board =
            Self::parse_board(piece, String::from_iter(layout.iter().map(row)).as_bytes(), "the layout");
        board.map_err(|error| Error::new(error.kind(), error.reason()))?.with_layout(layout)
    }

    /// The board of an instance's file, or one of this `piece` that is drawn with `o` for a peg and `.` for none.
    /// `name` appears in errors.
    pub fn parse_board(piece: Piece, bytes: &[u8], name: &str) -> Result<Self, Error> {
        Self::new(read_board(bytes, name, &dialects(), piece.0)?)
    }

    /// The start of an instance, if that is one of rotating pieces.
    pub fn of(instance: &Instance) -> Option<Self> {
        instance.inner.downcast().map(Self::of_rules)
    }

    /// The same board in another layout, which must be valid.
    pub fn with_layout(self, layout: &Layout) -> Result<Self, Error> {
        let pattern = terms::pattern(&self.board, layout)?;
        if let Some(peg) = pattern.iter().position(Option::is_none) {
            return Err(Error::input(format!("the layout lacks {}", self.board.describe_piece(peg))));
        }
        Self { layout: pattern.into_iter().flatten().collect(), ..self }.settled()
    }

    /// The names of the board's layouts: `diagonal`, `reverse` and `horizontal` for Lotus, or points of the compass.
    pub fn layout_names(&self) -> Vec<&'static str> {
        named_layouts(&self.board).into_iter().map(|(name, _)| name).collect()
    }

    /// The same board in the layout of one of those names.
    pub fn with_named_layout(self, name: &str) -> Result<Self, Error> {
        let named = named_layouts(&self.board);
        let (_, layout) = choose("layout", name, &Vec::from_iter(&named), |(name, _)| name)?;
        Self { layout: layout.clone(), ..self }.settled()
    }

    /// The same, in which the pieces in these rows and columns never turn. Neither then do those that they block.
    pub fn with_locked(self, places: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let locked = places
            .into_iter()
            .map(|(row, col)| terms::peg(&self.board, row, col))
            .collect::<Result<_, _>>()?;
        Self { locked, ..self }.settled()
    }

    /// The same with a goal.
    pub fn with_goal(self, goal: Goal) -> Result<Self, Error> {
        let goal = match goal {
            Goal::Layout(layout) => {
                let pattern = terms::pattern(&self.board, &layout)?;
                whole(&pattern).map_or(rules::Goal::Pattern(pattern), rules::Goal::Layout)
            }
            Goal::Reverse => rules::Goal::Reverse,
            Goal::Horizontal => rules::Goal::Horizontal,
            Goal::Mirror => rules::Goal::Mirror,
            Goal::Extremal(task) => rules::Goal::Extremal(rules::Task::named(task.name())?),
        };
        Self { goal: Some(goal), ..self }.settled()
    }

    /// Validates the layout and the goal, and holds what the locks hold.
    fn settled(self) -> Result<Self, Error> {
        Ok(Self { require: self.require.clone(), ..Self::of_rules(&self.plain()?) })
    }

    /// Restricts an extremal task or goal to layouts with so many independent pieces.
    #[must_use]
    pub fn require_independent(mut self, range: RangeInclusive<u32>) -> Self {
        self.require.independent = Some(range);
        self
    }

    /// Likewise for the largest number of dependents.
    #[must_use]
    pub fn require_dependents(mut self, range: RangeInclusive<u32>) -> Self {
        self.require.dependents = Some(range);
        self
    }

    /// Likewise to layouts with a symmetry.
    #[must_use]
    pub fn require_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.require.symmetry = Some(match symmetry {
            Symmetry::Mirror => WantedSymmetry::Mirror,
            Symmetry::ThreeFold => WantedSymmetry::ThreeFold,
        });
        self
    }

    /// Likewise to layouts in which a piece stands as this turn leaves it. On the way it may turn.
    pub fn require_pinned(mut self, position: Turn) -> Result<Self, Error> {
        let rules::Turn { peg, to } = terms::placed(&self.board, position)?;
        self.require.pinned.retain(|&(other, _)| other != peg);
        self.require.pinned.push((peg, to));
        Ok(self)
    }

    /// Sets all those conditions as a file's `require` does, such as `independent = [2, 4], symmetry = mirror`.
    pub fn require(self, conditions: &str) -> Result<Self, Error> {
        Ok(Self { require: parse_require(conditions, &self.board)?, ..self })
    }

    /// Whether there is any such condition.
    pub fn has_conditions(&self) -> bool {
        !self.require.is_empty()
    }

    /// The instance that starts here and asks one of the tasks of Lotus.
    pub fn instance(&self, task: Task) -> Result<Instance, Error> {
        Instance::new(erase(self.asking(self.require.clone(), rules::Task::named(task.name())?)?), [])
    }

    pub(crate) fn asking(&self, require: Require, task: rules::Task) -> Result<rules::Lotus, Error> {
        let (board, start, goal) = ((*self.board).clone(), Some(self.layout.clone()), self.goal.clone());
        Ok(rules::Lotus::new(board, start, goal, require, task)?.with_locked(self.locked.clone())?)
    }

    /// As the rules have it, without its side conditions.
    pub(crate) fn plain(&self) -> Result<rules::Lotus, Error> {
        self.asking(Require::default(), rules::Task::Measure)
    }

    /// Just the board and the locks, in a layout that is valid for them.
    pub(crate) fn at(&self, layout: &[Dir]) -> Self {
        let (board, locked) = (Arc::clone(&self.board), self.locked.clone());
        Self { board, layout: layout.into(), locked, goal: None, require: Require::default() }
    }

    /// Its kind of piece.
    pub fn piece(&self) -> Piece {
        Piece(*self.board.design())
    }

    /// How the pieces stand now.
    pub fn layout(&self) -> Layout {
        terms::layout(&self.board, &self.layout)
    }

    /// Each turn of a piece that is neither blocked nor locked.
    pub fn legal_moves(&self) -> impl Iterator<Item = Turn> {
        let (board, layout) = (&*self.board, &self.layout);
        (0..board.len()).filter(move |&peg| board.can_turn(layout, peg)).flat_map(move |peg| {
            let others = board.positions().filter(move |&to| to != layout[peg]);
            others.map(move |to| terms::turn(board, rules::Turn { peg, to }))
        })
    }

    /// Makes a move, if the rules allow it. A [`Goal::Mirror`] stays the image of the layout before the first.
    pub fn apply(&mut self, turn: Turn) -> Result<(), Error> {
        let turn = terms::placed(&self.board, turn)?;
        let image = if self.goal == Some(rules::Goal::Mirror) { self.plain()?.goal_layout() } else { None };
        self.board.turn(&mut self.layout, turn).map_err(Error::input)?;
        self.goal = image.map(rules::Goal::Layout).or(self.goal.take());
        Ok(())
    }

    /// The independent pieces, and each piece's dependents.
    #[expect(clippy::expect_used, reason = "every layout is validated, and a legal move keeps it valid")]
    pub fn measure(&self) -> Measures {
        terms::measures(&self.board, &self.board.measure(&self.layout).expect("the layout is valid"))
    }

    /// Whether the layout is the goal's. That is false without a goal, and for an extremal one, which takes a search.
    pub fn is_solved(&self) -> bool {
        let goal = self.plain().ok().and_then(|lotus| lotus.goal_pattern());
        goal.is_some_and(|goal| agrees(&goal, &self.layout))
    }
}
