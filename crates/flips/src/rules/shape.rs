//! The cells of a flip puzzle, and what each move flips.

use std::sync::Arc;

use trefoil_answer::{InvalidInstance, Violation};
use trefoil_graph_io::Graph;

use super::board::{Board, Layout, Neighbours};
use super::limits::MAX_CELLS;

/// The cells, and what each move flips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Move `i` turns slices `i` to `i + span - 1`, round the wheel.
    Wheel {
        /// The number of slices.
        slices: usize,
        /// The slices turned by one move.
        span: usize,
    },
    /// Lights Out. Cells and moves are numbered row by row; a press flips a cell and its neighbours, each once.
    Grid {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        cols: usize,
        /// Whether the grid is a torus.
        wrap: bool,
    },
    /// Lights Out on any other board. [`From`] makes a board a plain grid where it is one.
    Board(Arc<Board>),
    /// Lights Out on a graph: a press flips a vertex and those that its edges lead to.
    Graph(Arc<Graph>),
    /// Any moves at all.
    General {
        /// The number of cells.
        cells: usize,
        /// The cells that each move flips, none twice.
        moves: Vec<Vec<u32>>,
    },
}

impl From<Board> for Shape {
    fn from(mut board: Board) -> Self {
        board.places.take_if(|places| places.len() == board.rows.saturating_mul(board.cols));
        match board {
            Board { rows, cols, wrap: [wrap, other], neighbours: Neighbours::Plus, places: None }
                if wrap == other =>
            {
                Self::Grid { rows, cols, wrap }
            }
            _ => Self::Board(Arc::new(board)),
        }
    }
}

impl Shape {
    /// Where the cells are, if they are in rows and columns.
    pub fn layout(&self) -> Option<Layout<'_>> {
        match *self {
            Self::Grid { rows, cols, .. } => Some(Layout { rows, cols, places: None }),
            Self::Board(ref board) => Some(board.layout()),
            _ => None,
        }
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        match *self {
            Self::Wheel { slices, .. } => slices,
            Self::Grid { rows, cols, .. } => rows.saturating_mul(cols),
            Self::Board(ref board) => board.layout().cells(),
            Self::Graph(ref graph) => graph.vertex_count(),
            Self::General { cells, .. } => cells,
        }
    }

    /// The cells, and the places of a board that have none.
    pub(crate) fn places(&self) -> usize {
        self.layout().map_or(self.cells(), |layout| layout.rows * layout.cols)
    }

    /// Whether the cells are hexagons.
    pub(crate) fn is_hex(&self) -> bool {
        matches!(self, Self::Board(board) if board.neighbours == Neighbours::Hex)
    }

    /// The number of different moves.
    pub fn moves(&self) -> usize {
        match self {
            Self::General { moves, .. } => moves.len(),
            _ => self.cells(),
        }
    }

    /// The cells that a move flips, each once. The move must be below [`moves`](Self::moves).
    pub fn flipped_by(&self, index: usize) -> Vec<u32> {
        match *self {
            Self::Wheel { slices, span } => (index..index + span).map(|i| (i % slices) as u32).collect(),
            Self::Grid { rows, cols, wrap } => {
                Board { rows, cols, wrap: [wrap; 2], ..Board::default() }.flipped_by(index)
            }
            Self::Board(ref board) => board.flipped_by(index),
            Self::Graph(ref graph) => [&[index as u32], graph.successors(index as u32)].concat(),
            Self::General { ref moves, .. } => moves[index].clone(),
        }
    }

    /// Plays `moves` on `state`, which has one entry for each cell.
    pub fn play(&self, state: &mut [bool], moves: &[u32]) -> Result<(), Violation> {
        if let Some(at) = moves.iter().position(|&index| index as usize >= self.moves()) {
            let (number, count) = (u64::from(moves[at]) + 1, self.moves());
            return Err(Violation::new(format!(
                "move {} is number {number}, but the puzzle has only {count}",
                at + 1
            )));
        }
        let &Self::Wheel { slices, span } = self else {
            for cell in moves.iter().flat_map(|&index| self.flipped_by(index as usize)) {
                state[cell as usize] ^= true;
            }
            return Ok(());
        };
        // Marking only where each run begins and ends keeps this linear however long the span is.
        let mut ends = vec![false; slices + span];
        for &first in moves {
            ends[first as usize] ^= true;
            ends[first as usize + span] ^= true;
        }
        let mut turned = false;
        for (slice, end) in (0..slices).cycle().zip(ends) {
            turned ^= end;
            state[slice] ^= turned;
        }
        Ok(())
    }

    /// A cell as people name it: `slice 3`, `row 2, column 5`, `vertex a` or `cell 7`.
    pub fn describe_cell(&self, cell: usize) -> String {
        match (self, self.layout().map(|layout| layout.place(cell))) {
            (_, Some([row, col])) => format!("row {}, column {}", row + 1, col + 1),
            (Self::Wheel { .. }, _) => format!("slice {}", cell + 1),
            (Self::Graph(graph), _) => format!("vertex {}", graph.name(cell as u32).escape_debug()),
            _ => format!("cell {}", cell + 1),
        }
    }

    /// A cell or a move in a list: `2, 5` for a row and a column, a vertex's name, or a number.
    pub fn label(&self, index: usize) -> String {
        match (self, self.layout().map(|layout| layout.place(index))) {
            (_, Some([row, col])) => format!("{}, {}", row + 1, col + 1),
            (Self::Graph(graph), _) => graph.name(index as u32).into_owned(),
            _ => (index + 1).to_string(),
        }
    }

    /// A move as people name it: `turn from slice 3`, `press row 2, column 5` or `move 7`.
    pub fn describe_move(&self, index: usize) -> String {
        match self {
            Self::Wheel { .. } => format!("turn from {}", self.describe_cell(index)),
            Self::General { .. } => format!("move {}", index + 1),
            _ => format!("press {}", self.describe_cell(index)),
        }
    }

    /// Refuses a shape that is empty, too large, or whose moves name cells that it lacks.
    pub fn validate(&self) -> Result<(), InvalidInstance> {
        let invalid = |message: String| Err(InvalidInstance::new(message));
        let cells = self.cells();
        if !(1..=MAX_CELLS).contains(&cells) {
            return invalid(format!("a flip puzzle has 1 to {MAX_CELLS} slices or cells, not {cells}"));
        }
        match self {
            &Self::Wheel { slices, span } if !(1..=slices).contains(&span) => {
                invalid(format!("the span must be from 1 to the number of slices, {slices}, not {span}"))
            }
            Self::Board(board) => board.validate(),
            Self::General { moves, .. } => {
                for (number, flipped) in (1..).zip(moves) {
                    let mut sorted: Vec<u64> = flipped.iter().map(|&cell| u64::from(cell) + 1).collect();
                    sorted.sort_unstable();
                    if let Some(last) = sorted.last().filter(|&&last| last > cells as u64) {
                        return invalid(format!(
                            "move {number} flips cell {last}, but there are only {cells} cells"
                        ));
                    }
                    if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                        return invalid(format!("move {number} lists cell {} twice", pair[0]));
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
