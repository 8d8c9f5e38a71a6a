//! The tokens of the DOT language.

use std::borrow::Cow;

use trefoil_formats::{Parsed, fail};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a number, a quoted string or an HTML string.
    Id(Cow<'a, str>),
    /// In lower case.
    Keyword(&'static str),
    /// `--` or `->`.
    Edge,
    Mark(char),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// Holds one token at a time.
pub(super) struct Lexer<'a> {
    pub token: Token<'a>,
    /// The token as it was written.
    pub written: &'a str,
    rest: &'a str,
    /// A name without quotes that holds what looks like a space.
    pub spaced: Option<&'a str>,
}

/// DOT counts every character beyond ASCII as a letter, spaces too.
fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || !c.is_ascii()
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Parsed<Self> {
        let mut lexer = Self { token: Token::End, written: text, rest: text, spaced: None };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Returns the token, and moves to the next.
    pub fn advance(&mut self) -> Parsed<Token<'a>> {
        self.skip()?;
        let start = self.rest;
        let next = match start.as_bytes() {
            [] => Token::End,
            [b'-', b'-' | b'>', ..] => {
                self.take(2);
                Token::Edge
            }
            [b'"', ..] => Token::Id(self.strings()?),
            [b'<', ..] => Token::Id(self.html()?.into()),
            [b'-', b'0'..=b'9' | b'.', ..] => self.name(1),
            _ if start.starts_with(is_name) => self.name(0),
            [mark, ..] => {
                self.take(1);
                Token::Mark(char::from(*mark))
            }
        };
        self.written = &start[..start.len() - self.rest.len()];
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn skip(&mut self) -> Parsed<()> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest = self.rest.trim_start_matches(|c| c != '\n');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let Some((_, rest)) = comment.split_once("*/") else {
                    fail!(comment, "this `/*` is never closed")
                };
                self.rest = rest;
            } else {
                return Ok(());
            }
        }
    }

    fn name(&mut self, sign: usize) -> Token<'a> {
        let name =
            self.take(self.rest[sign..].find(|c| !is_name(c)).map_or(self.rest.len(), |end| sign + end));
        if !name.is_ascii() && name.contains(char::is_whitespace) {
            self.spaced.get_or_insert(name);
        }
        let keyword = KEYWORDS.into_iter().find(|keyword| name.eq_ignore_ascii_case(keyword));
        keyword.map_or(Token::Id(name.into()), Token::Keyword)
    }

    /// A quoted string, and any more that `+` joins to it.
    fn strings(&mut self) -> Parsed<Cow<'a, str>> {
        let mut text = self.string()?;
        loop {
            let after = self.rest;
            self.skip()?;
            if !self.rest.starts_with('+') {
                self.rest = after;
                return Ok(text);
            }
            let plus = self.take(1);
            self.skip()?;
            if !self.rest.starts_with('"') {
                fail!(plus, "`+` joins two quoted strings");
            }
            text.to_mut().push_str(&self.string()?);
        }
    }

    /// Only `\"` is an escape, and a backslash before a line end joins the lines.
    fn string(&mut self) -> Parsed<Cow<'a, str>> {
        let mut escaped = false;
        let length = self.rest.bytes().skip(1).position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let Some(length) = length else { fail!(self.rest, "this quote is never closed") };
        let text = &self.take(length + 2)[1..=length];
        Ok(if text.contains('\\') {
            text.replace("\\\"", "\"").replace("\\\n", "").into()
        } else {
            text.into()
        })
    }

    fn html(&mut self) -> Parsed<&'a str> {
        let mut depth = 0usize;
        let end = self.rest.bytes().position(|byte| {
            depth = depth + usize::from(byte == b'<') - usize::from(byte == b'>');
            depth == 0
        });
        let Some(end) = end else { fail!(self.rest, "this `<` is never closed") };
        Ok(&self.take(end + 1)[1..end])
    }
}
