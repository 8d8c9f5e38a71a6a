//! TSPLIB's Hamiltonian cycle problems: `KEY : value` lines, then an `EDGE_DATA_SECTION`.

use trefoil_formats::text::{content_lines, words};
use trefoil_formats::{Fault, Notes, Parsed, choose, fail, quoted};

use crate::graphs::Graphs;
use crate::numbered::{Numbered, count};

const KEYWORDS: [&str; 20] = [
    "NAME",
    "TYPE",
    "COMMENT",
    "DIMENSION",
    "CAPACITY",
    "EDGE_WEIGHT_TYPE",
    "EDGE_WEIGHT_FORMAT",
    "EDGE_DATA_FORMAT",
    "NODE_COORD_TYPE",
    "DISPLAY_DATA_TYPE",
    "EOF",
    "NODE_COORD_SECTION",
    "DEPOT_SECTION",
    "DEMAND_SECTION",
    "EDGE_DATA_SECTION",
    "FIXED_EDGES_SECTION",
    "FIXED_EDGES",
    "DISPLAY_DATA_SECTION",
    "TOUR_SECTION",
    "EDGE_WEIGHT_SECTION",
];

/// A line's first word, and what follows it and any colon.
fn split_keyword(line: &str) -> (&str, &str) {
    let is_gap = |c: char| c.is_whitespace() || c == ':' || c == '=';
    let (keyword, value) = line.split_once(is_gap).unwrap_or((line, ""));
    (keyword, value.trim_start_matches(is_gap))
}

/// Whether the text begins with a keyword, and soon gives its dimension or its edges.
pub(crate) fn opens(text: &str) -> bool {
    let is = |line, keyword: &str| split_keyword(line).0.eq_ignore_ascii_case(keyword);
    let mut lines = content_lines(text).take(64).peekable();
    let first = lines.peek().map_or("", |line| split_keyword(line).0);
    KEYWORDS.iter().any(|keyword| first.eq_ignore_ascii_case(keyword))
        && lines.any(|line| is(line, "DIMENSION") && line.contains(':') || is(line, "EDGE_DATA_SECTION"))
}

/// The `EDGE_DATA_SECTION`, read number by number.
struct Section<'a> {
    graph: Numbered,
    adjacency_lists: bool,
    /// The first end of an edge, or the owner of a list.
    open: Option<&'a str>,
    ended: bool,
    /// Whether each line has three numbers, as an edge with a weight would.
    in_threes: bool,
}

impl<'a> Section<'a> {
    fn take_line(&mut self, line: &'a str) -> Parsed<()> {
        self.in_threes &= matches!(words(line).filter(|&word| word != "-1").count(), 0 | 3);
        words(line).try_for_each(|word| self.take(word))
    }

    fn take(&mut self, word: &'a str) -> Parsed<()> {
        match (word, self.open) {
            ("-1", Some(first)) if !self.adjacency_lists => fail!(first, "this edge has only one end"),
            ("-1", open) => (self.open, self.ended) = (None, open.is_none()),
            _ if self.ended => fail!(
                word,
                "more numbers follow the `-1` that ends the edges; lists of neighbours need \
                 `EDGE_DATA_FORMAT : ADJ_LIST`"
            ),
            (_, Some(first)) => {
                self.graph.add([first, word])?;
                self.open = self.open.filter(|_| self.adjacency_lists);
            }
            (_, None) => {
                self.graph.vertex(word)?;
                self.open = Some(word);
            }
        }
        Ok(())
    }
}

pub(crate) fn read<T>(text: &str, graphs: &mut Graphs<T>, notes: &mut Notes) -> Parsed<()> {
    let (mut dimension, mut adjacency_lists, mut edges) = (None, false, None::<Section>);
    let (mut current, mut ignored) = ("", Vec::new());
    for line in content_lines(text) {
        let mut data = line;
        if line.starts_with(char::is_alphabetic) {
            let (word, value) = split_keyword(line);
            let keyword =
                choose("keyword", word, &KEYWORDS, |name| name).map_err(|error| Fault::at(line, error))?;
            match keyword {
                "COMMENT" => continue,
                _ if current == "EOF" => fail!(line, "the file goes on after `EOF`; it can hold one graph"),
                "DIMENSION" => {
                    dimension = Some((count(words(value).next().unwrap_or(line), "vertices")?, line))
                }
                "EDGE_DATA_FORMAT" => {
                    let form = choose(
                        "edge format",
                        words(value).next().unwrap_or(""),
                        &["EDGE_LIST", "ADJ_LIST"],
                        |name| name,
                    );
                    adjacency_lists = form.map_err(|error| Fault::at(line, error))? == "ADJ_LIST";
                }
                "EDGE_DATA_SECTION" => {
                    let Some((count, stated)) = dimension.filter(|_| edges.is_none()) else {
                        fail!(line, "there must be one `EDGE_DATA_SECTION`, with `DIMENSION` above it");
                    };
                    let graph = Numbered::new(count, stated.into())?;
                    edges = Some(Section {
                        graph,
                        adjacency_lists,
                        open: None,
                        ended: false,
                        in_threes: !adjacency_lists,
                    });
                }
                _ if has_data(keyword) && !ignored.contains(&keyword) => ignored.push(keyword),
                _ => {}
            }
            current = keyword;
            data = if has_data(keyword) { value } else { "" };
        }
        match &mut edges {
            Some(section) if current == "EDGE_DATA_SECTION" => section.take_line(data)?,
            _ if data.is_empty() || has_data(current) => {}
            _ => fail!(line, "{} is outside any section; edges go under `EDGE_DATA_SECTION`", quoted(line)),
        }
    }
    let Some(section) = edges else {
        fail!(
            text,
            "there is no `EDGE_DATA_SECTION`: of TSPLIB's files, only those that list edges (`.hcp`) are read"
        );
    };
    if let Some(first) = section.open.filter(|_| !adjacency_lists) {
        fail!(first, "this edge has only one end");
    }
    if !section.ended && current != "EOF" {
        notes.add("the edges end without `-1` or `EOF`; is the file cut short?");
    }
    if section.in_threes && section.graph.edge_count() > 0 {
        notes.add("each line has three numbers; read them all as pairs of ends, since TSPLIB's edges have no weights");
    }
    ignored.iter().for_each(|keyword| notes.add(format!("ignored the `{keyword}`")));
    graphs.add(text, None, section.graph.finish())
}

fn has_data(keyword: &str) -> bool {
    keyword.ends_with("_SECTION") || keyword == "FIXED_EDGES"
}
