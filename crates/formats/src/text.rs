//! Lines and words of a text.

use std::borrow::Cow;

use crate::place::Place;

/// The most lines that can stand above the content as a title.
pub const TITLE_LINES: usize = 3;

/// Whether a trimmed line is a comment in one of the usual styles.
#[inline]
pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// The lines that are neither blank nor comments, trimmed.
pub fn content_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// The words of a line of numbers, up to any comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty())
        .take_while(|word| !is_comment(word))
}

/// Whether a word is a whole number without a sign, of any size.
#[inline]
pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The text from one of its slices on.
pub fn from_slice<'a>(text: &'a str, slice: &str) -> &'a str {
    Place::from(slice).offset_in(text).and_then(|offset| text.get(offset..)).unwrap_or(text)
}

/// The rest of `text` if it begins with `prefix` in any letter case.
pub fn strip_keyword<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits text that begins with a quote into what is quoted, where a doubled quote stands for one,
/// and the rest. `None` if the quote is never closed.
pub fn split_quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let (quote, body) = text.split_at_checked(1)?;
    let mut end = body.find(quote)?;
    let first = end;
    while body[end + 1..].starts_with(quote) {
        end += 2 + body[end + 2..].find(quote)?;
    }
    let inside = &body[..end];
    let inside = if end == first { inside.into() } else { inside.replace(&quote.repeat(2), quote).into() };
    Some((inside, &body[end + 1..]))
}
