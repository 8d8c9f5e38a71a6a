//! Writing an instance so that it reads back equal.

use std::io::{self, BufWriter, Write};

use trefoil_formats::keys::string;
use trefoil_formats::printable;

use crate::puzzle::Puzzle;

/// Writes an instance as TOML, with each line of `comment` above it after a `#`.
pub fn write_instance(
    out: &mut dyn Write,
    instance: &impl Puzzle,
    title: Option<&str>,
    comment: &str,
) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    for line in comment.lines() {
        writeln!(out, "{}", format!("# {}", printable(line)).trim_end())?;
    }
    writeln!(out, "puzzle = \"{}\"", instance.name())?;
    title.map_or(Ok(()), |title| writeln!(out, "title = {}", string(title)))?;
    if !instance.has_default_task() {
        writeln!(out, "task = \"{}\"", instance.task_name())?;
    }
    instance.write_keys(out)?;
    out.flush()
}
