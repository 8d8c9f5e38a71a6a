//! What stands above the edges of a table: titles, a row of headings, or counts.

use trefoil_formats::text::{TITLE_LINES, is_digits};
use trefoil_formats::{Notes, Parsed, fail, fold, quoted};

use super::rows::{Row, Rows, Separator};

/// Usual headings of the two ends of an edge. Either may also end in `id`, `node` or `name`.
const HEADINGS: [[&str; 2]; 16] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["parent", "child"],
    ["tail", "head"],
    ["start", "end"],
    ["u", "v"],
    ["v1", "v2"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["link1", "link2"],
];

/// Words that head a column or a file more often than they name a vertex that has only one edge.
const NOUNS: [&str; 20] = [
    "name",
    "id",
    "node",
    "vertex",
    "link",
    "edge",
    "edges",
    "graph",
    "tree",
    "chain",
    "neighbour",
    "neighbor",
    "person",
    "friend",
    "user",
    "follower",
    "employee",
    "manager",
    "city",
    "first",
];

const FLAGS: &str = "say which with `--header` or `--no-header`";

#[derive(Default)]
pub(super) struct Head<'a> {
    pub headings: Option<Row<'a>>,
    /// The number of vertices, if the file states it and numbers them to fit.
    pub vertices: Option<&'a str>,
}

pub(super) fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || "+-.,eE".contains(c))
}

/// The columns that usual headings mark as the ends of the edges.
pub(super) fn named_columns(row: &Row) -> Option<[usize; 2]> {
    let stems = row.fields.iter().take(256).map(|field| {
        let folded = fold(field);
        ["id", "name", "node"].iter().fold(folded.as_str(), |stem, end| stem.trim_end_matches(end)).to_owned()
    });
    let stems: Vec<_> = stems.collect();
    let column = |heading| stems.iter().position(|stem| stem == heading);
    HEADINGS.iter().find_map(|&[a, b]| Some([column(a)?, column(b)?]))
}

/// Reads whatever stands above the edges, and leaves `rows` at the first edge.
pub(super) fn read<'a>(rows: &mut Rows<'a>, header: Option<bool>, notes: &mut Notes) -> Parsed<Head<'a>> {
    let mut head = Head::default();
    if header == Some(false) {
        return Ok(head);
    }
    for _ in 0..=TITLE_LINES {
        let (mut below, mut row) = (rows.clone(), Row::default());
        if !below.next(&mut row)? {
            break;
        }
        let forced = header == Some(true) && head.headings.is_none();
        if row.fields.iter().all(|field| is_digits(field)) {
            if is_count(&row, &below, forced, &mut head)? {
                note_header(&row, notes);
                *rows = below;
            }
            break;
        }
        match classify(&row, &below)? {
            Role::Title if head.headings.is_none() => notes.skipped_title(row.line),
            Role::Headings if head.headings.is_none() || named_columns(&row).is_some() => {
                note_header(&row, notes);
                head.headings = Some(row);
            }
            _ if forced => head.headings = Some(row),
            Role::Unclear if head.headings.is_none() => {
                fail!(
                    row.line,
                    "{} could be a header or an edge, as it is unlike the other rows; {FLAGS}",
                    quoted(row.line)
                )
            }
            Role::LoneEdge if head.headings.is_none() => {
                notes.add_at(row.line, format!("read {} as an edge; `--header` skips it", quoted(row.line)));
                break;
            }
            _ => break,
        }
        *rows = below;
    }
    Ok(head)
}

fn note_header(row: &Row, notes: &mut Notes) {
    notes.add_at(row.line, format!("read {} as a header; `--no-header` makes it an edge", quoted(row.line)));
}

enum Role {
    Title,
    Headings,
    Edge,
    /// An edge whose ends appear nowhere else.
    LoneEdge,
    Unclear,
}

fn classify(row: &Row, below: &Rows) -> Parsed<Role> {
    let sample = below.sample();
    let Some(last) = sample.last() else {
        return Ok(if named_columns(row).is_some() || row.names().all(is_noun) {
            Role::Headings
        } else {
            Role::Edge
        });
    };
    let names: Vec<&str> = row.names().take(2).collect();
    let words: Vec<&str> = names.iter().copied().filter(|name| !is_number(name)).collect();
    if names.len() < 2 {
        return Ok(if words.is_empty() { Role::Edge } else { Role::Title });
    }
    if words.is_empty() || recurs(&words, row, below)? {
        return Ok(Role::Edge);
    }
    // Further titles may follow, so the rows that show the table's form are the later ones.
    let body = &sample[(sample.len() - 1).min(TITLE_LINES)..];
    let numeric =
        |col: usize| body.iter().all(|row| row.fields.get(col).is_some_and(|field| is_number(field)));
    let word_over_numbers =
        row.fields.iter().enumerate().any(|(col, field)| !is_number(field) && numeric(col));
    let wordy = row.fields.len() > last.fields.len()
        && row.fields[2..].iter().any(|field| !is_number(field))
        && (sample.len() > 1 || numeric(0));
    let others: Vec<&str> =
        sample.iter().flat_map(|row| row.fields.iter().take(2)).map(|name| &**name).collect();
    let unlike = words.iter().filter(|word| others.iter().all(|other| style(other) != style(word))).count();
    let has_noun = words.iter().copied().any(is_noun);
    let stem = numbered_stem(&words);
    Ok(match words.len() {
        _ if wordy && row.fields.len() > last.fields.len() + 1 => Role::Title,
        _ if stem.is_some_and(|stem| others.iter().any(|other| other.starts_with(stem))) => Role::LoneEdge,
        _ if named_columns(row).is_some() => Role::Headings,
        _ if wordy || named_columns(&sample[0]).is_some() => Role::Title,
        2 if word_over_numbers || unlike == 2 || has_noun || stem.is_some() => Role::Headings,
        _ if word_over_numbers => Role::Unclear,
        1 => Role::Edge,
        _ if unlike > 0 => Role::Unclear,
        // Headings are rare where spaces separate, and are rarely short codes.
        _ if below.separator == Separator::Spaces => Role::LoneEdge,
        _ if words.iter().all(|word| matches!(style(word), [true, ..] | [_, true, _])) => Role::LoneEdge,
        // In a list of separate edges, the first is not special.
        _ if others.iter().all(|a| others.iter().filter(|&b| a == b).count() == 1) => Role::LoneEdge,
        _ => Role::Unclear,
    })
}

fn is_noun(word: &str) -> bool {
    NOUNS.contains(&fold(word).as_str())
}

/// Whether a name is very short, has a digit, and has a capital.
fn style(name: &str) -> [bool; 3] {
    [
        name.chars().nth(2).is_none(),
        name.contains(|c: char| c.is_ascii_digit()),
        name.contains(char::is_uppercase),
    ]
}

/// What two words such as `city1` and `city2`, or `Node A` and `Node B`, have in common.
fn numbered_stem<'a>(words: &[&'a str]) -> Option<&'a str> {
    let &[a, b] = words else { return None };
    a.strip_suffix(['1', 'a', 'A'])
        .filter(|&stem| !stem.is_empty() && Some(stem) == b.strip_suffix(['2', 'b', 'B']))
}

/// Whether one of `names` is an end in some row other than copies of `row`.
fn recurs(names: &[&str], row: &Row, rows: &Rows) -> Parsed<bool> {
    let (mut rows, mut other) = (rows.clone(), Row::default());
    while rows.next(&mut other)? {
        if other.fields.iter().take(2).any(|field| names.contains(&&**field)) && other.fields != row.fields {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a first row of whole numbers is `N`, `N M` or Matrix Market's `N N M` rather than an edge.
fn is_count<'a>(row: &Row<'a>, below: &Rows<'a>, forced: bool, head: &mut Head<'a>) -> Parsed<bool> {
    let numbers: Vec<u64> =
        row.fields.iter().take(4).map(|field| field.parse().unwrap_or(u64::MAX)).collect();
    let (vertices, edges) = match numbers[..] {
        _ if head.headings.is_some() => return Ok(false),
        [count] => (count, None),
        [vertices, edges] => (vertices, Some(edges)),
        [vertices, again, edges] if vertices == again => (vertices, Some(edges)),
        _ => return Ok(forced),
    };
    let (mut rows, mut other) = (below.clone(), Row::default());
    let (mut listed, mut in_range) = (0, true);
    while (in_range || edges.is_none()) && rows.next(&mut other)? {
        listed += 1;
        in_range &=
            other.fields.iter().take(2).all(|end| end.parse::<u64>().is_ok_and(|end| end <= vertices));
    }
    let fits = in_range
        && listed > 0
        && edges.is_some_and(|edges| edges == listed || edges.checked_mul(2) == Some(listed));
    let is_count = match numbers.len() {
        _ if forced => true,
        1 if vertices == listed || vertices == listed + 1 => true,
        1 => fail!(
            row.line,
            "{} counts neither the {listed} edges below it nor a tree's vertices; `--header` accepts it",
            quoted(row.line)
        ),
        2 if fits => fail!(
            row.line,
            "{} could be the numbers of vertices and edges, or an edge; {FLAGS}",
            quoted(row.line)
        ),
        _ => fits,
    };
    if is_count && in_range && (edges.is_some() || vertices != listed) {
        head.vertices = Some(row.line);
    }
    Ok(is_count)
}
