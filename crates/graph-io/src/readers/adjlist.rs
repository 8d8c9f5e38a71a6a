//! Adjacency lists: a vertex and its neighbours on each line, as `a b c` or as `a: b, c`.

use trefoil_formats::text::{content_lines, is_digits};
use trefoil_formats::{Parsed, fail, quoted};

use super::table::rows::word;
use crate::edges::Edges;
use crate::named::Named;

/// The owner of a list and its neighbours, if a colon parts them.
fn at_colon(line: &str) -> Option<(&str, &str)> {
    let (owner, neighbours) = line.split_once(':')?;
    let apart = is_digits(owner) || neighbours.chars().next().is_none_or(char::is_whitespace);
    (apart && !owner.is_empty() && !neighbours.contains(':')).then_some((owner.trim_end(), neighbours))
}

/// Whether the text is in lists with colons. Without them, only a flag or the extension can tell.
pub(crate) fn opens(text: &str) -> bool {
    let is_list = |line| at_colon(line).is_some_and(|(owner, _)| !owner.contains([',', ';', '\t']));
    let lines = content_lines(text).take(64);
    // `Figure 2: a tree` is a title.
    lines.clone().all(is_list)
        && lines.clone().any(|line| {
            !line.split(':').next().is_some_and(|owner| owner.contains(' ')) || line.contains(',')
        })
}

pub(crate) fn read(text: &str) -> Parsed<Edges> {
    let mut graph = Named::new(text.len());
    let has_colons = content_lines(text).all(|line| at_colon(line).is_some());
    // With commas between them, names can hold spaces.
    let has_commas =
        content_lines(text).any(|line| line.contains(',') && (has_colons || !line.contains('(')));
    for line in content_lines(text) {
        let line = line.split(" # ").next().unwrap_or(line);
        let (mut owner, mut rest) = match at_colon(line).filter(|_| has_colons) {
            Some((owner, list)) => {
                let inside = list
                    .trim()
                    .trim_end_matches(',')
                    .strip_prefix('[')
                    .and_then(|list| list.strip_suffix(']'));
                (Some(graph.vertex(owner.trim_matches(['"', '\'']))?), inside.unwrap_or(list))
            }
            None => (None, line),
        };
        while let Some(start) = Some(rest.trim_start_matches(|c: char| c.is_whitespace() || c == ','))
            .filter(|rest| !rest.is_empty())
        {
            let name;
            (name, rest) = if has_commas && !start.starts_with('"') {
                let (name, rest) = start.split_once(',').unwrap_or((start, ""));
                (name.trim_end().trim_matches('\'').into(), rest)
            } else {
                word(start)?
            };
            if name.contains('{')
                || name.ends_with(':')
                || name.contains(": ")
                || name.ends_with(')') && !name.starts_with('(')
                || matches!(&*name, "->" | "--")
            {
                fail!(
                    start,
                    "{} is no name; an adjacency list has only names, with a colon on every line or none",
                    quoted(&name)
                );
            }
            let vertex = graph.vertex(&name)?;
            owner.map_or(Ok(()), |owner| graph.join([owner, vertex]))?;
            owner.get_or_insert(vertex);
        }
    }
    graph.finish()
}
