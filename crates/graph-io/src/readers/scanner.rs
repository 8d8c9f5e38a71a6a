//! The words and comments that Newick and NEXUS share.

use std::borrow::Cow;

use trefoil_formats::text::split_quoted;
use trefoil_formats::{Fault, Parsed, quoted};

pub(super) struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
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

    /// The beginning of a text, for a message.
    pub fn found(text: &str) -> String {
        let end = text.char_indices().take(20).take_while(|&(_, c)| c != '\n').last();
        end.map_or("the end of the file".to_owned(), |(at, c)| quoted(&text[..at + c.len_utf8()]))
    }
}
