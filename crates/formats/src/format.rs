//! The formats and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::words::{BadValue, choose, fold};

/// A format of instance files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// trefoil's own, for every puzzle.
    Toml,
    /// The same keys in JSON, or a graph as a list of nodes and a list of links.
    Json,
    /// N, then N - 1 pairs; or a number of such cases first.
    Contest,
    /// `p edge N M`, then `e U V` lines.
    Dimacs,
    /// TSPLIB's Hamiltonian cycle problems.
    Tsplib,
    /// One edge on each line.
    Edges,
    /// One edge in each row, with commas, semicolons, tabs or bars between the columns.
    Csv,
    /// Graphviz's language.
    Dot,
    /// Trees in parentheses.
    Newick,
    /// The `TREES` blocks of a NEXUS file.
    Nexus,
    /// nauty's graph6, sparse6 and digraph6.
    Graph6,
    /// A vertex and its neighbours on each line.
    Adjlist,
    /// GraphML.
    Graphml,
    /// The Graph Modelling Language.
    Gml,
    /// A square matrix in the Matrix Market's exchange format.
    MatrixMarket,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Toml,
        Self::Json,
        Self::Contest,
        Self::Dimacs,
        Self::Tsplib,
        Self::Edges,
        Self::Csv,
        Self::Dot,
        Self::Newick,
        Self::Nexus,
        Self::Graph6,
        Self::Adjlist,
        Self::Graphml,
        Self::Gml,
        Self::MatrixMarket,
    ];

    /// The name for `--format`.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The name, then the other names and the file extensions.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Toml => &["toml"],
            Self::Json => &["json", "jsonl", "ndjson", "nodelink"],
            Self::Contest => &["contest", "codeforces"],
            Self::Dimacs => &["dimacs", "col", "clq"],
            Self::Tsplib => &["tsplib", "hcp"],
            Self::Edges => &["edges", "edgelist", "el"],
            Self::Csv => &["csv", "tsv"],
            Self::Dot => &["dot", "gv", "graphviz"],
            Self::Newick => &["newick", "nwk", "tre", "nhx", "enewick", "enwk"],
            Self::Nexus => &["nexus", "nex", "nxs"],
            Self::Graph6 => &["graph6", "g6", "sparse6", "s6", "digraph6", "d6"],
            Self::Adjlist => &["adjlist", "adj", "adjacency", "adjacencylist"],
            Self::Graphml => &["graphml"],
            Self::Gml => &["gml"],
            Self::MatrixMarket => &["mtx", "mm", "matrixmarket"],
        }
    }

    fn spelt(word: &str) -> Option<Self> {
        let word = fold(word);
        Self::ALL.iter().copied().find(|format| format.spellings().contains(&word.as_str()))
    }
}

/// A file's extension in lower case, below any `.gz`.
pub fn extension(file_name: &str) -> String {
    let name = file_name.to_lowercase();
    let extension = Path::new(name.trim_end_matches(".gz")).extension();
    extension.unwrap_or_default().to_string_lossy().into_owned()
}

impl FromStr for Format {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        Self::spelt(word).map_or_else(|| choose("format", word, Self::ALL, Self::name), Ok)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
