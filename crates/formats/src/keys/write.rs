//! Writing values so that they read back equal.

use std::io::{self, Write};

use crate::words::is_unprintable;

/// Items on one line of a long list.
const PER_LINE: usize = 8;

/// Writes a key whose text needs no escapes.
pub fn write_text(out: &mut impl Write, key: &str, text: &str) -> io::Result<()> {
    if text.contains('\n') {
        writeln!(out, "{key} = \"\"\"\n{text}\n\"\"\"")
    } else {
        writeln!(out, "{key} = \"{text}\"")
    }
}

/// Writes a key whose items are TOML already, a few to a line.
pub fn write_list(out: &mut impl Write, key: &str, items: impl Iterator<Item = String>) -> io::Result<()> {
    let mut items = items.peekable();
    let mut line: Vec<_> = items.by_ref().take(PER_LINE).collect();
    if items.peek().is_none() {
        return writeln!(out, "{key} = [{}]", line.join(", "));
    }
    writeln!(out, "{key} = [")?;
    while !line.is_empty() {
        writeln!(out, "  {},", line.join(", "))?;
        line = items.by_ref().take(PER_LINE).collect();
    }
    writeln!(out, "]")
}

/// A TOML basic string.
pub fn string(text: &str) -> String {
    let mut written = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => written.extend(['\\', c]),
            _ if is_unprintable(c) => written += &format!("\\u{:04X}", u32::from(c)),
            _ => written.push(c),
        }
    }
    written + "\""
}
