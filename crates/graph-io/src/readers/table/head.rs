//! What stands above the edges of a table: titles, then a row of headings or of counts.

use trefoil_formats::text::{TITLE_LINES, is_digits};
use trefoil_formats::{Notes, Parsed, fail, quoted};

use super::headings::{self, are_weak, is_end, is_generic};
use super::rows::{Row, Rows};

const FLAGS: &str = "say which with `--header` or `--no-header`";

pub(super) enum Head<'a> {
    None,
    Headings(Row<'a>),
    /// The number of vertices, which the file numbers to fit.
    Vertices(u64, &'a str),
}

#[derive(PartialEq)]
enum Role {
    Title,
    Headings,
    Edge,
    /// An edge, although it might have been meant as headings.
    OddEdge,
    Unclear,
}

pub(super) fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || "+-.,eE".contains(c))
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

/// The manual's table of first rows.
fn role(row: &Row, below: &Rows) -> Parsed<Role> {
    let (sample, is_csv) = (below.sample(), below.delimiter.is_some());
    // Further titles may follow, so the rows that show the table's form are the later ones.
    let body = &sample[sample.len().saturating_sub(1).min(TITLE_LINES)..];
    let column = |at| body.iter().filter_map(move |row| row.get(at));
    let heads_numbers = |at| {
        row.get(at).is_some_and(|field| !is_number(field)) && column(at).map(is_number).min() == Some(true)
    };
    let (names, margin) = (Vec::from_iter(row.names()), usize::from(row.get(0).is_none()));
    let columns = headings::ends(row, &sample).unwrap_or([margin, margin + 1]);
    let words = Vec::from_iter(columns.iter().filter_map(|&at| row.get(at)).filter(|end| !is_number(end)));
    let others = Vec::from_iter(columns.into_iter().flat_map(column));
    let is_usual = |row: &Row| headings::ends(row, &sample).is_some_and(|ends| is_end(&row.fields[ends[0]]));
    let heads_weights = (0..row.fields.len()).any(|at| !columns.contains(&at) && heads_numbers(at));
    // pandas saves its row numbers under an empty heading, and numbers the columns that have no names.
    if margin == 1 && names.len() > 1 && column(0).count() == body.len() || is_usual(row) && heads_weights {
        return Ok(Role::Headings);
    } else if is_csv && names.starts_with(&["0", "1"]) && !others.is_empty() {
        return Ok(if others.iter().any(|other| is_number(other)) { Role::OddEdge } else { Role::Unclear });
    }
    let width = body.iter().map(|row| row.names().count()).max().unwrap_or(names.len());
    // In `New York Rome`, it is the last word that would appear again.
    let last = names.last().filter(|last| (width + 1..=width + 2).contains(&names.len()) && !is_number(last));
    let is_sought = |end: &str| words.contains(&end) || last == Some(&end);
    let recurs = |other: &Row| {
        columns.iter().filter_map(|&at| other.get(at)).any(is_sought) && other.fields != row.fields
    };
    // Searching the text is much quicker than splitting it.
    let may_recur = words.iter().chain(last).any(|word| word.contains('"') || below.rest.contains(word));
    if words.is_empty() || may_recur && below.any(recurs)? {
        return Ok(match is_usual(row) || are_weak(&words) {
            true if is_csv && is_usual(row) => Role::Unclear,
            true => Role::OddEdge,
            false => Role::Edge,
        });
    }
    let is_prose =
        names.len() < 2 || names.len() > width && names.iter().skip(2).any(|name| !is_number(name));
    let is_unlike = |word: &&str| others.iter().map(|other| style(other) != style(word)).min() == Some(true);
    let is_named = words.iter().any(|word| is_generic(word)) && !others.iter().any(|other| is_generic(other));
    let is_code = |word: &&str| matches!(style(word), [true, ..] | [_, true, _]);
    let above_numbers = heads_weights || columns.into_iter().any(heads_numbers);
    Ok(match words.len() {
        _ if is_usual(row) && names.len() <= width + 1 || are_weak(&words) => Role::Headings,
        _ if is_csv
            && names.len() > 1
            && names.iter().any(|name| is_end(name))
            && (is_usual(row) || above_numbers || is_prose) =>
        {
            Role::Headings
        }
        _ if is_prose && !sample.is_empty() || sample.iter().take(TITLE_LINES).any(is_usual) => Role::Title,
        2 if above_numbers || is_named || words.iter().all(is_unlike) => Role::Headings,
        1 if !above_numbers => Role::Edge,
        _ if above_numbers || words.iter().any(is_unlike) => Role::Unclear,
        _ if sample.is_empty() => Role::Edge,
        // Headings are rare where spaces separate, and are rarely short codes.
        _ if !is_csv || words.iter().all(is_code) => Role::OddEdge,
        _ => Role::Unclear,
    })
}

/// Whether a name is very short, has a digit, and has a capital.
fn style(name: &str) -> [bool; 3] {
    [name.chars().nth(2).is_none(), name.contains(char::is_numeric), name.contains(char::is_uppercase)]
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
