//! Which word of a grid stands in which column.

use std::ops::Range;

use trefoil_formats::keys::Row;
use trefoil_formats::{Fault, Parsed, fail, room};

use crate::rules::{Lattice, MAX_BOARD_CELLS};

/// Rows of cells, with `None` where there is no peg.
pub(super) type Grid<T> = Vec<Vec<Option<T>>>;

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
pub(super) fn cells<T: Copy>(
    rows: &[Row],
    lattice: Lattice,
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
    // On a staggered lattice, rows that are each one longer or shorter than the last can leave out their empty places.
    let lengths = || rows.iter().map(|row| split(&row.text, by_letter).count());
    let is_centred = lattice.is_staggered()
        && lengths().zip(lengths().skip(1)).all(|(above, below)| above.abs_diff(below) == 1)
        && !rows.iter().any(|row| split(&row.text, by_letter).any(|(word, _)| is_blank(word)));
    let mut grid = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let words: Vec<_> = split(&row.text, by_letter).collect();
        let centred = || (width - words.len()..).step_by(2).take(words.len()).collect();
        let Some(columns) = is_centred.then(centred).or_else(|| columns(&words, &ruler)) else {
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
