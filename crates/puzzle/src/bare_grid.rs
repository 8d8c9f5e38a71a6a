//! Telling a grid of cells with no keys from a graph file.

use trefoil_formats::keys::{bare_rows, is_prose};
use trefoil_formats::text::TITLE_LINES;
use trefoil_formats::{Format, ReadOptions, extension};

/// The letters that cells are written with, and what may stand between them.
const CELLS: &str = "01#.*XxOo";
const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', '/', '|', '_'];
/// The rows and the bytes at the beginning of a file that must look like a grid.
const SAMPLE_ROWS: usize = 64;
const SAMPLE_BYTES: usize = 1 << 16;

fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(SEPARATORS).map(str::trim).filter(|word| !word.is_empty())
}

/// The lines of words above a grid, and the rest.
pub fn split_title(mut text: &str) -> (Vec<&str>, &str) {
    let mut title = Vec::new();
    while let Some((line, below)) = text.trim_start().split_once('\n')
        && title.len() < TITLE_LINES
        && !below.trim().is_empty()
        && line.starts_with(char::is_alphabetic)
        && line.contains(is_prose)
    {
        title.push(line);
        text = below;
    }
    (title, text)
}

/// Whether a text that nobody has said could be a grid is one: even rows of cells, too wide to be edges or counts.
pub(crate) fn is_surely_grid(text: &str) -> bool {
    let mut lines = text.split('\n').map(str::trim).filter(|line| !line.is_empty());
    let rows = Vec::from_iter(lines.by_ref().take(SAMPLE_ROWS).skip_while(|line| line.contains(is_prose)));
    let cells =
        |row| words(row).flat_map(str::chars).try_fold(0, |count, c| CELLS.contains(c).then(|| count + 1));
    let Some(width) = rows.first().and_then(|row| cells(row)).filter(|&width| width > 2) else {
        return false;
    };
    // `10 11` is an edge, and a line of `#` alone is a comment. The lines past the sample may close a key's string.
    rows.iter()
        .copied()
        .chain(lines)
        .all(|row| cells(row) == Some(width) && [1, width].contains(&words(row).count()))
        && rows.iter().any(|row| !row.starts_with('#') || row.contains('.'))
        && (rows.len() > 1 || width > 3 && words(rows[0]).count() == 1)
}

/// Whether the file of a puzzle that takes a grid or a graph is a grid. It is if it has only cells, or mostly cells and
/// not two words in every row, unless a flag or the file's name says that it is a graph.
pub fn is_bare_grid(text: &str, file_name: &str, options: &ReadOptions) -> bool {
    let named = extension(file_name).parse::<Format>().ok().filter(|&format| format != Format::Csv);
    if options.format.or(named).is_some() || options.columns.is_some() || options.header.is_some() {
        return false;
    }
    let rows = bare_rows(&text[..text.floor_char_boundary(SAMPLE_BYTES)]).unwrap_or_default();
    let letters = String::from_iter(rows.iter().flat_map(|row| words(&row.text)));
    let others = letters.chars().filter(|&c| !CELLS.contains(c) && c != '-').count();
    others == 0 || 4 * others < letters.len() && !rows.iter().all(|row| words(&row.text).count() == 2)
}
