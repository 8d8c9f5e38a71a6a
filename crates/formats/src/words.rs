//! The words of messages: text that is safe to print, keywords in any spelling, and suggestions.

use std::borrow::Cow;

/// Longer words are no misspelling of any keyword, and comparing them would be slow.
const LONGEST: usize = 64;

/// The value of a flag or a key cannot be used. The message says what could.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(String);

impl BadValue {
    /// An error with this message, made safe to print.
    #[doc(hidden)]
    pub fn new(message: &str) -> Self {
        Self(printable(message).into_owned())
    }
}

/// A keyword without its letter case and the marks between its words.
pub fn fold(word: &str) -> String {
    let letters = word.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '_' | '–'));
    letters.take(LONGEST).flat_map(char::to_lowercase).collect()
}

/// The choice that `word` is most likely a misspelling or an abbreviation of, if any is close.
pub fn suggest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = fold(word);
    let distance = |choice: &'a str| {
        let folded = fold(choice);
        let edits = strsim::osa_distance(&word, &folded);
        let shorter = word.len().min(folded.len());
        let abbreviated = shorter >= 3 && (folded.starts_with(&word) || word.starts_with(&folded));
        (edits <= word.len().max(folded.len()).div_ceil(4).max(1) || abbreviated).then_some((edits, choice))
    };
    choices.into_iter().filter_map(distance).min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
}

/// The choice that `word` names. `what` is the kind of thing that it should be.
pub fn choose<'a, T: Copy>(
    what: &str,
    word: &str,
    choices: &[T],
    name: impl Fn(T) -> &'a str,
) -> Result<T, BadValue> {
    let folded = fold(word);
    if let Some(&choice) = choices.iter().find(|&&choice| fold(name(choice)) == folded) {
        return Ok(choice);
    }
    let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
    let advice = match suggest(word, names.iter().copied()) {
        Some(close) => format!("did you mean `{close}`?"),
        None => format!("the choices are {}", names.join(", ")),
    };
    Err(BadValue(format!("unknown {what} {}; {advice}", quoted(word))))
}

/// Whether a terminal would act on a character rather than show it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its control characters and direction overrides written as escapes, such as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// The beginning of some text from a file, in backticks.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// A number of things, such as `1 edge` or `2 edges`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
