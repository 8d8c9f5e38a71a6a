//! Lights Out on a board of any outline, with any neighbours.

use trefoil_answer::InvalidInstance;

use super::limits::MAX_FLIPS;

/// The cells that a press flips beside its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// The four that share a side with it.
    #[default]
    Plus,
    /// The eight round it.
    King,
    /// Those a knight's move away.
    Knight,
    /// The six round it, if each row lies half a cell to the right of the one above.
    Hex,
    /// All in its row and in its column.
    RowColumn,
    /// Those so many rows down and columns to the right.
    Offsets(Vec<[i32; 2]>),
}

impl Neighbours {
    /// Those that have a name, with it.
    #[doc(hidden)]
    pub const NAMED: [(&str, Self); 5] = [
        ("plus", Self::Plus),
        ("king", Self::King),
        ("knight", Self::Knight),
        ("hex", Self::Hex),
        ("row-column", Self::RowColumn),
    ];

    /// The name in files, unless they are a list of offsets.
    pub fn name(&self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|(_, named)| named == self).map(|(name, _)| name)
    }

    /// Their offsets, unless they depend on the board.
    pub(crate) fn offsets(&self) -> &[[i32; 2]] {
        match self {
            Self::Plus => &[[-1, 0], [0, -1], [0, 1], [1, 0]],
            Self::King => &[[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]],
            Self::Knight => &[[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]],
            Self::Hex => &[[-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0]],
            Self::RowColumn => &[],
            Self::Offsets(offsets) => offsets,
        }
    }
}

/// Cells in rows and columns, numbered row by row.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// The place of each cell among all rows and columns, increasing, unless every place has one.
    pub places: Option<&'a [u32]>,
}

impl Layout<'_> {
    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.places.map_or(self.rows.saturating_mul(self.cols), <[u32]>::len)
    }

    /// The row and the column of a cell.
    pub fn place(&self, cell: usize) -> [usize; 2] {
        let place = self.places.map_or(cell, |places| places[cell] as usize);
        [place / self.cols, place % self.cols]
    }

    /// The cell in a row and a column of the board, if it has one there.
    pub fn cell_at(&self, [row, col]: [usize; 2]) -> Option<usize> {
        let place = row * self.cols + col;
        self.places.map_or(Some(place), |places| places.binary_search(&(place as u32)).ok())
    }

    /// A state with an entry for every place, which is off where there is no cell.
    pub fn spread(&self, state: &[bool]) -> Vec<bool> {
        let Some(places) = self.places else { return state.to_vec() };
        let mut spread = vec![false; self.rows * self.cols];
        places.iter().zip(state).for_each(|(&place, &is_on)| spread[place as usize] = is_on);
        spread
    }
}

/// A board of lights. Each cell has a press, which flips it and its neighbours, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// Whether the first row follows the last, and whether the first column does.
    pub wrap: [bool; 2],
    /// What a press flips.
    pub neighbours: Neighbours,
    /// As in a [`Layout`].
    pub places: Option<Vec<u32>>,
}

impl Board {
    /// Where its cells are.
    pub fn layout(&self) -> Layout<'_> {
        Layout { rows: self.rows, cols: self.cols, places: self.places.as_deref() }
    }

    /// The most cells that one press can flip.
    pub(crate) fn reach(&self) -> usize {
        if self.neighbours == Neighbours::RowColumn {
            self.rows + self.cols
        } else {
            1 + self.neighbours.offsets().len()
        }
    }

    /// The cells that a press flips, in increasing order.
    pub(super) fn flipped_by(&self, cell: usize) -> Vec<u32> {
        let (layout, sides) = (self.layout(), [self.rows, self.cols]);
        let own @ [row, col] = layout.place(cell);
        let step = |offset: &[i32; 2], axis: usize| match (
            own[axis] as i64 + i64::from(offset[axis]),
            sides[axis] as i64,
        ) {
            (to, side) if (0..side).contains(&to) => Some(to as usize),
            (to, side) => self.wrap[axis].then(|| to.rem_euclid(side) as usize),
        };
        let mut cells = Vec::with_capacity(self.reach());
        let mut add = |place| cells.extend(layout.cell_at(place).map(|cell| cell as u32));
        add(own);
        let offsets = self.neighbours.offsets().iter();
        offsets.filter_map(|offset| Some([step(offset, 0)?, step(offset, 1)?])).for_each(&mut add);
        if self.neighbours == Neighbours::RowColumn {
            (0..self.rows).map(|row| [row, col]).chain((0..self.cols).map(|col| [row, col])).for_each(add);
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(super) fn validate(&self) -> Result<(), InvalidInstance> {
        let is_inside = |&place: &u32| (place as usize) < self.rows.saturating_mul(self.cols);
        if !self.places.iter().all(|places| places.is_sorted_by(|a, b| a < b) && places.iter().all(is_inside))
        {
            return Err(InvalidInstance::new("a board's cells must lie inside it, in reading order"));
        }
        match self.layout().cells().saturating_mul(self.reach()) {
            ..=MAX_FLIPS => Ok(()),
            flips => Err(InvalidInstance::new(format!(
                "the presses of a board can flip {MAX_FLIPS} cells together, and these flip about {flips}"
            ))),
        }
    }
}
