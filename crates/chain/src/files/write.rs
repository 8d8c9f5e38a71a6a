//! Writing a chain: its keys, or the contest's form.

use std::io::{self, Write};

use trefoil_formats::keys::{string, write_list};
use trefoil_graph_io::Graph;

use crate::rules::{Chain, Rule};

pub(super) fn keys(out: &mut impl Write, chain: &Chain) -> io::Result<()> {
    if chain.rule() != Rule::default() {
        writeln!(out, "rule = \"{}\"", chain.rule().name())?;
    }
    if !chain.start().is_empty() {
        let names =
            |path: &[u32]| Vec::from_iter(path.iter().map(|&vertex| string(&chain.graph().name(vertex))));
        write_list(out, "start", chain.start().iter().map(|path| format!("[{}]", names(path).join(", "))))?;
    }
    let ends = ["from", "to"].into_iter().zip(chain.ends()).filter_map(|(key, end)| Some((key, end?)));
    trefoil_graph_io::keys::write(out, chain.graph(), &Vec::from_iter(ends))
}

/// Writes a tree as the contest gives one: its number of links, then its pairs, counted from 1.
pub fn write_contest(out: &mut dyn Write, tree: &Graph) -> io::Result<()> {
    writeln!(out, "{}", tree.vertex_count())?;
    tree.edges().try_for_each(|[a, b]| writeln!(out, "{} {}", a + 1, b + 1))
}
