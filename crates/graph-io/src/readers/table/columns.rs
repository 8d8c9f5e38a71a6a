//! Which two columns of a table hold the ends: those that a flag or the headings name, or else the first two, if only
//! weights follow them.

use trefoil_formats::{Fault, Parsed, fail, fold, quoted};

use super::doubts::{MISSING, refuse_matrix};
use super::head::is_number;
use super::headings::{self, is_end};
use super::rows::{Row, Rows};

const CHOOSE: &str = "choose the two ends with `--columns`";

pub(super) struct Columns {
    pub ends: [usize; 2],
    /// Whether no flag or heading names them, so that every row must bear them out.
    pub are_assumed: bool,
    /// Whether other columns are dropped, of which the user may not know.
    pub drop_some: bool,
    /// Which of the two holds each row's parent, if this is a parent table.
    pub parents: Option<usize>,
    /// The least and the most fields of a row.
    widths: [usize; 2],
}

impl Columns {
    pub fn new(rows: &Rows, headings: Option<&Row>, chosen: Option<[usize; 2]>) -> Parsed<Self> {
        let (sample, is_csv) = (rows.sample(), rows.delimiter.is_some());
        let all = |test: &dyn Fn(&Row) -> bool| !sample.is_empty() && sample.iter().all(test);
        let is_arrow = |field: &str| field.chars().all(|c| "-<>=–—→←↔".contains(c));
        let has_arrows = !is_csv && all(&|row| row.fields.len() > 2 && is_arrow(&row.fields[1]));
        // Row numbers under an empty heading, and the margin of a Markdown table, are no column of names.
        let is_numbered = headings.is_some_and(|row| row.get(0).is_none() && row.fields.len() > 2);
        let first = usize::from(is_numbered || all(&|row| row.get(0).is_none()));
        let named = match chosen {
            Some([a, b]) if a == 0 || b == 0 || a == b => {
                return Err(Fault::new("`--columns` takes two different columns, counted from 1"));
            }
            Some([a, b]) => Some([a - 1, b - 1]),
            None if has_arrows => Some([0, 2]),
            None => headings.and_then(|row| headings::ends(row, &sample)),
        };
        let is_odd = |row: &&Row| {
            row.names().skip(2).any(is_end)
                || row.names().count() > 2
                    && row.names().take(2).any(|name| matches!(&*fold(name), "id" | "weight"))
        };
        if let Some(row) = headings.filter(|row| named.is_none() && is_odd(row)) {
            fail!(row.line, "these headings do not mark just one pair of ends; {CHOOSE}");
        }
        if chosen.is_none() {
            refuse_matrix(&sample)?;
        }
        let width = sample.iter().find(|row| row.names().count() > 1).map_or(2, |row| row.fields.len());
        let is_short =
            chosen.is_none() && !has_arrows && headings.is_some_and(|row| row.fields.len() + 1 == width);
        // R and pandas can leave the row numbers without a heading; other files leave the weights without.
        let has_numbers = is_short
            && sample
                .iter()
                .zip(0..)
                .map(|(row, at)| {
                    row.get(0).and_then(|field| field.parse::<i64>().ok()).map(|number| number - at)
                })
                .all(|first| matches!(first, Some(0 | 1)))
            && (headings.is_some_and(|row| row.line.starts_with('"'))
                || !all(&|row| row.names().last().is_some_and(is_number)));
        let widths = match headings {
            _ if chosen.is_some() => [0, usize::MAX],
            Some(row) if is_csv && !is_short => [0, row.fields.len()],
            _ => [width; 2],
        };
        let ends = named.unwrap_or([first, first + 1]);
        let heading =
            |side: usize| headings.and_then(|row| row.get(ends[side])).map(fold).unwrap_or_default();
        Ok(Self {
            ends: ends.map(|at| at + usize::from(has_numbers)),
            are_assumed: named.is_none() || is_short && !has_numbers,
            drop_some: chosen.is_none()
                && sample.iter().any(|row| row.names().count() > 2 + usize::from(has_arrows)),
            // What stands beside an `id` refers to another row.
            parents: (0..2).find(|&side| heading(side).starts_with("parent") || heading(1 - side) == "id"),
            widths,
        })
    }

    /// Refuses a row that may hold a name with a separator in it, or a list, or a third name.
    pub fn require_fit(&self, row: &Row) -> Parsed<()> {
        let [least, most] = self.widths;
        if row.fields.len() > most || (2..least).contains(&row.fields.len()) {
            fail!(
                row.line,
                "this row has {} fields, but the first has {most}. Put quotes round a name that holds a separator, or \
                 {CHOOSE}, or give `--format adjlist` if each row is a vertex and its neighbours",
                row.fields.len()
            );
        }
        let is_weight = |field: &str| {
            field.is_empty() || is_number(field) || MISSING.contains(&field) || field.starts_with('{')
        };
        match row
            .fields
            .iter()
            .skip(self.ends[0].max(self.ends[1]) + 1)
            .find(|field| self.are_assumed && !is_weight(field))
        {
            Some(field) => fail!(
                row.line,
                "{} is no weight, so there are more than two columns of names, and no headings such as \
                 `source,target` mark the ends; {CHOOSE}, or put quotes round names that hold spaces, or name the `--format`",
                quoted(field)
            ),
            None => Ok(()),
        }
    }

    pub fn lack_an_end(&self, line: &str) -> Fault {
        let [a, b] = self.ends.map(|at| at + 1);
        let advice = "`--columns` chooses others, `--header` skips a first row, and `--format adjlist` takes a vertex alone";
        Fault::at(line, format!("an edge needs names in columns {a} and {b}; {advice}"))
    }
}
