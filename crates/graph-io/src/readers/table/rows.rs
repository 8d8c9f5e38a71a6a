//! Splitting a list of edges into rows and fields.
//!
//! The `csv` crate is not used because it accepts an unclosed quote in silence, and knows neither
//! runs of spaces nor a space before a quote.

use std::borrow::Cow;

use trefoil_formats::text::{
    content_lines, from_slice, is_comment, is_digits, split_quoted, strip_keyword, words,
};
use trefoil_formats::{Parsed, fail, quoted};

/// How many rows are looked at to learn a table's form.
pub(super) const SAMPLE: usize = 64;
const MAX_COLUMNS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// Any run of spaces and tabs.
    Spaces,
    /// Any run of tabs, so that names can hold spaces.
    Tabs,
    /// Each of these ends a field, which may be empty.
    Each(char),
}

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    /// Without the empty ones at the end.
    pub fields: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// The fields that are not empty.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty())
    }
}

#[derive(Clone)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    pub separator: Separator,
    /// With tabs between fields, whether names have had spaces in them; `None` before any tab.
    spaced_names: Option<bool>,
    /// The last comment that could have been a row whose first name begins with `#` or `%`.
    pub doubtful_comment: Option<&'a str>,
}

impl<'a> Rows<'a> {
    fn with(rest: &'a str, separator: Separator) -> Self {
        Self { rest, separator, spaced_names: None, doubtful_comment: None }
    }

    /// Takes the separator that splits the most rows evenly, or the one that Excel's `sep=` line names.
    pub fn new(text: &'a str) -> Self {
        let with = Self::with;
        let first = content_lines(text).next().unwrap_or(text);
        if let Some(&[mark]) = strip_keyword(first, "sep=").map(str::as_bytes) {
            return with(&from_slice(text, first)[first.len()..], Separator::Each(mark.into()));
        }
        let marks = ['\t', ';', ',', '|'].map(Separator::Each);
        let scored = [Separator::Tabs]
            .into_iter()
            .chain(marks)
            .map(|separator| (with(text, separator).score(), separator));
        let best = scored.rev().max_by_key(|&(score, _)| score).filter(|&(score, _)| score.0 > 0);
        with(text, best.map_or(Separator::Spaces, |(_, separator)| separator))
    }

    /// How many of the first rows split into two names or more, and how many into as many as the last.
    fn score(self) -> (usize, usize) {
        // A row counts for tabs only if it has one.
        let sample = Self { spaced_names: Some(true), ..self }.sample();
        let splits = |row: &&Row| {
            let first = &row.fields[0];
            // Neither `1 2 0,5` nor `a b {'x': 1, 'y': 2}` is split at its comma.
            let spaced = first.contains(" {")
                || first.split_whitespace().take(2).filter(|word| is_digits(word)).count() == 2;
            // Nor is `a,<tab>b` split at its tab.
            let padded = first.ends_with([',', ';']) && !row.line.starts_with('"');
            row.names().count() > 1 && !spaced && !padded
        };
        let widths: Vec<_> = sample.iter().filter(splits).map(|row| row.fields.len()).collect();
        // Titles aside, most rows must agree.
        if 2 * widths.len() < sample.len()
            && !sample.last().is_some_and(|last| sample.len() <= 4 && splits(&last))
        {
            return (0, 0);
        }
        (widths.len(), widths.iter().filter(|&width| Some(width) == widths.last()).count())
    }

    /// The next few rows, up to any fault.
    pub fn sample(&self) -> Vec<Row<'a>> {
        let (mut rows, mut row) = (self.clone(), Row::default());
        std::iter::from_fn(|| rows.next(&mut row).ok()?.then(|| row.clone())).take(SAMPLE).collect()
    }

    /// Reads the next row that is not empty into `row`. False at the end.
    pub fn next(&mut self, row: &mut Row<'a>) -> Parsed<bool> {
        row.fields.clear();
        while row.fields.is_empty() {
            if self.rest.is_empty() {
                return Ok(false);
            }
            let start = self.rest;
            let comment = is_comment(start.trim_start_matches(|c: char| c.is_whitespace() && c != '\n'));
            if !comment {
                while self.field(&mut row.fields)? {}
            }
            let end = self.rest.trim_start_matches(|c| c != '\n');
            row.line = start[..start.len() - end.len()].trim();
            self.rest = end.get(1..).unwrap_or(end);
            if comment
                && matches!(self.separator, Separator::Each(mark) if row.line.contains(mark) && !row.line.contains(' '))
            {
                self.doubtful_comment = Some(row.line);
            }
            while row.fields.pop_if(|field| field.is_empty()).is_some() {}
        }
        if self.separator == Separator::Tabs {
            if row.fields.len() > 1 {
                let spaced = || row.names().take(2).any(|name| name.contains(' '));
                self.spaced_names = Some(self.spaced_names == Some(true) || spaced());
            } else if self.spaced_names.map_or_else(|| words(row.line).all(is_digits), |spaced| !spaced) {
                // Some rows were typed with spaces, and some with tabs.
                let mut spaced = Row::default();
                if Self::with(row.line, Separator::Spaces).next(&mut spaced)? {
                    *row = spaced;
                }
            }
        }
        if row.fields.len() > 2 && matches!(&*row.fields[1], "-" | "--" | "->" | "<->" | "–" | "→") {
            row.fields.remove(1);
        }
        Ok(true)
    }

    /// Reads one field. False if it was the last of its row.
    fn field(&mut self, fields: &mut Vec<Cow<'a, str>>) -> Parsed<bool> {
        let separator = self.separator;
        let separates = |c: char| match separator {
            Separator::Spaces => c.is_whitespace(),
            Separator::Tabs => c == '\t',
            Separator::Each(mark) => c == mark,
        };
        let is_padding = |c: char| c.is_whitespace() && c != '\n' && separator != Separator::Each(c);
        let start = self.rest.trim_start_matches(is_padding);
        let in_runs = !matches!(separator, Separator::Each(_));
        // NetworkX writes an edge's attributes in braces.
        if in_runs && fields.len() >= 2 && (is_comment(start) || start.starts_with('{')) {
            return Ok(false);
        }
        let field;
        if start.starts_with('"') {
            let Some(split) = split_quoted(start) else { fail!(start, "this quote is never closed") };
            (field, self.rest) = split;
            let after = self.rest.trim_start_matches(|c| is_padding(c) && !separates(c));
            if !(after.is_empty() || after.starts_with(|c| c == '\n' || separates(c)) || is_comment(after)) {
                fail!(
                    start,
                    "text follows the closing quote of {}; a quote inside quotes is written twice",
                    quoted(&field)
                );
            }
            self.rest = after;
        } else {
            let (bare, rest) =
                start.split_at(start.find(|c| c == '\n' || separates(c)).unwrap_or(start.len()));
            let comment = bare.contains('#').then(|| bare.find(" # ")).flatten();
            let bare = bare[..comment.unwrap_or(bare.len())].trim_end();
            field =
                if separator == Separator::Spaces { bare.trim_end_matches([',', ';']) } else { bare }.into();
            self.rest = if comment.is_some() { rest.trim_start_matches(|c| c != '\n') } else { rest };
        }
        if fields.len() == MAX_COLUMNS {
            fail!(start, "a row can have at most {MAX_COLUMNS} fields; is this a list of edges?");
        }
        fields.push(field);
        let more = self.rest.strip_prefix(|c| c != '\n' && separates(c));
        Ok(more.map(|rest| self.rest = rest).is_some())
    }
}
