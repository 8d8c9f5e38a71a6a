//! Newick trees, such as `((a:1,b:2)c,'d e')root;`. Every node is a vertex, and in extended Newick
//! the nodes with one tag, such as `#H1`, are one vertex.

use std::borrow::Cow;

use trefoil_formats::text::{content_lines, from_slice, is_comment};
use trefoil_formats::{Parsed, fail, quoted};

use super::scanner::Scanner;
use crate::edges::Edges;
use crate::graphs::Graphs;
use crate::preorder::Preorder;

/// Whether the text begins with `(`, after any comments, and is not a list of pairs; or is a tree of one node.
pub(crate) fn opens(text: &str) -> bool {
    let mut scanner = Scanner { rest: text };
    let lone = |label: &str| label.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_list = |text: &str| {
        !text.contains(';')
            && text.split_once('\n').is_some_and(|(line, below)| {
                line.matches('(').count() == line.matches(')').count() && !below.trim().is_empty()
            })
    };
    scanner.skip().is_ok()
        && scanner.rest.starts_with('(')
        && !is_remark(scanner.rest)
        && !is_list(scanner.rest)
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

pub(crate) fn read<T>(text: &str, graphs: &mut Graphs<T>) -> Parsed<()> {
    graphs.noun = "tree";
    let mut scanner = Scanner { rest: text };
    while let Some(line) = scanner.next_content() {
        scanner.rest = line;
        scanner.skip()?;
        if scanner.rest.is_empty() || scanner.eat(';') {
            continue;
        }
        let start = scanner.rest;
        let tree = scanner.tree(&|_| None, &mut graphs.notes);
        if tree.is_err() {
            scanner.skip_command().unwrap_or_else(|_| scanner.rest = "");
        } else if !scanner.eat(';') {
            graphs.notes.push("the tree ends without `;`".into());
        }
        graphs.add(start, None, tree)?;
    }
    Ok(())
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

    /// Reads a tree, up to its `;` or the end of the text. `translate` gives a leaf's full label.
    pub fn tree<'t>(
        &mut self,
        translate: &dyn Fn(&str) -> Option<&'t str>,
        notes: &mut Vec<String>,
    ) -> Parsed<Edges> {
        let mut tree = Preorder::default();
        let mut node = tree.add(None)?;
        loop {
            self.skip()?;
            if self.eat('(') {
                node = tree.add(Some(node))?;
                continue;
            }
            let (label, is_tagged) = self.label_and_length()?;
            tree.label(node, translate(&label).unwrap_or(&label), is_tagged)?;
            while let Some(parent) = tree.parent(node).filter(|_| self.eat(')')) {
                node = parent;
                self.skip()?;
                let (label, is_tagged) = self.label_and_length()?;
                tree.label(node, &label, is_tagged)?;
            }
            let here = self.rest;
            match (tree.parent(node), here.chars().next()) {
                (Some(parent), Some(',')) => {
                    self.eat(',');
                    node = tree.add(Some(parent))?;
                }
                (None, Some(';') | None) => return tree.finish(notes),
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

    /// A label, and whether it has a `#` outside quotes.
    fn label_and_length(&mut self) -> Parsed<(Cow<'a, str>, bool)> {
        let ends = |c| matches!(c, '(' | ')' | '[' | ']' | ':' | ';' | ',' | '\n');
        let is_quoted = self.rest.starts_with(['\'', '"']);
        let mut label = self.word(ends)?;
        let is_tagged =
            if is_quoted { self.rest.starts_with('#') } else { label.bytes().any(|byte| byte == b'#') };
        if is_quoted && is_tagged {
            label += self.word(ends)?;
        }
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
        Ok((label, is_tagged))
    }
}
