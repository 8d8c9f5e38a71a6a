//! The wheel, Lights Out and other flip puzzles.
//!
//! ```
//! use trefoil::Task;
//! use trefoil::flips::{Flips, Grid, Neighbours};
//!
//! let mut lights = Flips::lights(Grid::new(3, 3).neighbours(Neighbours::King))?.all_lit();
//! assert_eq!(trefoil::solve(&lights.instance(Task::Solve)?, &Default::default())?.value(), Some(1));
//!
//! lights.apply(lights.cell_at(1, 1).unwrap())?;
//! assert!(lights.is_solved());
//! # Ok::<(), trefoil::Error>(())
//! ```

use std::ops::Range;
use std::sync::Arc;

use trefoil_control::ensure_memory;
pub use trefoil_flips::rules::Neighbours;
use trefoil_flips::rules::{self, Board, Flip, Shape};

use crate::chain::Graph;
use crate::erased::erase;
use crate::error::Error;
use crate::instance::Instance;
use crate::task::Task;

/// A board of lights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    board: Board,
    shape: Option<Vec<bool>>,
}

impl Grid {
    /// The plain board, on which a press flips its cell and the four beside it.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { board: Board { rows, cols, ..Board::default() }, shape: None }
    }

    /// Says whether the first row follows the last, and whether the first column does. Both make a torus.
    #[must_use]
    pub fn wrap(mut self, rows: bool, cols: bool) -> Self {
        self.board.wrap = [rows, cols];
        self
    }

    /// Chooses what a press flips beside its own cell.
    #[must_use]
    pub fn neighbours(mut self, neighbours: Neighbours) -> Self {
        self.board.neighbours = neighbours;
        self
    }

    /// Says of each place, row by row, whether it has a cell.
    #[must_use]
    pub fn shape(self, exists: impl IntoIterator<Item = bool>) -> Self {
        Self { shape: Some(exists.into_iter().take(rules::MAX_CELLS + 1).collect()), ..self }
    }
}

/// A position of a flip puzzle, with its goal. Every cell is off in both until it is set.
///
/// Cells are numbered row by row, or as a graph's vertices. A move has the number of the cell that is pressed, or on a
/// wheel of the first slice that it turns.
#[derive(Clone, Debug, Eq)]
pub struct Flips {
    pub(crate) shape: Shape,
    state: Vec<bool>,
    goal: Vec<bool>,
    /// What was dropped of its graph.
    note: Option<String>,
}

impl PartialEq for Flips {
    fn eq(&self, other: &Self) -> bool {
        (&self.shape, &self.state, &self.goal) == (&other.shape, &other.state, &other.goal)
    }
}

impl Flips {
    fn new(shape: Shape) -> Result<Self, Error> {
        shape.validate()?;
        ensure_memory("the puzzle", 2 * shape.cells() as u128)?;
        Ok(Self { state: vec![false; shape.cells()], goal: vec![false; shape.cells()], shape, note: None })
    }

    /// A wheel on which each move turns `span` slices in a row.
    pub fn wheel(slices: usize, span: usize) -> Result<Self, Error> {
        Self::new(Shape::Wheel { slices, span })
    }

    /// Lights Out on a board.
    pub fn lights(Grid { mut board, shape }: Grid) -> Result<Self, Error> {
        if let Some(shape) = shape {
            let Board { rows, cols, .. } = board;
            if shape.len() != rows.saturating_mul(cols) {
                return Err(Error::input(format!(
                    "the shape has {} places, not {rows} by {cols}",
                    shape.len()
                )));
            }
            board.places =
                Some((0..).zip(shape).filter_map(|(place, exists)| exists.then_some(place)).collect());
        }
        Self::new(board.into())
    }

    /// Lights Out on a graph: a press flips a vertex and those that its edges lead to.
    pub fn on_graph(graph: &Graph) -> Result<Self, Error> {
        Ok(Self { note: graph.note.clone(), ..Self::new(Shape::Graph(Arc::clone(&graph.inner)))? })
    }

    /// Any flip puzzle, by the cells that each move flips.
    pub fn general(
        cells: usize,
        moves: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, Error> {
        let narrowed = |cell| u32::try_from(cell).unwrap_or(u32::MAX);
        let moves = moves.into_iter().map(|flipped| flipped.into_iter().map(narrowed).collect());
        Self::new(Shape::General { cells, moves: moves.collect() })
    }

    /// The start of an instance, if that is a flip puzzle.
    pub fn of(instance: &Instance) -> Option<Self> {
        let flip = instance.inner.downcast::<Flip>()?;
        Some(Self {
            shape: flip.shape().clone(),
            state: flip.start().into(),
            goal: flip.goal().into(),
            note: None,
        })
    }

    /// The same with every cell lit.
    #[must_use]
    pub fn all_lit(mut self) -> Self {
        self.state.fill(true);
        self
    }

    /// The same with just these cells lit.
    pub fn with_lit(mut self, cells: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        self.state.fill(false);
        for cell in cells {
            require_below("cell", cell, self.state.len())?;
            self.state[cell] = true;
        }
        Ok(self)
    }

    /// The same with each cell lit or not.
    pub fn with_state(self, state: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        Ok(Self { state: self.fit("state", state)?, ..self })
    }

    /// The same with another goal.
    pub fn with_goal(self, goal: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        Ok(Self { goal: self.fit("goal", goal)?, ..self })
    }

    fn fit(&self, what: &str, cells: impl IntoIterator<Item = bool>) -> Result<Vec<bool>, Error> {
        let count = self.state.len();
        let cells = Vec::from_iter(cells.into_iter().take(count + 1));
        let given = if cells.len() > count { "more".into() } else { cells.len().to_string() };
        (cells.len() == count)
            .then_some(cells)
            .ok_or_else(|| Error::input(format!("the puzzle has {count} cells, and the {what} has {given}")))
    }

    /// The instance that starts here and asks [`Solve`](Task::Solve), [`Worst`](Task::Worst) or [`Census`](Task::Census).
    pub fn instance(&self, task: Task) -> Result<Instance, Error> {
        let Self { shape, state, goal, note } = self.clone();
        Instance::new(
            erase(Flip::new(shape, Some(state), Some(goal), rules::Task::named(task.name())?)?),
            note,
        )
    }

    /// Whether each cell is lit.
    pub fn state(&self) -> &[bool] {
        &self.state
    }

    /// Whether each is to be.
    pub fn goal(&self) -> &[bool] {
        &self.goal
    }

    /// The rows and the columns, if it is on a board.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.shape.layout().map(|layout| (layout.rows, layout.cols))
    }

    /// The row and the column of a board's cell.
    pub fn place(&self, cell: usize) -> Option<(usize, usize)> {
        Some(self.shape.layout().filter(|_| cell < self.state.len())?.place(cell).into())
    }

    /// The cell at a place of a board.
    pub fn cell_at(&self, row: usize, col: usize) -> Option<usize> {
        self.shape.layout().filter(|layout| row < layout.rows && col < layout.cols)?.cell_at([row, col])
    }

    /// The graph, if it is on one.
    pub fn graph(&self) -> Option<Graph> {
        if let Shape::Graph(graph) = &self.shape {
            Some(Graph::shared(Arc::clone(graph), None))
        } else {
            None
        }
    }

    /// The moves. Each is always legal.
    pub fn legal_moves(&self) -> Range<usize> {
        0..self.shape.moves()
    }

    /// The cells that a move flips.
    pub fn flipped_by(&self, index: usize) -> Result<Vec<usize>, Error> {
        require_below("move", index, self.shape.moves())?;
        Ok(self.shape.flipped_by(index).into_iter().map(|cell| cell as usize).collect())
    }

    /// Makes a move.
    pub fn apply(&mut self, index: usize) -> Result<(), Error> {
        self.flipped_by(index)?.into_iter().for_each(|cell| self.state[cell] ^= true);
        Ok(())
    }

    /// How many cells differ from the goal.
    pub fn measure(&self) -> usize {
        self.state.iter().zip(&self.goal).filter(|(now, wanted)| now != wanted).count()
    }

    /// Whether this is the goal.
    pub fn is_solved(&self) -> bool {
        self.state == self.goal
    }
}

fn require_below(what: &str, index: usize, count: usize) -> Result<(), Error> {
    let missing =
        || Error::input(format!("there is no {what} of index {index}; the puzzle has {count}, from index 0"));
    (index < count).then_some(()).ok_or_else(missing)
}
