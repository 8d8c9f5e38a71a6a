//! Lotus boards and layouts drawn as grids.

use std::ops::Range;

use trefoil_answer::InvalidInstance;
use trefoil_formats::keys::{Row, bare_rows};
use trefoil_formats::{Fault, Parsed, fail, quoted, room};

use super::arrows;
use crate::rules::{Board, Dir, Layout, MAX_BOARD_CELLS, PegKind};

/// A layout as a file gives it: the rows of a grid of degrees, with `.` where there is no peg.
pub fn layout_rows(board: &Board, layout: &[Dir]) -> Vec<String> {
    let cell = |row, col| match board.peg_at(row, col).and_then(|peg| Some((peg, *layout.get(peg)?))) {
        Some((peg, dir)) => format!("{:3}", board.degrees(peg, dir)),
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

impl Drawing {
    /// Reads a grid of degrees or of arrows, or a picture. It may have overlaps and loops.
    pub(crate) fn parse(rows: &[Row]) -> Parsed<Self> {
        let grid = if arrows::is_picture(rows) {
            arrows::picture(rows)?
        } else {
            cells(rows, in_arrows(rows), flower)?
        };
        let board = board_of(&grid, rows, |(kind, _), _| kind)?;
        Ok(Self { board, layout: grid.iter().flatten().flatten().map(|&(_, dir)| dir).collect() })
    }

    /// The layout, if it is drawn on `board`, with whatever margin of empty places.
    pub(crate) fn on(self, board: &Board, what: &str) -> Parsed<Layout> {
        require_same(&self.board, board, what).map(|()| self.layout)
    }
}

fn in_arrows(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.text.contains(|c| arrows::flower(c).is_some()))
}

fn flower(word: &str, row: usize, col: usize) -> Result<(PegKind, Dir), String> {
    let number = word.trim_end_matches(['°', 'º', '˚']).trim_end_matches("deg");
    let by_degrees = number.strip_suffix(".0").unwrap_or(number).parse().ok().and_then(PegKind::from_degrees);
    by_degrees.or_else(|| word.chars().next().and_then(arrows::flower)).ok_or_else(|| {
        format!(
            "{} at row {row}, column {col} is an impossible angle: a flower stands at 0, 120 or 240 degrees (↑ ↙ ↘) on a \
             peg of type A and at 60, 180 or 300 (↖ ↓ ↗) on type B, and `.` means no peg",
            quoted(word)
        )
    })
}

/// Refuses two boards that differ by more than their margins.
pub(crate) fn require_same(drawn: &Board, board: &Board, what: &str) -> Parsed<()> {
    if drawn.len() != board.len() {
        return Err(Fault::new(format!(
            "{what} has {} pegs, but the board has {}",
            drawn.len(),
            board.len()
        )));
    }
    let relative = |board: &Board, peg| {
        let ((row, col), (top, left)) = (board.place(peg), board.place(0));
        (row - top, col.wrapping_sub(left), board.kind(peg))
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
pub(crate) fn parse_board(rows: &[Row]) -> Parsed<Board> {
    let grid = cells(rows, true, |word, row, col| match word {
        "A" | "a" => Ok(Some(PegKind::A)),
        "B" | "b" => Ok(Some(PegKind::B)),
        "o" | "O" | "x" | "X" | "*" | "#" => Ok(None),
        _ => Err(format!(
            "{} at row {row}, column {col} is no peg: write `A`, `B`, `o` for either, or `.` for none",
            quoted(word)
        )),
    })?;
    // Without any stated type, take the chessboard that joins more pegs to the row above.
    let (mut stated, mut joined) = (None, [0, 0]);
    for (row, line) in grid.iter().enumerate() {
        for (col, kind) in line.iter().enumerate().filter_map(|(col, cell)| Some((col, (*cell)?))) {
            stated = stated.or(kind.map(|kind| (row + col + usize::from(kind == PegKind::B)) % 2));
            let above = row.checked_sub(1).and_then(|above| *grid[above].get(col)?);
            joined[(row + col) % 2] += usize::from(above.is_some());
        }
    }
    let parity_of_a = stated.unwrap_or(usize::from(joined[1] > joined[0]));
    board_of(&grid, rows, |kind, parity| {
        kind.unwrap_or(if parity == parity_of_a { PegKind::A } else { PegKind::B })
    })
}

/// Reads a file that is only a board or a layout.
pub(crate) fn bare_board(text: &str) -> Parsed<Board> {
    let rows = bare_rows(text)?;
    if in_arrows(&rows) || rows.iter().any(|row| row.text.contains(|c: char| c.is_ascii_digit())) {
        return Ok(Drawing::parse(&rows)?.board);
    }
    parse_board(&rows)
}

type Grid<T> = Vec<Vec<Option<T>>>;

/// `kind` gets a cell and the parity of its row plus its column.
fn board_of<T: Copy>(grid: &Grid<T>, rows: &[Row], kind: impl Fn(T, usize) -> PegKind) -> Parsed<Board> {
    let kinds = |(row, line): (usize, &Vec<Option<T>>)| {
        line.iter().enumerate().map(|(col, cell)| cell.map(|cell| kind(cell, (row + col) % 2))).collect()
    };
    Board::from_grid(&grid.iter().enumerate().map(kinds).collect::<Vec<_>>())
        .map_err(|error| at_row(error, rows))
}

/// A word of a row, and the screen columns that it takes.
type Word<'a> = (&'a str, Range<usize>);

fn split(text: &str, by_letter: bool) -> impl Iterator<Item = Word<'_>> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '\u{fe0f}');
    let (mut rest, mut column) = (text, 0);
    let all = std::iter::from_fn(move || {
        let (gap, from) = rest.split_at(rest.find(|c| !is_gap(c))?);
        let start = gap.chars().fold(column, |at, c| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 });
        let length = from.char_indices().skip(1).find(|&(_, c)| by_letter || is_gap(c));
        let word;
        (word, rest) = from.split_at(length.map_or(from.len(), |(at, _)| at));
        column = start + word.chars().count();
        Some((word, start..column))
    });
    all.filter(|(word, _)| *word != "°")
}

fn is_blank(word: &str) -> bool {
    matches!(word, "." | "-" | "_" | "·")
}

/// The cells of a grid, each read by `cell` from its word, row and column (from 1).
fn cells<T: Copy>(
    rows: &[Row],
    by_letter: bool,
    cell: impl Fn(&str, usize, usize) -> Result<T, String>,
) -> Parsed<Grid<T>> {
    let widths = rows.iter().map(|row| (split(&row.text, by_letter).count(), row));
    let Some((width, widest)) = widths.max_by_key(|&(width, _)| width) else {
        return Err(Fault::new("the grid is empty"));
    };
    if width.max(1).saturating_mul(rows.len()) > MAX_BOARD_CELLS {
        fail!(
            widest.place,
            "the grid is {} by {width}; it can have at most {MAX_BOARD_CELLS} places",
            rows.len()
        );
    }
    room::ensure(rows.len(), 128 + 96 * width)?;
    let ruler: Vec<_> = split(&widest.text, by_letter).map(|(_, span)| span).collect();
    let mut grid = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let words: Vec<_> = split(&row.text, by_letter).collect();
        let Some(columns) = columns(&words, &ruler) else {
            fail!(
                row.place,
                "row {number} is short and indented, but not in line with the columns of the longest row; \
                 write `.` for each empty place before its pegs"
            );
        };
        let mut line = vec![None; columns.last().map_or(0, |last| last + 1)];
        for ((word, _), col) in words.into_iter().zip(columns).filter(|((word, _), _)| !is_blank(word)) {
            line[col] =
                Some(cell(word, number, col + 1).map_err(|cause| Fault::at(row.place_of(word), cause))?);
        }
        grid.push(line);
    }
    Ok(grid)
}

/// The column of each word. A short row with spaces in place of dots goes by how it lines up with
/// `ruler`, the longest row; any other row starts in the first column. `None` if it could be either.
fn columns(words: &[Word], ruler: &[Range<usize>]) -> Option<Vec<usize>> {
    let packed = || Some((0..words.len()).collect());
    if words.len() == ruler.len() || words.iter().any(|(word, _)| is_blank(word)) {
        return packed();
    }
    let under = |(_, span): &Word| {
        let col = ruler.partition_point(|column| column.end <= span.start);
        ruler.get(col).filter(|column| column.start == span.start || column.end == span.end).map(|_| col)
    };
    let aligned: Option<Vec<_>> = words.iter().map(under).collect();
    let indented =
        words.first().zip(ruler.get(1)).is_some_and(|((_, first), second)| first.end > second.start);
    // Single spaces between words of different widths line up by chance alone.
    let spaced_out = words.windows(2).any(|pair| pair[1].1.start > pair[0].1.end + 1);
    match aligned.filter(|columns| columns.is_sorted_by(|a, b| a < b)) {
        Some(columns) if indented || spaced_out => Some(columns),
        None if indented && words[0].1.start >= ruler[1].start => None,
        _ => packed(),
    }
}

/// Where the flower on `peg` points when it stands at `degrees`.
pub(crate) fn direction(board: &Board, peg: usize, degrees: usize) -> Parsed<Dir> {
    Dir::ALL.into_iter().find(|&dir| usize::from(board.degrees(peg, dir)) == degrees).ok_or_else(|| {
        let mut angles = Dir::ALL.map(|dir| board.degrees(peg, dir));
        angles.sort_unstable();
        let ([a, b, c], place) = (angles, board.describe(peg));
        Fault::new(format!("the flower at {place} can stand at {a}, {b} or {c} degrees, not at {degrees}"))
    })
}
