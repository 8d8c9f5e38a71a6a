//! From bytes to text with plain line ends, and from places in it back to lines.

use std::borrow::Cow;
use std::cell::Cell;

use crate::error::{Fault, Parsed, Place, ReadError};
use crate::room;

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 1_000_000_000;

/// The most lines that can stand above the content as a title.
pub const TITLE_LINES: usize = 3;

/// On a line longer than this, a message also gives the column.
const LONG_LINE: usize = 200;

/// What Windows-1252 has at 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

const PACKED: [(&[u8], &str); 5] = [
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"BZh91AY", "compressed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
    (b"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"),
];

/// A file's name and text.
pub struct Source<'a> {
    name: &'a str,
    text: Cow<'a, str>,
    /// Whether some bytes were not UTF-8, and were taken as Windows-1252.
    pub(crate) guessed_encoding: bool,
    /// The offset and line that were last looked up, which keeps a run of look-ups linear.
    cursor: Cell<(usize, usize)>,
}

impl<'a> Source<'a> {
    /// Decodes a file of any usual encoding.
    pub fn decode(bytes: &'a [u8], name: &'a str) -> Result<Self, ReadError> {
        let (text, guessed_encoding) =
            decode(bytes).map_err(|fault| ReadError::new(name, None, &fault.cause))?;
        Ok(Self { name, text, guessed_encoding, cursor: Cell::new((0, 1)) })
    }

    /// The text, in which every line ends in `\n` alone.
    pub fn text(&self) -> &str {
        let text = self.text.trim_start_matches('\u{feff}').trim_end_matches(['\x1a', '\0']);
        // Text that was copied from Markdown may still be in its fence.
        let fenced =
            text.trim().strip_prefix("```").and_then(|text| text.strip_suffix("```")?.split_once('\n'));
        fenced.map_or(text, |(_, inside)| inside)
    }

    pub(crate) fn line(&self, place: Place) -> Option<usize> {
        let offset = place.offset_in(&self.text)?.min(self.text.len().saturating_sub(1));
        let (from, line) = self.cursor.get();
        let between = &self.text.as_bytes()[from.min(offset)..from.max(offset)];
        let ends = between.iter().filter(|&&byte| byte == b'\n').count();
        let line = if offset >= from { line + ends } else { line - ends };
        self.cursor.set((offset, line));
        Some(line)
    }

    /// The error for a fault in this file.
    pub fn error(&self, fault: &Fault) -> ReadError {
        ReadError::new(self.name, fault.place.and_then(|place| self.line(place)), &fault.cause)
    }

    /// The error that ends the reading. Far along a line, it also says how far.
    pub fn last_error(&self, mut fault: Fault) -> ReadError {
        let before = fault.place.and_then(|place| self.text.get(..place.offset_in(&self.text)?));
        let column = before.and_then(|before| before.rsplit('\n').next()).map_or(0, |s| s.chars().count());
        if column > LONG_LINE {
            fault.cause += &format!(" (at column {})", column + 1);
        }
        self.error(&fault)
    }
}

fn decode(bytes: &[u8]) -> Parsed<(Cow<'_, str>, bool)> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Fault::new(format!("a file can have at most {MAX_FILE_BYTES} bytes")));
    }
    if let Some((_, what)) = PACKED.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Fault::new(format!("the file is {what}")));
    }
    let (text, guessed) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Fault::new("the file is in UTF-32; save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => (utf16(bytes, u16::from_le_bytes)?.into(), false),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => (utf16(bytes, u16::from_be_bytes)?.into(), false),
        _ => match str::from_utf8(bytes) {
            Ok(text) => (Cow::Borrowed(text), false),
            Err(_) => (windows_1252(bytes)?.into(), true),
        },
    };
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Fault::new("the file is binary, not text"));
    }
    if !text.contains('\r') {
        return Ok((text, guessed));
    }
    room::ensure(text.len(), 1)?;
    let mut plain = String::with_capacity(text.len());
    for (index, piece) in text.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            plain.push('\n');
        }
        plain.push_str(piece);
    }
    Ok((plain.into(), guessed))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Parsed<String> {
    room::ensure(bytes.len(), 2)?;
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| Fault::new("the file is binary, or damaged UTF-16"))
}

/// Keeps what is valid UTF-8, so that one stray byte in a comment does not garble every name.
fn windows_1252(bytes: &[u8]) -> Parsed<String> {
    room::ensure(bytes.len(), 4)?;
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(
            chunk
                .invalid()
                .iter()
                .map(|&byte| WINDOWS_1252.chars().nth(usize::from(byte & 0x7f)).unwrap_or(char::from(byte))),
        );
    }
    Ok(text)
}

/// Whether a trimmed line is a comment in one of the usual styles.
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
