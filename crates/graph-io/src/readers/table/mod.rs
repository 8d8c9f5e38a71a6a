//! Lists of edges and CSV: one edge in each row.

mod head;
mod rows;

use std::borrow::Cow;

use trefoil_formats::text::{TITLE_LINES, is_digits};
use trefoil_formats::{Fault, Notes, Parsed, ReadOptions, fail, quoted};

use crate::graphs::Graphs;
use crate::named::Named;
use crate::numbered::Numbered;
use head::{Head, is_number, named_columns};
use rows::{Row, Rows, Separator};

/// Whether the text is a table beyond doubt, whatever its file is called.
pub(crate) fn is_plain(text: &str) -> bool {
    let sample = Rows::new(text).sample();
    let is_name = |field: &Cow<str>| !field.contains(['(', ')', '[', '{', '}', '=', ':', ';']);
    let body = &sample[sample.len().saturating_sub(2).min(TITLE_LINES)..];
    let width = body.last().map_or(0, |row| row.fields.len());
    width >= 2
        && body.iter().all(|row| row.fields.len() == width && row.fields[..2].iter().all(is_name))
        && (body.len() > 1 || body[0].fields.iter().all(|field| is_digits(field)))
        && !body.iter().all(|row| matches!(&*row.fields[0], "e" | "c" | "p") && width > 2)
}

pub(crate) fn read<T>(
    text: &str,
    options: &ReadOptions,
    graphs: &mut Graphs<T>,
    notes: &mut Notes,
) -> Parsed<()> {
    let mut rows = Rows::new(text);
    if options.columns.is_none() {
        refuse_adjacency_lists(&rows.sample())?;
    }
    let head = head::read(&mut rows, options.header, notes)?;
    let sample = rows.sample();
    let columns = match options.columns {
        Some([a, b]) if a == 0 || b == 0 || a == b => {
            return Err(Fault::new("`--columns` takes two different columns, counted from 1"));
        }
        Some([a, b]) => [a - 1, b - 1],
        None => columns(&head, &sample)?,
    };
    let mut edges = EdgeRows {
        rows,
        columns,
        headings: head.headings.as_ref(),
        width: sample.first().filter(|_| options.columns.is_none()).map(|row| row.fields.len()),
        widest: 0,
    };
    let graph = match head.vertices {
        Some(line) => {
            let count = line.split(|c: char| !c.is_ascii_digit()).find(|word| !word.is_empty());
            let mut graph =
                Numbered::new(count.and_then(|count| count.parse().ok()).unwrap_or(u64::MAX), line.into())?;
            edges.each(|ends| graph.add(ends))?;
            graph.finish()?
        }
        None => {
            let mut graph = Named::new(text.len());
            edges.each(|[a, b]| {
                let edge = [graph.vertex(a)?, graph.vertex(b)?];
                graph.join(edge)
            })?;
            note_doubtful_names(&graph, notes);
            graph.finish()?
        }
    };
    if edges.widest > 2 && options.columns.is_none() {
        let [a, b] = columns.map(|col| col + 1);
        notes.add(format!(
            "read the edges from columns {a} and {b}, and ignored the rest; `--columns` chooses others"
        ));
    }
    if let Some(line) = edges.rows.doubtful_comment {
        notes.add_at(
            line,
            format!("skipped {} as a comment; a name that begins so needs quotes", quoted(line)),
        );
    }
    graphs.add(sample.first().map_or(text, |row| row.line), None, Ok(graph))
}

/// Refuses rows such as `1: 2 3`, which would pass for edges of a vertex named `1:`.
fn refuse_adjacency_lists(sample: &[Row]) -> Parsed<()> {
    let is_list = |row: &&Row| {
        row.line.split_once(':').is_some_and(|(owner, neighbours)| {
            let apart = is_digits(owner) || neighbours.chars().next().is_none_or(char::is_whitespace);
            apart && !owner.trim_end().contains([' ', '\t', ',', ';', '"']) && !neighbours.contains(':')
        })
    };
    let lists: Vec<_> = sample.iter().filter(is_list).collect();
    if 2 * lists.len() > sample.len() {
        fail!(
            lists[0].line,
            "this looks like a list of neighbours for each vertex, which is not read; write one edge on each line, \
             or use `--columns 1,2` if the colon is part of a name"
        );
    }
    Ok(())
}

/// The columns that hold the ends, where no flag says.
fn columns(head: &Head, sample: &[Row]) -> Parsed<[usize; 2]> {
    let Some(first) = sample.first() else { return Ok([0, 1]) };
    let width = first.fields.len();
    let is_bit = |field: &Cow<str>| matches!(&**field, "0" | "1");
    if width > 2
        && sample.len() >= (width - 1).min(rows::SAMPLE)
        && sample.iter().all(|row| row.fields.len() == width && row.fields[1..].iter().all(is_bit))
        && (width > 3 || sample.iter().all(|row| is_bit(&row.fields[0])))
    {
        fail!(
            first.line,
            "this looks like an adjacency matrix, not a list of edges; `--columns 1,2` reads it as a list"
        );
    }
    let Some(headings) = &head.headings else { return Ok([0, 1]) };
    // Data frames are saved with their row numbers first, under an empty heading or none.
    let counts_up =
        sample.iter().zip(1..).all(|(row, number): (_, usize)| row.fields[0].parse() == Ok(number));
    let unheaded =
        usize::from(headings.fields.len() + 1 == width && counts_up && headings.line.starts_with('"'));
    let numbered = usize::from(width > 2 && headings.fields[0].is_empty());
    Ok(named_columns(headings).unwrap_or([numbered, numbered + 1]).map(|col| col + unheaded))
}

struct EdgeRows<'a, 'h> {
    rows: Rows<'a>,
    columns: [usize; 2],
    headings: Option<&'h Row<'a>>,
    /// The width of the first row, if the others must bear it out.
    width: Option<usize>,
    widest: usize,
}

impl EdgeRows<'_, '_> {
    fn each(&mut self, mut visit: impl FnMut([&str; 2]) -> Parsed<()>) -> Parsed<()> {
        let (mut row, mut count, mut prose) = (Row::default(), 0, None);
        while self.rows.next(&mut row)? {
            // Files that were joined repeat their headings.
            if self.headings.is_some_and(|headings| headings.fields == row.fields) {
                continue;
            }
            let [Some(a), Some(b)] =
                self.columns.map(|col| row.fields.get(col).filter(|field| !field.is_empty()))
            else {
                let [a, b] = self.columns.map(|col| col + 1);
                fail!(
                    row.line,
                    "an edge needs names in columns {a} and {b}, but the row is {}",
                    quoted(row.line)
                );
            };
            self.require_even(&row)?;
            self.widest = self.widest.max(row.fields.len());
            count += 1;
            if count == 1 && row.fields.iter().skip(2).any(|field| !is_number(field)) {
                prose = Some(row.line).filter(|_| self.width.is_some() && self.headings.is_none());
            }
            visit([a, b]).map_err(|fault| Fault::at(row.line, fault.cause))?;
        }
        // One line of many words is more likely anything else than an edge.
        if let Some(line) = prose.filter(|_| count == 1) {
            fail!(
                line,
                "the format of this file is not recognised; `--format` names one, and `--columns` reads edges"
            );
        }
        Ok(())
    }

    /// Where spaces separate fields, a row of another width may hold a name with a space, or a list.
    fn require_even(&self, row: &Row) -> Parsed<()> {
        let Some(width) = self.width.filter(|&width| width != row.fields.len()) else { return Ok(()) };
        let optional_weight =
            width.max(row.fields.len()) == 3 && row.fields.get(2).is_none_or(|field| is_number(field));
        let under_headings = self.rows.separator != Separator::Spaces
            && self.headings.is_some_and(|headings| row.fields.len() <= headings.fields.len());
        if optional_weight || under_headings {
            return Ok(());
        }
        fail!(
            row.line,
            "this row has {} fields, but the first edge has {width}. Put quotes round a name that holds a separator, \
             or choose the two ends with `--columns`",
            row.fields.len()
        )
    }
}

/// Points out names that may not be meant as vertices of their own.
fn note_doubtful_names(graph: &Named, notes: &mut Notes) {
    let respelt = graph.names().filter(|name| name.starts_with('0') || !is_digits(name)).find_map(|name| {
        let plain = name.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?.to_string();
        (plain != name && graph.find(&plain).is_some()).then_some((name, plain))
    });
    if let Some((name, plain)) = respelt {
        notes.add(format!(
            "{} and {} are different vertices, since names are compared as text",
            quoted(name),
            quoted(&plain)
        ));
    }
    let blanks = ["-", "?", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "None", "#N/A"];
    if let Some(blank) = blanks.iter().find(|blank| graph.find(blank).is_some()) {
        notes.add(format!("read `{blank}` as the name of a vertex, not as a missing value"));
    }
}
