//! Places in the text being read, and how a message shows one.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::words::printable;

/// The characters of a line that are shown on either side of a place.
const CONTEXT: usize = 48;

/// A stretch of the text being read. It is the addresses of a slice of that text, so readers carry no offsets
/// and count no lines: [`Source`](crate::Source) finds the line when it is needed.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    start: usize,
    length: usize,
}

impl Place {
    pub(crate) fn new(addresses: Range<usize>) -> Self {
        Self { start: addresses.start, length: addresses.len() }
    }

    pub(crate) fn addresses(self) -> Range<usize> {
        self.start..self.start + self.length
    }

    /// The position in `text`, if this is a place in it.
    pub(crate) fn offset_in(self, text: &str) -> Option<usize> {
        let offset = self.start.checked_sub(text.as_ptr().addr()).filter(|&offset| offset <= text.len());
        offset.map(|offset| text.floor_char_boundary(offset))
    }

    /// Where `part` of `value` was written, if `value` was written here, perhaps in quotes. Escapes blur it.
    #[must_use]
    pub fn of_part(self, value: &str, part: &str) -> Self {
        match (self.length.checked_sub(value.len()), Self::from(part).offset_in(value)) {
            (Some(quotes), Some(offset)) => {
                Self { start: self.start + quotes.div_ceil(2) + offset, length: part.len() }
            }
            _ => self,
        }
    }

    /// Two lines: the line of `text` that has this place, and marks under the place.
    pub(crate) fn excerpt(self, text: &str, line: usize) -> Option<[String; 2]> {
        let offset = self.offset_in(text)?.min(text.strip_suffix('\n').unwrap_or(text).len());
        let shown = |part: &str| printable(&part.replace('\t', " ")).into_owned();
        let in_line = |&(_, c): &(usize, char)| c != '\n';
        let (before, after) = text.split_at(offset);
        let from = before.char_indices().rev().take_while(in_line).take(CONTEXT).last();
        let to = after.char_indices().take_while(in_line).take(2 * CONTEXT).last();
        let (cut, before) = before.split_at(from.map_or(offset, |(at, _)| at));
        let (after, rest) = after.split_at(to.map_or(0, |(at, c)| at + c.len_utf8()));
        let dots = |next: Option<char>| if next.is_some_and(|c| c != '\n') { "..." } else { "" };
        let before = format!("{}{}", dots(cut.chars().next_back()), shown(before));
        let marks = "^".repeat(shown(&after[..after.floor_char_boundary(self.length)]).width().max(1));
        let gutter = line.to_string();
        Some([
            format!("  {gutter} | {before}{}{}", shown(after), dots(rest.chars().next())),
            format!("  {} | {}{marks}", " ".repeat(gutter.len()), " ".repeat(before.width())),
        ])
    }
}

impl From<&str> for Place {
    fn from(slice: &str) -> Self {
        Self { start: slice.as_ptr().addr(), length: slice.len() }
    }
}
