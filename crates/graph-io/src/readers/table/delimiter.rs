//! Which character parts a table's columns.

use trefoil_formats::text::{from_slice, is_digits, strip_keyword};

use super::rows::{CLOSERS, OPENERS, Row, Rows, is_remark};

/// The delimiters, the least likely to be part of a name first.
const DELIMITERS: [u8; 4] = *b"\t;,|";

/// The rows below any opening comments. The delimiter is the one that Excel's `sep=` line names, or else the one that
/// splits the most rows, or else spaces. `is_csv` says that the file's name or a flag promises a delimiter.
pub(super) fn rows(text: &str, is_csv: bool) -> Rows<'_> {
    let first =
        text.split('\n').find(|line| !line.trim().is_empty() && !is_remark(line.trim())).unwrap_or(text);
    let text = from_slice(text, first);
    if let Some(&[mark]) = strip_keyword(first.trim_matches(' '), "sep=").map(str::as_bytes) {
        return Rows::new(&text[first.len()..], Some(mark));
    }
    let sample = |delimiter| Rows::new(text, delimiter).sample();
    let scores = DELIMITERS.into_iter().filter_map(|mark| {
        // A root, such as `1,`, says nothing either way.
        let is_root = |row: &Row| row.names().count() == 1 && row.line.contains(char::from(mark));
        let rows = sample(Some(mark));
        // A row with no space can be split in no other way.
        let is_csv =
            is_csv || rows.iter().any(|row| is_split(row, false) && !row.line.contains(char::is_whitespace));
        let split = Vec::from_iter(rows.iter().filter(|row| !is_root(row)).map(|row| is_split(row, is_csv)));
        let count = split.iter().filter(|&&split| split).count();
        // Titles aside, most rows must agree.
        (2 * count > split.len() || split.len() <= 6 && split.last() == Some(&true)).then_some((count, mark))
    });
    let best = scores.rev().max_by_key(|&(count, _)| count).map(|(_, mark)| mark);
    if best != Some(b'\t') {
        return Rows::new(text, best);
    }
    // Tabs that only line the columns up are spaces.
    let (tabbed, spaced) = (sample(best), sample(None));
    let is_even = |rows: &[Row]| {
        rows.iter().all(|row| [row.names().count(), row.fields.len()] == [rows[0].fields.len(); 2])
    };
    let is_plain = is_even(&tabbed) && !tabbed.iter().any(|row| row.line.contains("# "));
    let mut rows = Rows::new(text, best.filter(|_| is_plain || !is_even(&spaced)));
    rows.slips.spaces = is_plain && tabbed.iter().all(|row| !row.line.contains(' '));
    rows.slips.runs =
        tabbed.iter().all(|row| row.names().count() == 2) && tabbed.iter().any(|row| row.fields.len() == 2);
    rows
}

/// Whether a delimiter has split a row into names.
fn is_split(row: &Row, is_csv: bool) -> bool {
    let first = &*row.fields[0];
    // None of `1 2 0,5`, `a b {'x': 1, 'y': 2}`, `a b # c, d` and `(0, 1) (1, 1)` is split at its comma.
    let mut tail = first.split_whitespace().skip(2);
    let spaced = tail.next().is_some_and(|third| match third.strip_prefix('#') {
        Some("") => !tail.next().is_some_and(is_digits),
        Some(word) => !is_digits(word),
        None => third.starts_with('{') || is_digits(third) && row.get(1).is_some_and(is_digits),
    }) || first.starts_with(OPENERS) && !first.contains(CLOSERS);
    // Nor is `a,<tab>b` split at its tab.
    row.names().count() > 1
        && (row.line.starts_with('"') || !first.ends_with([',', ';']) && (is_csv || !spaced))
}
