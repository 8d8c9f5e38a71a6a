//! The top level of an instance: its `puzzle`, and the keys that go with it.

use super::syntax::Tree;
use super::value::{Table, Value};
use crate::error::Parsed;
use crate::fail;
use crate::text::{content_lines, strip_keyword};
use crate::words::{fold, suggest};

/// One value of the key `puzzle`, and the keys that such a file can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The value of `puzzle`.
    pub name: &'static str,
    /// Every key, in the order in which messages list them.
    pub keys: &'static [&'static str],
    /// The key that holds a table. Dotted keys give it piece by piece, so it alone may come again.
    pub table_key: Option<&'static str>,
}

/// A file whose puzzle and keys are known.
pub struct TopLevel<'a> {
    /// The puzzle that it names.
    pub dialect: Dialect,
    /// Its values by key.
    pub table: Table<'a>,
    /// All its pairs, as written.
    pub root: Value<'a>,
    /// The length of its text.
    pub bytes: usize,
}

/// Whether a line is a key and its value, or at least a try at naming the puzzle.
pub fn opens(line: &str, dialects: &[Dialect]) -> bool {
    let is_key =
        |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-.\"'".contains(c));
    line.split_once('=').is_some_and(|(key, _)| is_key(key.trim_end()))
        || strip_keyword(line, "puzzle").is_some_and(|rest| {
            let name = rest.trim_matches(|c: char| !c.is_alphanumeric());
            dialects.iter().any(|dialect| name.eq_ignore_ascii_case(dialect.name))
        })
}

/// Whether a line could be a title, rather than a heading or a key that has lost its `=`.
pub fn could_be_title(line: &str, dialects: &[Dialect]) -> bool {
    let first = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or(line).to_lowercase();
    let is_key = dialects.iter().any(|dialect| dialect.keys.contains(&first.as_str()));
    let is_setting =
        is_key && !matches!(first.as_str(), "puzzle" | "title") && line.split_whitespace().count() <= 2;
    !(is_setting || line.contains('=') || line.starts_with('['))
}

/// Whether some line seems to hold the key `puzzle`.
pub fn has_puzzle(text: &str) -> bool {
    content_lines(text).any(|line| strip_keyword(line.trim_start_matches(['"', '\'']), "puzzle").is_some())
}

/// Finds which of `dialects` a file is in, and refuses any key that it lacks.
pub fn top_level<'a>(tree: &'a Tree, dialects: &[Dialect]) -> Parsed<TopLevel<'a>> {
    let root = Value::root(tree);
    let is = |key: Value, name: &str| key.text("a key").is_ok_and(|key| fold(&key) == name);
    let Some((_, name)) = root.pairs("the file")?.find(|&(key, _)| is(key, "puzzle")) else {
        for (key, _) in root.pairs("the file")? {
            if suggest(&key.text("a key")?, ["puzzle"]).is_some() {
                key.choice("key", &["puzzle"], |name| name)?;
            }
        }
        let names: Vec<_> = dialects.iter().map(|dialect| dialect.name).collect();
        let [first, between @ .., last] = &names[..] else { fail!(root, "the key `puzzle` is missing") };
        let between = between.join(", ");
        fail!(root, "the key `puzzle` is missing; begin with `puzzle = \"{first}\"`, or {between} or {last}");
    };
    let dialect = name.choice("puzzle", dialects, |dialect| dialect.name)?;
    let mut pieces = 0;
    let pairs = root.pairs("the file")?.filter(|&(key, _)| {
        let is_table = dialect.table_key.is_some_and(|name| is(key, name));
        pieces += usize::from(is_table);
        !is_table || pieces == 1
    });
    Ok(TopLevel { dialect, table: Table::new(pairs, dialect.keys)?, root, bytes: tree.text.len() })
}
