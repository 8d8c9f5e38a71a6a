//! Adjacency lists: a vertex and its neighbours on each line, as `a b c` or as `a: b, c`.

use std::borrow::Cow;

use trefoil_formats::text::{content_lines, is_digits};
use trefoil_formats::{Parsed, fail, quoted, room};

use super::table::rows::word;
use crate::edges::Edges;
use crate::named::Named;

/// The owner of a list and its neighbours, if a colon parts them.
fn at_colon(line: &str) -> Option<(&str, &str)> {
    let (owner, neighbours) = line.split_once(':')?;
    let apart = is_digits(owner) || neighbours.chars().next().is_none_or(char::is_whitespace);
    (apart && !owner.is_empty() && !neighbours.contains(':')).then_some((owner.trim_end(), neighbours.trim()))
}

/// The lines without their comments. A `#` before a number, as in `Apt # 4`, is part of a name.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    content_lines(text).map(|line| {
        let is_comment = |&at: &usize| {
            line[..at].ends_with([' ', '\t']) && !line[at + 1..].trim_start().starts_with(char::is_numeric)
        };
        line[..line.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(line.len())]
            .trim_end_matches([' ', '\t', ';'])
    })
}

/// Whether the text is in lists with colons. Without them, only a flag or the extension can tell.
pub(crate) fn opens(text: &str) -> bool {
    let lists: Option<Vec<_>> = lines(text)
        .take(64)
        .map(|line| at_colon(line).filter(|(owner, _)| !owner.contains([',', ';', '\t'])))
        .collect();
    // `Figure 2: a tree` is a title.
    lists.is_some_and(|lists| lists.iter().any(|(owner, list)| !owner.contains(' ') || list.contains(',')))
}

pub(crate) fn read(text: &str) -> Parsed<Edges> {
    let has_colons = lines(text).all(|line| at_colon(line).is_some());
    let split = |line| {
        at_colon(line).filter(|_| has_colons).map_or((None, line), |(owner, list)| (Some(owner), list))
    };
    // With commas or tabs between them, names can hold spaces.
    let separator = [',', '\t'].into_iter().find(|&mark| {
        let parts = |(owner, list): (Option<&str>, &str)| {
            list.contains(mark) && !list.starts_with('(') || owner.is_some_and(|owner| owner.contains(' '))
        };
        lines(text).map(split).any(parts)
    });
    let (mut graph, mut spaced) = (Named::new(text.len()), Vec::new());
    for (owner, list) in lines(text).map(split) {
        let mut owner = owner.map(|owner| graph.vertex(owner.trim_matches(['"', '\'']))).transpose()?;
        let inside = list.trim_end_matches(',').strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let mut rest = inside.filter(|_| has_colons).unwrap_or(list);
        while let Some((name, start)) = next_name(&mut rest, separator)? {
            if name.contains(['{', '}'])
                || name.ends_with(':')
                || name.contains(": ")
                || name.ends_with(')') && !name.starts_with('(')
                || ["", "#", "->", "--"].contains(&&*name)
            {
                fail!(
                    start,
                    "{} is no name; an adjacency list has only names, with a colon on every line or none",
                    quoted(&name)
                );
            }
            if name.contains(' ') && !start.starts_with(['"', '\'', '(']) {
                room::push(&mut spaced, &start[..name.len()])?;
            }
            let vertex = graph.vertex(&name)?;
            owner.map_or(Ok(()), |owner| graph.join([owner, vertex]))?;
            owner.get_or_insert(vertex);
        }
    }
    match spaced.iter().find(|name| name.split(' ').any(|word| graph.find(word).is_some())) {
        Some(name) => fail!(
            *name,
            "{} could be one name or several; part all names in one way, or put it in quotes",
            quoted(name)
        ),
        None => graph.finish(),
    }
}

/// Takes a name off a list. Also gives the text that begins with it.
fn next_name<'a>(list: &mut &'a str, separator: Option<char>) -> Parsed<Option<(Cow<'a, str>, &'a str)>> {
    let start = list.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    let name;
    (name, *list) = match separator.filter(|_| !start.starts_with(['"', '('])) {
        _ if start.is_empty() => return Ok(None),
        Some(mark) => {
            let (name, rest) = start.split_once(mark).unwrap_or((start, ""));
            let quoted = name.trim_end().strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
            (quoted.unwrap_or(name.trim_end()).into(), rest)
        }
        None => word(start)?,
    };
    Ok(Some((name, start)))
}
