//! The contest format: N, then N - 1 pairs. Codeforces puts a number of such cases first.

use trefoil_formats::text::{content_lines, is_digits, words};
use trefoil_formats::{Fault, Notes, Parsed, counted, fail, quoted};

use crate::edges::Edges;
use crate::graphs::Graphs;
use crate::numbered::{Numbered, count};

const OTHER_GRAPHS: &str =
    "If the file begins with the numbers of vertices or edges, `--header` reads the rest as a list of edges";

/// Whether the text begins with a lone count above numbers, or is one line that holds a whole case.
pub(crate) fn opens(text: &str) -> bool {
    let mut lines = content_lines(text).map(words);
    let Some(mut first) = lines.next().filter(|_| !text.starts_with([',', ';'])) else { return false };
    let Some(links) = first.next().filter(|word| is_digits(word)) else { return false };
    // In CSV, `1,` is also the root of a parent table, unless it counts the rows.
    let is_field =
        text.split('\n').next().is_some_and(|line| line.trim_end_matches(' ').ends_with([',', ';', '\t']));
    let counts_rows = || {
        let (count, mut ends) =
            (content_lines(text).count(), content_lines(text).flat_map(|line| words(line).take(2)));
        links.parse() == Ok(count) && ends.all(|end| end.parse().is_ok_and(|end: usize| end <= count))
    };
    match (first.count(), lines.next()) {
        (0, Some(_)) if is_field => counts_rows(),
        (0, second) => second.is_none_or(|second| second.take(2).all(is_digits)),
        (more, None) => more > 2 && more % 2 == 0 && links.parse() == Ok(more / 2 + 1),
        _ => false,
    }
}

pub(crate) fn read<T>(text: &str, graphs: &mut Graphs<T>, notes: &mut Notes) -> Parsed<()> {
    let lines = content_lines(text);
    let has_cases = lines.clone().take(2).filter(|line| words(line).count() == 1).count() == 2;
    // Line ends mean nothing in this format, except that a third number on every line is a weight.
    let mut pairs =
        lines.clone().skip(1).map(|line| words(line).count()).filter(|&width| width != 1).peekable();
    let weighted = pairs.peek().is_some() && pairs.all(|width| width == 3);
    if weighted {
        notes.add("ignored the third number of each line");
    }
    let mut numbers =
        lines.flat_map(|line| words(line).take(if weighted { 2 } else { usize::MAX })).peekable();
    let first = numbers.peek().copied().unwrap_or(text);
    let cases = if has_cases { count(numbers.next().unwrap_or(text), "cases")? } else { 1 };
    graphs.noun = "case";
    // If the counts do not add up, no case can be trusted to begin where it seems to.
    graphs.refused = true;
    for done in 0..cases {
        let Some(size) = numbers.next() else {
            fail!(first, "the file announces {cases} cases, but ends after {done}. {OTHER_GRAPHS}");
        };
        let edges = case(size, &mut numbers)?;
        if let Some(&extra) = numbers.peek().filter(|_| !has_cases) {
            fail!(
                extra,
                "the tree is complete, with one pair fewer than its links, but the file goes on with {}. {OTHER_GRAPHS}, \
                 and `--task cover` takes a graph that is not a tree",
                quoted(extra)
            );
        }
        graphs.add(size, None, edges)?;
    }
    match numbers.next() {
        Some(extra) => {
            fail!(
                extra,
                "the file goes on after the {} that it announces. {OTHER_GRAPHS}",
                counted(cases as usize, "case")
            )
        }
        None => Ok(()),
    }
}

/// Reads one case. The inner fault spoils only this case; the outer one, the rest of the file.
fn case<'a>(size: &str, numbers: &mut impl Iterator<Item = &'a str>) -> Parsed<Parsed<Edges>> {
    let links = count(size, "links")?;
    let mut graph = Numbered::new(links, size.into())?;
    let mut spoilt: Option<Fault> = None;
    for done in 0..links.saturating_sub(1) as usize {
        let Some((a, b)) = numbers.next().zip(numbers.next()) else {
            if let Some(fault) = spoilt {
                return Err(fault);
            }
            let needed = counted(links as usize - 1, "pair");
            fail!(
                size,
                "a tree of {links} links has {needed}, but the file ends after {done}. {OTHER_GRAPHS}"
            );
        };
        if spoilt.is_none() {
            spoilt = graph.add([a, b]).err();
        }
    }
    Ok(spoilt.map_or_else(|| graph.finish(), Err))
}
