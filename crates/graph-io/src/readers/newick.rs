//! Newick trees, such as `((a:1,b:2)c,'d e')root;`. Every node is a vertex.

use std::borrow::Cow;

use trefoil_formats::text::{content_lines, from_slice, is_comment, split_quoted};
use trefoil_formats::{Fault, Notes, Parsed, fail, quoted};

use crate::edges::Edges;
use crate::graphs::Graphs;
use crate::preorder::Preorder;

/// Whether the text begins with `(`, after any comments, or is a tree of one node.
pub(crate) fn opens(text: &str) -> bool {
    let mut scanner = Scanner { rest: text };
    let lone = |label: &str| label.chars().all(|c| c.is_alphanumeric() || c == '_');
    scanner.skip().is_ok() && scanner.rest.starts_with('(') && !is_remark(scanner.rest)
        || text.trim_end().strip_suffix(';').is_some_and(lone)
}

/// Whether the first line is words in parentheses, such as `(second draft)`, with more text below.
fn is_remark(text: &str) -> bool {
    let (line, below) = text.split_once('\n').unwrap_or((text, ""));
    line.contains(')')
        && !line.contains([',', ';', ':'])
        && !below.trim_start().starts_with([';', ',', ')', ':'])
        && !below.trim().is_empty()
}

pub(crate) fn read<T>(text: &str, graphs: &mut Graphs<T>, notes: &mut Notes) -> Parsed<()> {
    graphs.noun = "tree";
    let mut scanner = Scanner { rest: text };
    while let Some(line) = scanner.next_content() {
        scanner.rest = line;
        scanner.skip()?;
        if scanner.rest.is_empty() || scanner.eat(';') {
            continue;
        }
        let start = scanner.rest;
        let tree = scanner.tree(&|_| None);
        if tree.is_err() {
            scanner.skip_command().unwrap_or_else(|_| scanner.rest = "");
        } else if !scanner.eat(';') {
            notes.add("the last tree ends without `;`");
        }
        graphs.add(start, None, tree)?;
    }
    Ok(())
}

/// Reads the words, comments and trees that Newick and NEXUS share.
pub(super) struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
    /// The text from the next line that is neither blank nor a `#` comment.
    fn next_content(&self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        if !is_comment(rest) {
            return Some(rest).filter(|rest| !rest.is_empty());
        }
        content_lines(rest).next().map(|line| from_slice(rest, line))
    }

    /// Skips spaces and `[comments]`, which can nest.
    pub fn skip(&mut self) -> Parsed<()> {
        loop {
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with('[') {
                return Ok(());
            }
            let mut depth = 0usize;
            let end = self.rest.bytes().position(|byte| {
                depth = depth + usize::from(byte == b'[') - usize::from(byte == b']');
                depth == 0
            });
            let Some(end) = end else { return Err(self.abandon("this comment's `[` is never closed")) };
            self.rest = &self.rest[end + 1..];
        }
    }

    /// A fault after which nothing more can be read.
    fn abandon(&mut self, cause: &str) -> Fault {
        let fault = Fault::at(self.rest, cause);
        self.rest = &self.rest[self.rest.len()..];
        fault
    }

    pub fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    /// A quoted word, or the text up to a character that `ends` it. Skips what follows it, too.
    pub fn word(&mut self, ends: impl Fn(char) -> bool) -> Parsed<Cow<'a, str>> {
        let word;
        if self.rest.starts_with(['\'', '"']) {
            let Some(split) = split_quoted(self.rest) else {
                return Err(self.abandon("this quote is never closed"));
            };
            (word, self.rest) = split;
        } else {
            let (bare, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
            (word, self.rest) = (bare.trim_end().into(), rest);
        }
        self.skip()?;
        Ok(word)
    }

    /// Skips past the next `;` that is outside quotes and comments.
    pub fn skip_command(&mut self) -> Parsed<()> {
        let is_mark = |c: char| c.is_whitespace() || "(),:=".contains(c);
        loop {
            self.rest = self.rest.trim_start_matches(is_mark);
            if self.rest.is_empty() || self.eat(';') {
                return Ok(());
            }
            self.word(|c| is_mark(c) || c == ';' || c == '[')?;
        }
    }

    /// Reads a tree, up to its `;` or the end of the text. `translate` gives a leaf's full label.
    pub fn tree<'t>(&mut self, translate: &dyn Fn(&str) -> Option<&'t str>) -> Parsed<Edges> {
        let mut tree = Preorder::default();
        let mut node = tree.add(None)?;
        loop {
            self.skip()?;
            if self.eat('(') {
                node = tree.add(Some(node))?;
                continue;
            }
            let label = self.label_and_length()?;
            tree.label(node, translate(&label).unwrap_or(&label))?;
            while let Some(parent) = tree.parent(node).filter(|_| self.eat(')')) {
                node = parent;
                self.skip()?;
                tree.label(node, &self.label_and_length()?)?;
            }
            let here = self.rest;
            match (tree.parent(node), here.chars().next()) {
                (Some(parent), Some(',')) => {
                    self.eat(',');
                    node = tree.add(Some(parent))?;
                }
                (None, Some(';') | None) => return tree.finish(),
                (Some(_), Some(';') | None) => fail!(here, "the tree ends with a `(` still open"),
                (None, Some(')')) => fail!(here, "this `)` closes nothing"),
                (None, _) => fail!(here, "expected `;` to end the tree, found {}", Self::found(here)),
                (Some(_), _) => fail!(
                    here,
                    "expected `,` or `)`, found {}; a label that holds any of ()[]:;, needs single quotes",
                    Self::found(here)
                ),
            }
        }
    }

    pub fn found(text: &str) -> String {
        let end = text.char_indices().take(20).take_while(|&(_, c)| c != '\n').last();
        end.map_or("the end of the file".to_owned(), |(at, c)| quoted(&text[..at + c.len_utf8()]))
    }

    fn label_and_length(&mut self) -> Parsed<Cow<'a, str>> {
        let ends = |c| matches!(c, '(' | ')' | '[' | ']' | ':' | ';' | ',' | '\n');
        let label = self.word(ends)?;
        // Some programs add a support value and a probability, each after its own colon.
        while self.eat(':') {
            self.skip()?;
            let here = self.rest;
            let length = self.word(|c| ends(c) || c.is_whitespace())?;
            if !length.is_empty() && length.parse::<f64>().is_err() {
                fail!(
                    here,
                    "a branch length is a number, not {}; a label with a `:` needs quotes",
                    quoted(&length)
                );
            }
        }
        Ok(label)
    }
}
