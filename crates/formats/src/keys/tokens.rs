//! What is done with TOML's tokens, before or without parsing it.

use toml_parser::lexer::TokenKind;

use crate::error::Parsed;
use crate::text::{content_lines, from_slice, strip_keyword};
use crate::{fail, room};

fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    toml_parser::Source::new(text)
        .lex()
        .map(|token| (token.kind(), &text[token.span().start()..token.span().end()]))
}

/// The instances in a stream of TOML. Each after the first begins at its key `puzzle`.
pub fn split_toml(text: &str) -> Parsed<Vec<&str>> {
    let (mut starts, mut begins_line) = (Vec::new(), true);
    for (kind, written) in tokens(text).filter(|&(kind, _)| kind != TokenKind::Whitespace) {
        if begins_line && written.trim_matches(['"', '\'']).eq_ignore_ascii_case("puzzle") {
            let rest = from_slice(text, written);
            if rest[written.len()..].trim_start().starts_with('=') {
                room::push(&mut starts, text.len() - rest.len())?;
            }
        }
        begins_line = kind == TokenKind::Newline;
    }
    if starts.len() < 2 {
        return Ok(vec![text]);
    }
    let above = content_lines(&text[..std::mem::take(&mut starts[0])]).next();
    starts.push(text.len());
    let texts: Vec<_> = starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect();
    match above.or_else(|| texts[..texts.len() - 1].iter().find_map(|text| stray_task(text))) {
        Some(line) => fail!(line, "in a file of several instances, `puzzle` must be the first key of each"),
        None => Ok(texts),
    }
}

/// A `task` that a blank line parts from its instance, and none from the next.
fn stray_task(text: &str) -> Option<&str> {
    let mut last =
        content_lines(text.rsplit_once("\n\n")?.1).filter(|line| strip_keyword(line, "title").is_none());
    last.next().filter(|line| strip_keyword(line, "task").is_some() && last.next().is_none())
}

/// The bracket or the long string that is still open at the end of a text.
pub(super) fn left_open(text: &str) -> Option<&str> {
    let mut open = Vec::new();
    for (kind, written) in tokens(text) {
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open.push(written),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(open.pop()),
            TokenKind::MlBasicString | TokenKind::MlLiteralString if !written.ends_with(&written[..3]) => {
                return Some(written);
            }
            _ => {}
        }
    }
    open.pop()
}

/// Puts quotes round each word that follows an `=`, as a command line need not.
pub(super) fn quote_words(text: &str) -> String {
    let mut is_value = false;
    let quote = |(kind, written): (TokenKind, &str)| {
        let is_word = is_value && kind == TokenKind::Atom && written.starts_with(char::is_alphabetic);
        is_value = kind == TokenKind::Equals || is_value && kind == TokenKind::Whitespace;
        if is_word { format!("'{written}'") } else { written.to_owned() }
    };
    tokens(text).map(quote).collect()
}
