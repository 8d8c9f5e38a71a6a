//! Whether a first row is a title, headings or an edge, by the table in `docs/graphs.md`.

use trefoil_formats::text::TITLE_LINES;
use trefoil_formats::{Parsed, fold};

use super::headings::{self, are_weak, common_stem, is_end, is_generic};
use super::rows::{Row, Rows, is_number};

#[derive(PartialEq)]
pub(super) enum Role {
    Title,
    Headings,
    Edge,
    /// An edge, although it might have been meant as headings.
    OddEdge,
    Unclear,
}

struct FirstRow<'a> {
    row: &'a Row<'a>,
    names: Vec<&'a str>,
    /// The columns that would hold the ends.
    columns: [usize; 2],
    /// Its own fields in those columns, unless they are numbers.
    words: Vec<&'a str>,
    /// The next few rows.
    sample: &'a [Row<'a>],
    /// Those of them that show the table's form, since further titles may come first.
    body: &'a [Row<'a>],
    /// The most names in a row of the body.
    width: usize,
    is_csv: bool,
}

pub(super) fn role(row: &Row, below: &Rows) -> Parsed<Role> {
    let (sample, is_csv) = (&below.sample(), below.delimiter.is_some());
    let body = &sample[sample.len().saturating_sub(1).min(TITLE_LINES)..];
    let (names, margin) = (Vec::from_iter(row.names()), usize::from(row.get(0).is_none()));
    let columns = headings::ends(row, sample).unwrap_or([margin, margin + 1]);
    let words = Vec::from_iter(columns.iter().filter_map(|&at| row.get(at)).filter(|end| !is_number(end)));
    let width = body.iter().map(|row| row.names().count()).max().unwrap_or(names.len());
    let first = FirstRow { row, names, columns, words, sample, body, width, is_csv };

    // pandas saves its row numbers under an empty heading, and numbers the columns that have no names.
    let heads_row_numbers = margin == 1 && first.names.len() > 1 && first.column(0).count() == body.len();
    let is_usual = first.is_usual(row);
    let heads_weights = (0..row.fields.len()).any(|at| !columns.contains(&at) && first.heads_numbers(at));
    Ok(if heads_row_numbers || is_usual && heads_weights {
        Role::Headings
    } else if is_csv && first.names.starts_with(&["0", "1"]) && first.others().next().is_some() {
        if first.others().any(is_number) { Role::OddEdge } else { Role::Unclear }
    } else if !first.words.is_empty() && !first.recurs(below)? {
        first.role_of_new_words()
    } else if is_usual && is_csv {
        Role::Unclear
    } else if is_usual || are_weak(&first.words) {
        Role::OddEdge
    } else {
        Role::Edge
    })
}

impl FirstRow<'_> {
    fn column(&self, at: usize) -> impl Iterator<Item = &str> {
        self.body.iter().filter_map(move |row| row.get(at))
    }

    /// The ends of the edges in the body.
    fn others(&self) -> impl Iterator<Item = &str> {
        self.columns.into_iter().flat_map(|at| self.column(at))
    }

    fn heads_numbers(&self, at: usize) -> bool {
        self.row.get(at).is_some_and(|field| !is_number(field)) && some_and_all(self.column(at), is_number)
    }

    fn is_usual(&self, row: &Row) -> bool {
        headings::ends(row, self.sample).is_some_and(|[from, _]| is_end(&row.fields[from]))
    }

    /// Whether one of its words is an end in any other row.
    fn recurs(&self, below: &Rows) -> Parsed<bool> {
        // In `New York Rome`, it is the last word that would appear again.
        let is_long = (self.width + 1..=self.width + 2).contains(&self.names.len());
        let last = self.names.last().filter(|last| is_long && !is_number(last));
        let sought = Vec::from_iter(self.words.iter().chain(last).copied());
        let has_one = |other: &Row| {
            self.columns.iter().filter_map(|&at| other.get(at)).any(|end| sought.contains(&end))
                && other.fields != self.row.fields
        };
        // Searching the text is much quicker than splitting it.
        Ok(sought.iter().any(|word| word.contains('"') || below.rest.contains(word)) && below.any(has_one)?)
    }

    /// Its role if its words appear nowhere else.
    fn role_of_new_words(&self) -> Role {
        let &Self { row, ref names, ref words, sample, width, is_csv, .. } = self;
        let above_numbers = (0..row.fields.len()).any(|at| self.heads_numbers(at));
        let is_prose =
            names.len() < 2 || names.len() > width && names.iter().skip(2).any(|name| !is_number(name));
        let names_an_end = is_csv && names.len() > 1 && names.iter().any(|name| is_end(name));
        if self.is_usual(row) && (is_csv || names.len() <= width + 1)
            || are_weak(words)
            || names_an_end && (above_numbers || is_prose)
        {
            return Role::Headings;
        } else if is_prose && !sample.is_empty()
            || sample.iter().take(TITLE_LINES).any(|row| self.is_usual(row))
        {
            return Role::Title;
        }
        let is_unlike = |word: &&str| some_and_all(self.others(), |other| style(other) != style(word));
        let is_named = words.iter().any(|word| is_generic(word)) && !self.others().any(is_generic)
            || common_stem(words)
                .is_some_and(|stem| !self.others().any(|other| fold(other).starts_with(&stem)));
        let is_code = |word: &&str| matches!(style(word), [true, ..] | [_, true, _]);
        let is_joined = sample.iter().any(|other| other.names().take(2).any(|end| names.contains(&end)));
        match words.len() {
            2 if above_numbers || is_named || words.iter().all(is_unlike) => Role::Headings,
            1 if !above_numbers && is_joined => Role::Edge,
            1 if !above_numbers && self.others().any(is_number) => Role::OddEdge,
            // `Roads of Norway, 2024` is split as an edge is.
            1 if !is_joined && words[0].contains(' ') && !sample.is_empty() => Role::Title,
            _ if above_numbers || words.iter().any(is_unlike) => Role::Unclear,
            _ if sample.is_empty() => Role::Edge,
            // Headings are rare where spaces separate, and are rarely short codes.
            _ if !is_csv || words.iter().all(is_code) => Role::OddEdge,
            _ => Role::Unclear,
        }
    }
}

fn some_and_all<'a>(names: impl Iterator<Item = &'a str>, test: impl Fn(&str) -> bool) -> bool {
    names.map(test).min() == Some(true)
}

/// Whether a name is very short, has a digit, and has a capital.
fn style(name: &str) -> [bool; 3] {
    [name.chars().nth(2).is_none(), name.contains(char::is_numeric), name.contains(char::is_uppercase)]
}
