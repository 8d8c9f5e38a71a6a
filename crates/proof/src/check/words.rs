//! The words of one line of a proof.

use std::iter::Peekable;
use std::str::SplitAsciiWhitespace;

use trefoil_formats::quoted;

use super::fault::Checked;

pub(super) struct Words<'a>(Peekable<SplitAsciiWhitespace<'a>>);

impl<'a> Words<'a> {
    /// The words before the semicolon that ends a line.
    pub fn of(line: &'a str) -> Checked<Self> {
        let rule =
            line.strip_suffix(';').ok_or("the line does not end with `;`; the proof may be truncated")?;
        Ok(Self(rule.split_ascii_whitespace().peekable()))
    }

    /// The next word, if there is one.
    pub fn optional(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    pub fn next(&mut self) -> Checked<&'a str> {
        self.0.next().ok_or_else(|| "the line ends too soon".into())
    }

    /// Takes the next word, if it is this one.
    pub fn take(&mut self, word: &str) -> bool {
        self.0.next_if_eq(&word).is_some()
    }

    /// Takes the next word, if it is a label.
    pub fn label(&mut self) -> Option<&'a str> {
        self.0.next_if(|word| word.starts_with('@'))
    }

    /// Takes these words, which are separated by spaces.
    pub fn expect(&mut self, words: &str) -> Checked<()> {
        if words.split(' ').all(|word| self.take(word)) {
            Ok(())
        } else {
            Err(format!("expected `{words}`").into())
        }
    }

    /// Takes a 0 or a 1.
    pub fn bit(&mut self) -> Checked<bool> {
        if self.take("0") { Ok(false) } else { self.expect("1").map(|()| true) }
    }

    pub fn number(&mut self) -> Checked<i64> {
        number(self.next()?)
    }

    pub fn end(mut self) -> Checked<()> {
        self.0.next().map_or(Ok(()), |word| Err(format!("expected `;`, not {}", quoted(word)).into()))
    }
}

pub(super) fn number(word: &str) -> Checked<i64> {
    word.parse().map_err(|_| format!("expected a number below 2^63, not {}", quoted(word)).into())
}
