//! Newick trees, such as `((a:1,b:2)c,'d e')root;`. Every node is a vertex, and in extended Newick
//! the nodes with one tag, such as `#H1`, are one vertex.

use std::borrow::Cow;

use trefoil_formats::text::{content_lines, from_slice, is_comment, split_quoted};
use trefoil_formats::{Fault, Parsed, fail, quoted};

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

    /// Skips spaces and `[comments]`.
    pub fn skip(&mut self) -> Parsed<()> {
        loop {
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with('[') {
                return Ok(());
            }
            self.skip_comment()?;
        }
    }

    /// Skips the comment that begins here, and those nested in it.
    pub fn skip_comment(&mut self) -> Parsed<()> {
        let mut depth = 0usize;
        let end = self.rest.bytes().position(|byte| {
            depth = depth + usize::from(byte == b'[') - usize::from(byte == b']');
            depth == 0
        });
        let Some(end) = end else { return Err(self.abandon("this comment's `[` is never closed")) };
        self.rest = &self.rest[end + 1..];
        Ok(())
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

    /// A quoted word, or the text up to a character that `ends` it, without any comment inside. Skips what follows it.
    pub fn word(&mut self, ends: impl Fn(char) -> bool) -> Parsed<Cow<'a, str>> {
        let word = match self.quoted(&ends)? {
            Some(word) => word,
            None => {
                let mut word = Cow::Borrowed(self.bare(&ends));
                while self.rest.starts_with('[') && !word.ends_with(char::is_whitespace) {
                    self.skip_comment()?;
                    if !self.rest.starts_with(|c: char| c.is_whitespace() || c == '\'') {
                        word += self.bare(&ends);
                    }
                }
                match word {
                    Cow::Borrowed(word) => word.trim_end().into(),
                    Cow::Owned(word) => word.trim_end().to_owned().into(),
                }
            }
        };
        self.skip()?;
        Ok(word)
    }

    fn bare(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let bare;
        (bare, self.rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        bare
    }

    /// A word in single quotes. Neither format gives double quotes a meaning, so they count only round a whole word.
    fn quoted(&mut self, ends: impl Fn(char) -> bool) -> Parsed<Option<Cow<'a, str>>> {
        let is_whole = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() && !ends(c));
        let split = match self.rest.chars().next() {
            Some('"') => {
                split_quoted(self.rest).filter(|(word, rest)| !word.contains('\n') && is_whole(rest))
            }
            Some('\'') => match split_quoted(self.rest) {
                Some((word, rest)) if is_whole(rest) || !word.contains('\n') => Some((word, rest)),
                _ => {
                    return Err(
                        self.abandon("this quote is never closed; a quote inside quotes is written twice")
                    );
                }
            },
            _ => None,
        };
        Ok(split.map(|(word, rest)| {
            self.rest = rest;
            word
        }))
    }

    /// The next word before the `;` that ends a command.
    pub fn next_in_command(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        let is_mark = |c: char| c.is_whitespace() || "(),:=".contains(c);
        loop {
            self.rest = self.rest.trim_start_matches(is_mark);
            match self.rest.chars().next() {
                None | Some(';') => return Ok(None),
                Some('[') => self.skip_comment()?,
                Some(_) => return self.word(|c| is_mark(c) || c == ';' || c == '[').map(Some),
            }
        }
    }

    /// Skips past the next `;` that is outside quotes and comments.
    pub fn skip_command(&mut self) -> Parsed<()> {
        while self.next_in_command()?.is_some() {}
        self.eat(';');
        Ok(())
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

    pub fn found(text: &str) -> String {
        let end = text.char_indices().take(20).take_while(|&(_, c)| c != '\n').last();
        end.map_or("the end of the file".to_owned(), |(at, c)| quoted(&text[..at + c.len_utf8()]))
    }

    /// A label, and whether it has a `#` outside quotes.
    fn label_and_length(&mut self) -> Parsed<(Cow<'a, str>, bool)> {
        let ends = |c| matches!(c, '(' | ')' | '[' | ']' | ':' | ';' | ',' | '\n');
        let is_quoted = self.rest.starts_with(['\'', '"']);
        let mut label = self.word(ends)?;
        let is_tagged = if is_quoted { self.rest.starts_with('#') } else { label.contains('#') };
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
