//! TOML's structure, in twelve bytes a value.
//!
//! `toml_parser` does the lexing and decodes keys and scalars. The `toml` crate's own tree is not
//! used because it takes several hundred bytes for each link of a chain.

use std::borrow::Cow;

use toml_parser::decoder::ScalarKind;
use toml_parser::lexer::{Lexer, TokenKind};
use toml_parser::{Expected, ParseError, Raw, Source, Span};

use crate::error::{Fault, Parsed, quoted};
use crate::{fail, room};

/// How deep lists and tables can nest. No instance needs more than four levels.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A scalar, with the kind of its token.
    Scalar(TokenKind),
    /// Its items follow it.
    List,
    /// Its keys and values follow it, in turn. A dotted key or a `[heading]` makes a table too.
    Table,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    /// Where it begins in the text.
    pub start: u32,
    /// Where a scalar ends in the text; for the others, the first node that is not inside.
    pub end: u32,
}

/// A document's values in the order written. The first is the top-level table.
pub struct Tree<'a> {
    pub(super) text: &'a str,
    pub(super) nodes: Vec<Node>,
}

impl<'a> Tree<'a> {
    /// Parses a document.
    pub fn parse(text: &'a str) -> Parsed<Self> {
        let mut parser = Parser::new(text, false);
        parser.document()?;
        Ok(parser.tree)
    }

    /// Parses an inline table from a command line, where words need no quotes.
    pub fn parse_inline(text: &'a str) -> Parsed<Self> {
        let mut parser = Parser::new(text, true);
        parser.value(0)?;
        parser.expect(TokenKind::Eof, "the end")?;
        Ok(parser.tree)
    }

    /// The text of a key or a scalar without its quotes and escapes.
    pub(super) fn decode(&self, node: Node) -> Parsed<Cow<'a, str>> {
        match node.kind {
            Kind::Scalar(TokenKind::Atom) => Ok(self.text[node.start as usize..node.end as usize].into()),
            _ => self.decode_scalar(node).map(|(_, text)| text),
        }
    }

    pub(super) fn decode_scalar(&self, node: Node) -> Parsed<(ScalarKind, Cow<'a, str>)> {
        let written = &self.text[node.start as usize..];
        let Kind::Scalar(token) = node.kind else { fail!(written, "expected a single value") };
        let written = &written[..(node.end - node.start) as usize];
        room::ensure(written.len(), 2)?;
        let raw = Raw::new_unchecked(written, token.encoding(), Span::new_unchecked(0, written.len()));
        let (mut text, mut error) = (Cow::Borrowed(""), None::<ParseError>);
        let kind = raw.decode_scalar(&mut text, &mut error);
        let Some(error) = error else { return Ok((kind, text)) };
        if token == TokenKind::Atom && written.contains('\u{a0}') {
            fail!(written, "TOML does not take a no-break space for a space; type a plain one");
        } else if token == TokenKind::Atom {
            fail!(written, "{} is not a TOML value; put text in straight quotes", quoted(written));
        }
        let expected = error.expected().unwrap_or(&[]).iter().filter_map(|expected| match expected {
            Expected::Literal(literal) => Some(quoted(literal)),
            Expected::Description(description) => Some((*description).to_owned()),
            _ => None,
        });
        let expected = expected.collect::<Vec<_>>().join(", ");
        let advice = if expected.is_empty() { expected } else { format!("; expected {expected}") };
        // An unclosed string is at fault where it opens, not at the end of the file.
        let at = error.unexpected().map(|span| span.start()).filter(|&at| at < written.len());
        fail!(at.and_then(|at| written.get(at..)).unwrap_or(written), "{}{advice}", error.description())
    }
}

struct Parser<'a> {
    tree: Tree<'a>,
    lexer: Lexer<'a>,
    /// The next token that is not a space or a comment, and its extent.
    kind: TokenKind,
    start: usize,
    end: usize,
    bare_words: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, bare_words: bool) -> Self {
        let (tree, lexer) = (Tree { text, nodes: Vec::new() }, Source::new(text).lex());
        let mut parser = Self { tree, lexer, kind: TokenKind::Eof, start: 0, end: 0, bare_words };
        parser.advance();
        parser
    }

    fn advance(&mut self) {
        let token =
            self.lexer.find(|token| !matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment));
        if let Some(token) = token {
            (self.kind, self.start, self.end) = (token.kind(), token.span().start(), token.span().end());
        }
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.kind == kind;
        if found {
            self.advance();
        }
        found
    }

    fn skip_newlines(&mut self) {
        while self.eat(TokenKind::Newline) {}
    }

    fn here(&self) -> &'a str {
        &self.tree.text[self.start..self.end]
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let found = match self.kind {
            TokenKind::Eof => "the end of the file".to_owned(),
            TokenKind::Newline => "the end of the line".to_owned(),
            _ => quoted(self.here()),
        };
        Fault::at(self.here(), format!("expected {wanted}, found {found}"))
    }

    fn expect(&mut self, kind: TokenKind, wanted: &str) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn open(&mut self, kind: Kind) -> Parsed<usize> {
        room::push(&mut self.tree.nodes, Node { kind, start: self.start as u32, end: self.end as u32 })?;
        Ok(self.tree.nodes.len() - 1)
    }

    fn close(&mut self, index: usize) {
        self.tree.nodes[index].end = self.tree.nodes.len() as u32;
    }

    fn document(&mut self) -> Parsed<()> {
        let root = self.open(Kind::Table)?;
        let mut section = None;
        loop {
            self.skip_newlines();
            if matches!(self.kind, TokenKind::Eof | TokenKind::LeftSquareBracket) {
                section.take().into_iter().for_each(|section| self.close(section));
            }
            if self.kind == TokenKind::Eof {
                self.close(root);
                return Ok(());
            }
            if self.eat(TokenKind::LeftSquareBracket) {
                self.key()?;
                section = Some(self.open(Kind::Table)?);
                self.expect(TokenKind::RightSquareBracket, "`]`")?;
            } else {
                self.pair(0)?;
            }
            if self.kind != TokenKind::Eof {
                self.expect(TokenKind::Newline, "the end of the line")?;
            }
        }
    }

    fn key(&mut self) -> Parsed<()> {
        if !matches!(self.kind, TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString) {
            return Err(self.unexpected("a key"));
        }
        let index = self.open(Kind::Scalar(self.kind))?;
        self.tree.decode(self.tree.nodes[index])?;
        self.advance();
        Ok(())
    }

    fn pair(&mut self, depth: usize) -> Parsed<()> {
        let key = self.here();
        self.key()?;
        if self.eat(TokenKind::Dot) {
            let table = self.open(Kind::Table)?;
            self.pair(self.deeper(depth)?)?;
            self.close(table);
            return Ok(());
        }
        if !self.eat(TokenKind::Equals) {
            return Err(self.unexpected(&format!("`=` after {}", quoted(key))));
        }
        self.value(depth)
    }

    fn deeper(&self, depth: usize) -> Parsed<usize> {
        if depth == MAX_DEPTH {
            fail!(self.here(), "lists and tables are nested more than {MAX_DEPTH} deep");
        }
        Ok(depth + 1)
    }

    fn value(&mut self, depth: usize) -> Parsed<()> {
        match self.kind {
            TokenKind::LeftSquareBracket => self.items(Kind::List, self.deeper(depth)?),
            TokenKind::LeftCurlyBracket => self.items(Kind::Table, self.deeper(depth)?),
            kind if kind == TokenKind::Atom || kind.encoding().is_some() => self.scalar(),
            _ => Err(self.unexpected("a value")),
        }
    }

    fn scalar(&mut self) -> Parsed<()> {
        let index = self.open(Kind::Scalar(self.kind))?;
        let (bare, mut end) = (self.kind == TokenKind::Atom, self.end);
        self.advance();
        // The lexer splits a number at its decimal point.
        while bare && self.start == end && matches!(self.kind, TokenKind::Dot | TokenKind::Atom) {
            end = self.end;
            self.advance();
        }
        self.tree.nodes[index].end = end as u32;
        let node = self.tree.nodes[index];
        let written = &self.tree.text[node.start as usize..end];
        let plain = written.bytes().all(|byte| byte.is_ascii_digit())
            || ["true", "false"].iter().any(|word| written.eq_ignore_ascii_case(word));
        if !(bare && (plain || self.bare_words)) {
            self.tree.decode_scalar(node)?;
        }
        Ok(())
    }

    fn items(&mut self, kind: Kind, depth: usize) -> Parsed<()> {
        let (closer, wanted) = match kind {
            Kind::List => (TokenKind::RightSquareBracket, "`,` or `]`"),
            _ => (TokenKind::RightCurlyBracket, "`,` or `}`"),
        };
        let (opener, index) = (self.here(), self.open(kind)?);
        self.advance();
        let mut separated = true;
        loop {
            self.skip_newlines();
            if self.eat(closer) {
                self.close(index);
                return Ok(());
            } else if self.kind == TokenKind::Eof {
                fail!(opener, "this `{opener}` is never closed");
            } else if !separated {
                return Err(self.unexpected(wanted));
            } else if kind == Kind::List {
                self.value(depth)?;
            } else {
                self.pair(depth)?;
            }
            self.skip_newlines();
            separated = self.eat(TokenKind::Comma);
        }
    }
}
