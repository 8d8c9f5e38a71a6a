//! Boards and layouts drawn as grids.

use trefoil_answer::InvalidInstance;
use trefoil_formats::keys::{Row, bare_rows};
use trefoil_formats::{Fault, Parsed, quoted};

use super::arrows;
use super::cells::{Grid, cells};
use crate::rules::{Board, COMPASS, Design, Dir, Lattice, Layout, Pattern, PegKind, alternatives};

/// A layout as a file gives it: the rows of a grid of degrees, with `.` where there is no peg.
pub fn layout_rows(board: &Board, layout: &[Dir]) -> Vec<String> {
    rows_of(board, |peg| layout.get(peg).copied())
}

/// The same for a pattern, with `?` where any position will do.
pub fn pattern_rows(board: &Board, pattern: &[Option<Dir>]) -> Vec<String> {
    rows_of(board, |peg| pattern[peg])
}

fn rows_of(board: &Board, position: impl Fn(usize) -> Option<Dir>) -> Vec<String> {
    let cell = |row, col| match board.peg_at(row, col).map(|peg| (peg, position(peg))) {
        Some((peg, Some(dir))) => format!("{:3}", board.degrees(peg, dir)),
        Some(_) => "  ?".to_owned(),
        None => "  .".to_owned(),
    };
    let line = |row| (0..board.cols()).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ");
    (0..board.rows()).map(line).collect()
}

/// A layout and the board that it implies.
pub struct Drawing {
    /// The board.
    pub board: Board,
    /// The layout, which need not be valid.
    pub layout: Layout,
}

/// A pattern and the board that it implies.
pub(super) struct Drawn {
    pub board: Board,
    pub pattern: Pattern,
}

impl Drawn {
    /// Reads a grid of degrees, arrows or the letters of the compass, or a picture. It may have overlaps and loops.
    pub fn parse(rows: &[Row], design: Design) -> Parsed<Self> {
        let grid = if design == Design::LOTUS && arrows::is_picture(rows) {
            let known = |line: Vec<_>| line.into_iter().map(|cell: Option<_>| cell.map(Some)).collect();
            arrows::picture(rows)?.into_iter().map(known).collect()
        } else {
            let cell =
                |word: &str, row, col| (word != "?").then(|| position(design, word, row, col)).transpose();
            cells(rows, design.lattice(), in_letters(rows), cell)?
        };
        let board = board_of(design, &grid, rows, |cell| cell.map(|(kind, _)| kind))?;
        Ok(Self {
            board,
            pattern: grid.iter().flatten().flatten().map(|cell| cell.map(|(_, dir)| dir)).collect(),
        })
    }

    /// The pattern, if it is drawn on `board`, with whatever margin of empty places.
    pub fn on(self, board: &Board, what: &str) -> Parsed<Pattern> {
        require_same(&self.board, board, self.pattern.iter().all(Option::is_some), what)?;
        // Where some cells are open, the fault is with an angle that is given.
        for (peg, &dir) in self.pattern.iter().enumerate() {
            dir.map(|dir| direction(board, peg, self.board.degrees(peg, dir).into())).transpose()?;
        }
        Ok(self.pattern)
    }
}

/// Whether each cell is one letter, so that it needs no space after it.
pub(super) fn in_letters(rows: &[Row]) -> bool {
    let mut letters = rows.iter().flat_map(|row| row.text.chars());
    letters.clone().any(|letter| arrows::degrees(letter).is_some())
        || letters.all(|letter| "NESWnesw?".contains(letter) || !letter.is_alphanumeric())
}

/// The position that a word names, and the type of peg that it implies.
fn position(design: Design, word: &str, row: usize, col: usize) -> Result<(PegKind, Dir), String> {
    let number = word.trim_end_matches(['°', 'º', '˚']).trim_end_matches("deg");
    let named =
        COMPASS.iter().find(|(name, _)| [name, &name[..1]].iter().any(|own| own.eq_ignore_ascii_case(word)));
    let exact = number.strip_suffix(".0").unwrap_or(number).parse().ok().or(named.map(|named| named.1));
    let fits =
        |tip: u16| exact.map_or_else(|| word.starts_with(arrows::arrow(tip)), |degrees| degrees == tip);
    let kinds =
        if design.lattice() == Lattice::Honeycomb { &[PegKind::A, PegKind::B][..] } else { &[PegKind::A] };
    let all = kinds.iter().flat_map(|&kind| Dir::first(design.positions()).map(move |dir| (kind, dir)));
    let place = || format!("{} at row {row}, column {col}", quoted(word));
    match Vec::from_iter(all.clone().filter(|&(kind, dir)| fits(design.tip(kind, dir))))[..] {
        [only] => Ok(only),
        [] if design == Design::LOTUS => Err(format!(
            "{} is an impossible angle: a flower stands at 0, 120 or 240 degrees (↑ ↙ ↘) on a peg of type A and at 60, \
             180 or 300 (↖ ↓ ↗) on type B, and `.` means no peg",
            place()
        )),
        [] => Err(format!(
            "{} is an impossible angle: a piece stands at {} degrees, counter-clockwise from north, and `.` means no peg",
            place(),
            alternatives(all.map(|(kind, dir)| design.tip(kind, dir)))
        )),
        _ => Err(format!("{} could be two positions; write it in degrees", place())),
    }
}

/// Refuses two boards that differ by more than their margins, and their types unless it `has_types`.
pub(crate) fn require_same(drawn: &Board, board: &Board, has_types: bool, what: &str) -> Parsed<()> {
    if drawn.len() != board.len() {
        return Err(Fault::new(format!(
            "{what} has {} pegs, but the board has {}",
            drawn.len(),
            board.len()
        )));
    }
    let relative = |board: &Board, peg| {
        let ((row, col), (top, left)) = (board.place(peg), board.place(0));
        (row - top, col.wrapping_sub(left), has_types.then(|| board.kind(peg)))
    };
    match (0..board.len()).find(|&peg| relative(drawn, peg) != relative(board, peg)) {
        Some(peg) => Err(Fault::new(format!(
            "{what} does not fit the board: its peg at {} is out of place, or of the other type",
            drawn.describe(peg)
        ))),
        None => Ok(()),
    }
}

/// Points a complaint about a grid at the row that it is about.
pub(crate) fn at_row(error: InvalidInstance, rows: &[Row]) -> Fault {
    let row = error.row().map(|row| if arrows::is_picture(rows) { 0 } else { row });
    Fault { place: row.and_then(|row| rows.get(row)).map(|row| row.place), cause: error.to_string() }
}

/// Reads a grid of `A`, `B` and marks for pegs of whichever type fits.
pub(crate) fn parse_board(rows: &[Row], design: Design) -> Parsed<Board> {
    let grid = cells(rows, design.lattice(), true, |word, row, col| match word {
        "A" | "a" => Ok(Some(PegKind::A)),
        "B" | "b" => Ok(Some(PegKind::B)),
        "o" | "O" | "x" | "X" | "*" | "#" => Ok(None),
        _ => Err(format!(
            "{} at row {row}, column {col} is no peg: write `A`, `B`, `o` for either, or `.` for none",
            quoted(word)
        )),
    })?;
    board_of(design, &grid, rows, |kind| kind)
}

/// The board of a grid. `kind` gives the type that a cell implies, if it implies one.
fn board_of<T: Copy>(
    design: Design,
    grid: &Grid<T>,
    rows: &[Row],
    kind: impl Fn(T) -> Option<PegKind>,
) -> Parsed<Board> {
    // Without any stated type, take the chessboard that joins more pegs to the row above.
    let (mut stated, mut joined) = (None, [0, 0]);
    for (row, line) in grid.iter().enumerate() {
        for (col, kind) in line.iter().enumerate().filter_map(|(col, cell)| Some((col, kind((*cell)?)))) {
            stated = stated.or(kind.map(|kind| (row + col + usize::from(kind == PegKind::B)) % 2));
            let above = row.checked_sub(1).and_then(|above| *grid[above].get(col)?);
            joined[(row + col) % 2] += usize::from(above.is_some());
        }
    }
    let parity_of_a = stated.unwrap_or(usize::from(joined[1] > joined[0]));
    let fitting = |place: usize| if place % 2 == parity_of_a { PegKind::A } else { PegKind::B };
    let kinds = |(row, line): (usize, &Vec<Option<T>>)| {
        (row..).zip(line).map(|(place, cell)| cell.map(|cell| kind(cell).unwrap_or(fitting(place)))).collect()
    };
    Board::new(design, &Vec::from_iter(grid.iter().enumerate().map(kinds)))
        .map_err(|error| at_row(error, rows))
}

/// Reads a file that is only a board or a layout.
pub(crate) fn bare_board(text: &str, design: Design) -> Parsed<Board> {
    let rows = bare_rows(text)?;
    let is_position = |c: char| c.is_ascii_digit() || "NESW".contains(c) || arrows::degrees(c).is_some();
    if rows.iter().any(|row| row.text.contains(is_position)) {
        return Ok(Drawn::parse(&rows, design)?.board);
    }
    parse_board(&rows, design)
}

/// The position of the piece on `peg` when it stands at `degrees`.
pub(crate) fn direction(board: &Board, peg: usize, degrees: usize) -> Parsed<Dir> {
    board.positions().find(|&dir| usize::from(board.degrees(peg, dir)) == degrees).ok_or_else(|| {
        let angles = alternatives(board.positions().map(|dir| board.degrees(peg, dir)));
        Fault::new(format!("{} can stand at {angles} degrees, not at {degrees}", board.describe_piece(peg)))
    })
}

/// The peg in a row and a column, which count from 1.
pub(super) fn peg_at(board: &Board, [row, col]: [usize; 2]) -> Parsed<usize> {
    let missing =
        || Fault::new(format!("there is no peg at row {row}, column {col}; rows and columns count from 1"));
    board.peg_at(row.wrapping_sub(1), col.wrapping_sub(1)).ok_or_else(missing)
}
