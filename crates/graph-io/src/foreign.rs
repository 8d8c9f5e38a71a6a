//! Formats that have no reader, and would otherwise pass for something else.

use rustc_hash::FxHashSet;
use trefoil_formats::text::{content_lines, strip_keyword};

/// Each format's name, its extensions, and how its files begin.
const FOREIGN: [(&str, &[&str], &[&str]); 14] = [
    ("Pajek", &["paj"], &["*vertices", "*network"]),
    ("LEDA", &["gw", "lgr"], &["LEDA.GRAPH"]),
    ("UCINET's DL", &["dl"], &["dl n=", "dl n =", "dl\nn="]),
    ("Tulip", &["tlp"], &["(tlp "]),
    ("GDF", &["gdf"], &["nodedef>"]),
    ("SteinLib's STP", &["stp"], &["33D32945"]),
    (
        "Mermaid",
        &["mmd", "mermaid"],
        &["graph TD\n", "graph TB\n", "graph LR\n", "flowchart TD", "flowchart TB", "flowchart LR"],
    ),
    ("PlantUML", &["puml"], &["@startuml"]),
    ("PDF", &["pdf"], &["%PDF-"]),
    ("YAML", &["yaml", "yml"], &["%YAML"]),
    ("SIF (`--columns 1,3` takes the ends, if each row has one target)", &["sif"], &[]),
    ("LGL", &["lgl"], &[]),
    ("TGF", &["tgf"], &[]),
    ("METIS", &["metis"], &[]),
];

/// The name of a format that is known by how this text begins.
pub fn foreign_beginning(text: &str) -> Option<&'static str> {
    let first = content_lines(text).next().map_or(text, |line| trefoil_formats::text::from_slice(text, line));
    let begins = |start: &&str| [text, first].iter().any(|text| strip_keyword(text, start).is_some());
    FOREIGN.iter().find(|(_, _, starts)| starts.iter().any(begins)).map(|&(name, ..)| name)
}

/// The name of a format that has no sign at its beginning, by its extension or its whole form.
pub fn foreign_table(text: &str, extension: &str) -> Option<&'static str> {
    let named =
        FOREIGN.iter().find(|(_, extensions, _)| extensions.contains(&extension)).map(|&(name, ..)| name);
    named.or_else(|| is_tgf(text).then_some("TGF")).or_else(|| is_metis(text).then_some("METIS"))
}

/// Whether a line of just `#` parts lines that each declare a node from edges between those nodes.
fn is_tgf(text: &str) -> bool {
    let is_alone = |at: &usize| {
        text[..*at].ends_with('\n') && text[at + 1..].trim_start_matches([' ', '\t']).starts_with('\n')
    };
    let Some((nodes, edges)) =
        text.match_indices('#').map(|(at, _)| at).find(is_alone).map(|at| text.split_at(at))
    else {
        return false;
    };
    let mut ids = FxHashSet::default();
    content_lines(nodes).filter_map(|line| line.split_whitespace().next()).all(|id| ids.insert(id))
        && content_lines(edges).next().is_some()
        && content_lines(edges).all(|line| line.split_whitespace().take(2).all(|end| ids.contains(end)))
}

/// Whether `N M` stands above N lines that hold 2M vertices between them.
fn is_metis(text: &str) -> bool {
    let mut lines =
        content_lines(text).map(|line| line.split_whitespace().map(|word| word.parse::<u64>().ok()));
    let Some((vertices, edges)) = lines.next().and_then(|mut first| first.next()?.zip(first.next()?)) else {
        return false;
    };
    let (mut rows, mut ends) = (0, 0);
    let fits = lines.all(|mut line| {
        rows += 1;
        rows <= vertices
            && line.all(|end| {
                end.is_some_and(|end| (1..=vertices).contains(&end)) && {
                    ends += 1;
                    ends / 2 <= edges
                }
            })
    });
    fits && rows == vertices && vertices != edges && ends == edges.saturating_mul(2)
}
