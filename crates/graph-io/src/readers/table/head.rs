//! What stands above the edges of a table: titles, then a row of headings or of counts.

use trefoil_formats::text::{TITLE_LINES, is_digits};
use trefoil_formats::{Notes, Parsed, fail, quoted};

use super::first_row::{Role, role};
use super::rows::{Row, Rows};

const FLAGS: &str = "say which with `--header` or `--no-header`";

pub(super) enum Head<'a> {
    None,
    Headings(Row<'a>),
    /// The number of vertices, which the file numbers to fit.
    Vertices(u64, &'a str),
}

/// Reads whatever stands above the edges, and leaves `rows` at the first edge.
pub(super) fn read<'a>(rows: &mut Rows<'a>, header: Option<bool>, notes: &mut Notes) -> Parsed<Head<'a>> {
    for titles in (0..=TITLE_LINES).filter(|_| header != Some(false)) {
        let (mut below, mut row) = (rows.fork(), Row::default());
        if !below.next(&mut row)? {
            break;
        }
        let (line, forced) = (quoted(row.line), header == Some(true));
        if let Some(head) = counts(&row, &mut below, forced)? {
            *rows = below;
            return Ok(head);
        }
        match role(&row, &below)? {
            Role::Title if titles < TITLE_LINES => notes.skipped_title(row.line),
            role if forced || role == Role::Headings => {
                if !forced {
                    notes
                        .add_at(row.line, format!("read {line} as a header; `--no-header` makes it an edge"));
                }
                *rows = below;
                return Ok(Head::Headings(row));
            }
            Role::Unclear => fail!(row.line, "{line} could be a header or an edge; {FLAGS}"),
            Role::OddEdge => {
                notes.add_at(row.line, format!("read {line} as an edge; `--header` skips it"));
                break;
            }
            _ => break,
        }
        *rows = below;
    }
    Ok(Head::None)
}

/// Reads a first row that is `N`, `N M` or `N N M`, for N vertices and M edges, if a flag says that it is no edge.
/// M can be on a line of its own.
fn counts<'a>(row: &Row<'a>, below: &mut Rows<'a>, forced: bool) -> Parsed<Option<Head<'a>>> {
    let numbers: Option<Vec<u64>> = row.fields.iter().map(|field| field.parse().ok()).collect();
    let (vertices, edges) = match numbers.as_deref() {
        Some(&[vertices]) if forced => (vertices, None),
        Some(&[vertices, edges]) => (vertices, Some(edges)),
        Some(&[vertices, again, edges]) if vertices == again => (vertices, Some(edges)),
        _ => return Ok(None),
    };
    let has_second = edges.is_none() && below.sample().first().is_some_and(|row| is_digits(row.line));
    if has_second {
        below.next(&mut Row::default())?;
    }
    let mut listed = 0;
    let in_range = !below.any(|other| {
        listed += 1;
        !other.names().take(2).all(|end| end.parse().is_ok_and(|end: u64| end <= vertices))
    })?;
    let fits = in_range
        && listed > 0
        && edges.is_some_and(|edges| edges == listed || edges.checked_mul(2) == Some(listed));
    // A lone number may count the edges, and pandas's `0,1` counts nothing.
    let counts_vertices = in_range && (edges.is_some() || has_second || vertices != listed);
    match forced {
        false if fits => fail!(
            row.line,
            "{} could be the numbers of vertices and edges, or an edge; {FLAGS}",
            quoted(row.line)
        ),
        false => Ok(None),
        true => Ok(Some(if counts_vertices { Head::Vertices(vertices, row.line) } else { Head::None })),
    }
}
