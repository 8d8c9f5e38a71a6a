//! Phrases as sentences.

/// The text with a capital first letter and a full stop.
pub fn sentence(text: &str) -> String {
    capitalised(text) + if text.ends_with('.') { "" } else { "." }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
