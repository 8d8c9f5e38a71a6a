//! Lists of edges and CSV: one edge in each row.

mod columns;
mod delimiter;
mod doubts;
mod head;
mod headings;
pub(super) mod rows;

use trefoil_formats::text::{TITLE_LINES, is_digits};
use trefoil_formats::{Fault, Notes, Parsed, ReadOptions, fail, quoted, room};

use crate::edges::Edges;
use crate::named::Named;
use crate::numbered::Numbered;
use columns::Columns;
use head::Head;
use rows::{Row, Rows, is_remark};

/// Whether the text is a table beyond doubt, whatever its file is called.
pub(crate) fn is_plain(text: &str) -> bool {
    let sample = delimiter::rows(text, false).sample();
    let is_name = |field: &str| !field.contains(['(', ')', '[', '{', '}', '=', ':', ';', '<']);
    let body = &sample[sample.len().saturating_sub(2).min(TITLE_LINES)..];
    let width = body.last().map_or(0, |row| row.fields.len());
    width >= 2
        && body.iter().all(|row| row.fields.len() == width && row.names().take(2).all(is_name))
        && (body.len() > 1 || body[0].names().all(is_digits))
        && !body.iter().all(|row| matches!(&*row.fields[0], "e" | "c" | "p") && width > 2)
}

pub(crate) fn read(text: &str, is_csv: bool, options: &ReadOptions, notes: &mut Notes) -> Parsed<Edges> {
    let mut rows = delimiter::rows(text, is_csv);
    let head = head::read(&mut rows, options.header, notes)?;
    let headings = if let Head::Headings(row) = &head { Some(row) } else { None };
    let columns = Columns::new(&rows, headings, options.columns)?;
    let (again, mut graph) = (rows.fork(), Named::new(text.len()));
    let roots = edges(&mut rows, &columns, headings, &mut graph)?;
    require_roots(&roots, rows.delimiter.is_some(), &columns, &graph, notes)?;
    if columns.are_assumed {
        doubts::require_weights(&again, &graph)?;
    }
    if columns.drop_some {
        let [a, b] = columns.ends.map(|at| at + 1);
        notes.add(format!(
            "read the edges from columns {a} and {b}, and ignored the rest; `--columns` chooses others"
        ));
    }
    let graph = doubts::as_numbers(graph, text.len(), notes)?;
    doubts::names(&graph, &rows.comments, notes)?;
    let Head::Vertices(count, line) = head else { return graph.finish() };
    let mut numbered = Numbered::new(count, line.into())?;
    let added = graph.edges().iter().try_for_each(|edge| numbered.add(edge.map(|end| graph.name(end))));
    added.and_then(|()| numbered.finish()).map_err(|fault| Fault::at(line, fault.cause))
}

/// A row with only one end: the vertex, which end it is, and the line.
type Root<'a> = (u32, usize, &'a str);

fn edges<'a>(
    rows: &mut Rows<'a>,
    columns: &Columns,
    headings: Option<&Row>,
    graph: &mut Named,
) -> Parsed<Vec<Root<'a>>> {
    let (mut row, mut roots) = (Row::default(), Vec::new());
    while rows.next(&mut row)? {
        match columns.of(&row) {
            // Files that were joined repeat their headings.
            _ if headings.is_some_and(|headings| headings.fields == row.fields) => {}
            [Some(a), Some(b)]
                if a.starts_with(['#', '%', '/'])
                    && is_remark(row.line)
                    && graph.find(a).or(graph.find(b)).is_none() =>
            {
                fail!(
                    row.line,
                    "this looks like a comment, which CSV does not have; remove it, or put the name in quotes"
                )
            }
            [Some(a), Some(b)] => {
                columns.require_fit(&row)?;
                let edge = [graph.vertex(a)?, graph.vertex(b)?];
                graph.join(edge)?;
            }
            [Some(name), None] => room::push(&mut roots, (graph.vertex(name)?, 0, row.line))?,
            [None, Some(name)] => room::push(&mut roots, (graph.vertex(name)?, 1, row.line))?,
            [None, None] => return Err(columns.lack_an_end(row.line)),
        }
    }
    Ok(roots)
}

/// Refuses a row with one end, unless it lacks just a parent, or in CSV its vertex is otherwise only ever the other end.
fn require_roots(
    roots: &[Root],
    is_csv: bool,
    columns: &Columns,
    graph: &Named,
    notes: &mut Notes,
) -> Parsed<()> {
    let Some(&(first, _, first_line)) = roots.first() else { return Ok(()) };
    room::ensure(graph.count(), 2)?;
    let mut sides = vec![[false; 2]; graph.count()];
    graph.edges().iter().for_each(|edge| (0..2).for_each(|side| sides[edge[side] as usize][side] = true));
    let is_root = |&(root, side, _): &Root| match columns.parents {
        Some(parents) => parents != columns.ends[side],
        None => is_csv && sides[root as usize] == [side == 1, side == 0],
    };
    if let Some(&(.., line)) = roots.iter().find(|row| !is_root(row)) {
        return Err(columns.lack_an_end(line));
    }
    let more = if roots.len() > 1 { format!(", as are {} more", roots.len() - 1) } else { String::new() };
    notes.add_at(first_line, format!("{} has no parent, and is a root{more}", quoted(graph.name(first))));
    Ok(())
}
