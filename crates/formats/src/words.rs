//! Keywords in any spelling, and suggestions for misspelt ones.

use crate::error::{printable, quoted};

/// Longer words are no misspelling of any keyword, and comparing them would be slow.
const LONGEST: usize = 64;

/// The value of a flag or a key cannot be used. The message says what could.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(String);

impl BadValue {
    /// An error with this message, made safe to print.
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
pub fn choose<T: Copy>(
    what: &str,
    word: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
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
