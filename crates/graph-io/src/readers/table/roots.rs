//! The rows of a parent table that have no parent.

use trefoil_formats::{Notes, Parsed, quoted, room};

use super::columns::Columns;
use crate::named::Named;

/// What stands for no parent, beside the usual marks of a missing value.
pub(super) const NO_PARENT: [&str; 2] = ["-1", "-1.0"];

/// A row with only one end.
pub(super) struct Root<'a> {
    pub vertex: u32,
    /// Which end it is.
    pub side: usize,
    /// What stands in place of the other, unless that is blank.
    pub mark: Option<&'static str>,
    pub line: &'a str,
}

/// Refuses a row with one end, unless it lacks just a parent, or in CSV its vertex is otherwise only ever the other end.
pub(super) fn settle(
    rows: Vec<Root>,
    is_csv: bool,
    columns: &Columns,
    graph: &mut Named,
    notes: &mut Notes,
) -> Parsed<()> {
    let mut roots = Vec::new();
    for row in rows {
        // `NA` is a name like any other if it has a row of its own.
        match row.mark.and_then(|mark| graph.find(mark)) {
            Some(parent) => graph.join([row.vertex, parent])?,
            None => room::push(&mut roots, row)?,
        }
    }
    let Some(first) = roots.first() else {
        let is_rowless = |zero| {
            columns.parents.is_some_and(|side| graph.edges().iter().all(|edge| edge[1 - side] != zero))
        };
        if graph.find("0").is_some_and(is_rowless) {
            notes.add(
                "read the parent `0` as a vertex, although it has no row; leave it blank if it means none",
            );
        }
        return Ok(());
    };
    room::ensure(graph.count(), 2)?;
    let mut sides = vec![[false; 2]; graph.count()];
    graph.edges().iter().for_each(|edge| (0..2).for_each(|side| sides[edge[side] as usize][side] = true));
    let is_root = |&Root { vertex, side, .. }: &Root| match columns.parents {
        Some(parents) => parents != side,
        None => is_csv && sides[vertex as usize] == [side == 1, side == 0],
    };
    if let Some(row) = roots.iter().find(|row| !is_root(row)) {
        return Err(columns.lack_an_end(row.line));
    }
    let more = if roots.len() > 1 { format!(", as are {} more", roots.len() - 1) } else { String::new() };
    notes.add_at(
        first.line,
        format!("{} has no parent, and is a root{more}", quoted(graph.name(first.vertex))),
    );
    Ok(())
}
