//! Writing a chain: its keys, or the contest's form.

use std::io::{self, Write};

use trefoil_graph_io::Graph;

use crate::rules::{Chain, Rule};

pub(super) fn keys(out: &mut impl Write, chain: &Chain) -> io::Result<()> {
    if chain.rule() != Rule::default() {
        writeln!(out, "rule = \"{}\"", chain.rule().name())?;
    }
    let ends = ["from", "to"].into_iter().zip(chain.ends()).filter_map(|(key, end)| Some((key, end?)));
    trefoil_graph_io::keys::write(out, chain.graph(), &Vec::from_iter(ends))
}

/// Writes a tree as the contest gives one: its number of links, then its pairs, counted from 1.
pub fn write_contest(out: &mut dyn Write, tree: &Graph) -> io::Result<()> {
    writeln!(out, "{}", tree.vertex_count())?;
    tree.edges().try_for_each(|[a, b]| writeln!(out, "{} {}", a + 1, b + 1))
}
