//! Picking each instance's last answer out of what `solve --json --intermediate` printed.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;

use super::input::Loaded;

/// What tells one answer of a log from another.
#[derive(Deserialize)]
struct Mark {
    index: Option<usize>,
    status: Option<String>,
}

/// The whole answers, each with its place in the bytes.
fn marks(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, Mark)> {
    let mut stream = serde_json::Deserializer::from_slice(bytes).into_iter();
    std::iter::from_fn(move || {
        let start = stream.byte_offset();
        let mark = stream.next()?.ok()?;
        Some((start..stream.byte_offset(), mark))
    })
}

/// Leaves out a last answer that is cut short, as that of a killed run may be.
pub(super) fn whole_answers(bytes: &[u8]) -> &[u8] {
    let end = marks(bytes).last().map_or(0, |(place, _)| place.end);
    let rest = serde_json::from_slice::<serde::de::IgnoredAny>(&bytes[end..]);
    if end > 0 && rest.is_err_and(|error| error.is_eof()) { &bytes[..end] } else { bytes }
}

/// Where there are more answers than instances, blanks out the `feasible` ones that a later one replaces, and
/// those to other instances of the file. The rest keep their lines, for messages.
pub(super) fn last_answers<'a>(bytes: &'a [u8], instances: &[&Loaded]) -> Cow<'a, [u8]> {
    let marks: Vec<_> = marks(bytes).collect();
    let mut kept = Cow::Borrowed(bytes);
    if marks.len() <= instances.len() {
        return kept;
    }
    let chosen = if let [only] = instances { only.index } else { None };
    for (at, (place, mark)) in marks.iter().enumerate() {
        let is_replaced = mark.status.as_deref() == Some("feasible")
            && marks.get(at + 1).is_some_and(|(_, next)| next.index == mark.index);
        if is_replaced || chosen.zip(mark.index).is_some_and(|(chosen, index)| index != chosen) {
            kept.to_mut()[place.clone()]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
        }
    }
    kept
}
