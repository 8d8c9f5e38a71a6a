//! Splitting a table into rows and fields: CSV by RFC 4180, or words between spaces.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use csv_core::{ReadFieldResult, ReaderBuilder};
use trefoil_formats::text::{is_comment, split_quoted};
use trefoil_formats::{Parsed, fail, room};

/// How many rows are looked at to learn a table's form.
const SAMPLE: usize = 64;
const MAX_COLUMNS: usize = 10_000;
/// How far a bracket's partner is looked for.
const MAX_BRACKETED: usize = 200;

pub(super) const OPENERS: [char; 3] = ['(', '[', '{'];
pub(super) const CLOSERS: [char; 3] = [')', ']', '}'];

const BAD_QUOTE: &str =
    "this quote is never closed, or text follows it; a quote inside quotes is written twice";

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    /// Without the empty ones at the end.
    pub fields: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// The fields that are not empty.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty())
    }

    /// The field in a column, unless it is empty.
    pub fn get(&self, column: usize) -> Option<&str> {
        self.fields.get(column).map(|field| &**field).filter(|field| !field.is_empty())
    }
}

pub(super) struct Rows<'a> {
    pub rest: &'a str,
    /// `None` where runs of spaces and tabs separate the fields.
    pub delimiter: Option<u8>,
    /// The `csv` crate's parser, asked field by field, since its reader cannot skip a space before a quote. It is slow to
    /// build and keeps nothing between fields, so forks share it.
    csv: Option<Rc<RefCell<csv_core::Reader>>>,
    /// The comments so far whose mark could be the first letter of a name.
    pub comments: Vec<&'a str>,
    /// With tabs between the fields, what else may have been typed for one.
    pub slips: Slips,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Slips {
    /// Spaces, if no name holds one.
    pub spaces: bool,
    /// Several tabs, if there are just two columns.
    pub runs: bool,
}

impl<'a> Rows<'a> {
    pub fn new(rest: &'a str, delimiter: Option<u8>) -> Self {
        let csv = delimiter.map(|mark| Rc::new(ReaderBuilder::new().delimiter(mark).build().into()));
        Self { rest, delimiter, csv, comments: Vec::new(), slips: Slips::default() }
    }

    /// The same rows again, from here.
    pub fn fork(&self) -> Self {
        Self { csv: self.csv.clone(), comments: Vec::new(), ..*self }
    }

    /// The next few rows, up to any fault.
    pub fn sample(&self) -> Vec<Row<'a>> {
        let (mut rows, mut row) = (self.fork(), Row::default());
        std::iter::from_fn(|| rows.next(&mut row).ok()?.then(|| row.clone())).take(SAMPLE).collect()
    }

    /// Whether any of the rows from here passes a test.
    pub fn any(&self, mut test: impl FnMut(&Row<'a>) -> bool) -> Parsed<bool> {
        let (mut rows, mut row) = (self.fork(), Row::default());
        while rows.next(&mut row)? {
            if test(&row) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads the next row that is not empty into `row`. False at the end.
    pub fn next(&mut self, row: &mut Row<'a>) -> Parsed<bool> {
        row.fields.clear();
        while row.fields.is_empty() && !self.rest.is_empty() {
            let start = self.rest;
            if !start.starts_with(|c: char| c.is_ascii_alphanumeric()) && self.skip_line()? {
                continue;
            }
            while self.field(&mut row.fields)? {
                if row.fields.len() > MAX_COLUMNS {
                    fail!(start, "a row can have at most {MAX_COLUMNS} fields; is this a list of edges?");
                }
            }
            row.line = start[..start.len() - self.rest.len()].trim();
            while row.fields.pop_if(|field| field.is_empty()).is_some() {}
        }
        match row.fields[..] {
            [Cow::Borrowed(only)] if self.slips.spaces => {
                row.fields = only.split_whitespace().take(MAX_COLUMNS).map(Cow::from).collect()
            }
            // Python prints an edge as `(a, b)`.
            [Cow::Borrowed(only)] if self.delimiter.is_none() => {
                if let Some(pair) = only.strip_prefix(OPENERS).and_then(|only| only.strip_suffix(CLOSERS)) {
                    row.fields = pair
                        .splitn(4, ',')
                        .map(|name| name.trim().trim_matches(['\'', '"']).into())
                        .collect();
                }
            }
            [_, _, _, ..] if self.slips.runs => row.fields.retain(|field| !field.is_empty()),
            _ => {}
        }
        Ok(!row.fields.is_empty())
    }

    /// Skips a comment, or a rule such as Markdown's. In CSV, a line that has a delimiter is no comment.
    fn skip_line(&mut self) -> Parsed<bool> {
        let (line, below) =
            self.rest.split_once('\n').map_or((self.rest.trim(), ""), |(line, below)| (line.trim(), below));
        let comment = is_comment(line) && self.delimiter.is_none_or(|mark| !line.contains(char::from(mark)));
        if comment && !is_remark(line) {
            room::push(&mut self.comments, line)?;
        }
        let skips =
            comment || line.chars().all(|c| "-=|+: ".contains(c)) && line.matches(['-', '=']).count() > 2;
        self.rest = if skips { below } else { self.rest };
        Ok(skips)
    }

    /// Reads one field. False at the end of the row.
    fn field(&mut self, fields: &mut Vec<Cow<'a, str>>) -> Parsed<bool> {
        let is_padding = |c: char| {
            c != '\n' && Some(c) != self.delimiter.map(char::from) && (c.is_whitespace() || c == '\u{feff}')
        };
        let is_padded = !self.rest.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
        let start = if is_padded { self.rest.trim_start_matches(is_padding) } else { self.rest };
        // NetworkX writes an edge's attributes in braces.
        let is_tail =
            || self.delimiter.is_none() && fields.len() >= 2 && (is_comment(start) || start.starts_with('{'));
        if start.is_empty() || start.starts_with('\n') || is_tail() {
            self.rest = start.split_once('\n').map_or("", |(_, rest)| rest);
            return Ok(false);
        }
        let Some(mut csv) = self.csv.as_deref().map(RefCell::borrow_mut) else {
            let field;
            (field, self.rest) = word(start)?;
            fields.push(field);
            return Ok(true);
        };
        let (mut length, mut scratch) = (0, [0; 32]);
        let has_more = loop {
            let (result, read, _) = csv.read_field(&start.as_bytes()[length..], &mut scratch);
            length += read;
            if !matches!(result, ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull) {
                break result == ReadFieldResult::Field { record_end: false };
            }
        };
        let written = start[..length - usize::from(has_more)].trim_end();
        self.rest = &start[length..];
        // The crate accepts any quote in silence.
        fields.push(match written.starts_with('"').then(|| split_quoted(written)) {
            None => written.into(),
            Some(Some((field, ""))) => field,
            Some(_) => fail!(start, "{BAD_QUOTE}"),
        });
        Ok(has_more)
    }
}

/// Splits off a word. Quotes or brackets round it let it hold spaces, as NetworkX's `(0, 1)` does.
pub(crate) fn word(text: &str) -> Parsed<(Cow<'_, str>, &str)> {
    // Most words are plain, and their end is found sooner among bytes than among characters.
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'.';
    let (plain, rest) = text.split_at(text.bytes().take_while(is_plain).count());
    if rest.starts_with([' ', '\t', '\n']) {
        return Ok((plain.into(), rest));
    }
    if text.starts_with('"') {
        let split = split_quoted(text).filter(|(_, rest)| !rest.starts_with(char::is_alphanumeric));
        let Some((word, rest)) = split else { fail!(text, "{BAD_QUOTE}") };
        return Ok((word, rest.trim_start_matches([',', ';'])));
    }
    let closer = || text[..text.floor_char_boundary(MAX_BRACKETED)].split('\n').next()?.find(CLOSERS);
    let (word, rest) = text.split_at(match text.starts_with(OPENERS).then(closer).flatten() {
        Some(closer) if text[closer + 1..].starts_with(',') => closer + 2,
        from => {
            let from = from.unwrap_or(0);
            text[from..].find(char::is_whitespace).map_or(text.len(), |end| from + end)
        }
    });
    Ok((word.trim_end_matches([',', ';']).into(), rest))
}

/// Whether a field is written as a number, with a decimal point or comma.
pub(super) fn is_number(field: &str) -> bool {
    field.bytes().any(|byte| byte.is_ascii_digit())
        && field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b',' | b'e' | b'E'))
}

/// Whether a line is a comment whose mark stands apart, as no name's first letter does.
pub(super) fn is_remark(line: &str) -> bool {
    let text = line.trim_start_matches(['#', '%', '/']);
    is_comment(line) && (line.len() - text.len() > 1 || text.chars().next().is_none_or(char::is_whitespace))
}
