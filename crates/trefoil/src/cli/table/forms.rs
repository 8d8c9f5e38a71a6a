//! A table as text, as CSV, as JSON or as a b-file of the OEIS.

use std::io::{self, Write};

use trefoil::system::printable;

use super::row::Row;
use super::vary::Grid;

/// The least width of a column of text.
const COLUMN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Csv,
    Json,
    Bfile,
}

/// Writes a table's rows in order, as they come.
pub(super) struct Writer<'a> {
    pub form: Form,
    pub grid: &'a Grid<'a>,
    pub is_counted: bool,
}

impl Writer<'_> {
    pub fn heading(&self, out: &mut dyn Write) -> io::Result<()> {
        let keys = self.grid.keys.iter().map(|vary| &*vary.key);
        match (self.form, self.grid.keys) {
            (Form::Csv, _) => {
                let optima = self.is_counted.then_some("optima");
                csv_line(out, keys.chain(["status", "value", "bound"]).chain(optima).chain(["seconds"]))
            }
            (Form::Text, [down, across]) => {
                write!(out, "{:>1$}", format!("{} \\ {}", down.key, across.key), self.width(0))?;
                across.values.iter().try_for_each(|value| write!(out, "  {:>COLUMN$}", printable(value)))?;
                writeln!(out)
            }
            (Form::Text, _) => self.line(out, keys, if self.is_counted { "optima" } else { "value" }),
            (Form::Json | Form::Bfile, _) => Ok(()),
        }
    }

    /// Whether a row can be written as a term, or is the last that is written.
    pub fn ends_at(&self, row: &Row) -> bool {
        self.form == Form::Bfile && row.term().is_none()
    }

    pub fn row(&self, out: &mut dyn Write, number: usize, row: &Row) -> io::Result<()> {
        let values = self.grid.values(number);
        match (self.form, self.grid.keys) {
            (Form::Json, _) => row.json.iter().try_for_each(|line| writeln!(out, "{line}")),
            (Form::Csv, _) => {
                let (bound, seconds) =
                    (row.bound.map(|bound| bound.to_string()), format!("{:.3}", row.seconds));
                let figures = [&row.value, &bound].into_iter().chain(self.is_counted.then_some(&row.optima));
                let figures = figures.map(|figure| figure.as_deref().unwrap_or_default());
                csv_line(out, values.into_iter().chain([&*row.status]).chain(figures).chain([&*seconds]))
            }
            (Form::Bfile, _) => match row.term() {
                Some(term) => writeln!(out, "{} {term}", values[0]),
                None => writeln!(out, "# {}", self.ending(number, row)),
            },
            (Form::Text, [_, across]) => {
                let column = number % across.values.len();
                if column == 0 {
                    write!(out, "{:>1$}", printable(values[0]), self.width(0))?;
                }
                let cell = if row.has_failed() { "-".into() } else { row.summary().replace(" to ", "..") };
                write!(out, "  {:>1$}", cell.replace("infeasible", "none"), COLUMN.max(values[1].len()))?;
                if column + 1 == across.values.len() { writeln!(out) } else { Ok(()) }
            }
            (Form::Text, _) => self.line(out, values.into_iter(), &row.summary()),
        }
    }

    /// Why a b-file ends at a row.
    pub fn ending(&self, number: usize, row: &Row) -> String {
        let what = if row.is_proven || row.has_failed() { "has no value" } else { "is not proven" };
        format!("The list ends here, since {} {what}: {}.", printable(&self.grid.name(number)), row.summary())
    }

    fn line<'v>(
        &self,
        out: &mut dyn Write,
        values: impl Iterator<Item = &'v str>,
        result: &str,
    ) -> io::Result<()> {
        values
            .enumerate()
            .try_for_each(|(at, value)| write!(out, "{:>1$}  ", printable(value), self.width(at)))?;
        writeln!(out, "{result}")
    }

    fn width(&self, key: usize) -> usize {
        let heading = match self.grid.keys {
            [down, across] => down.key.len() + across.key.len() + 3,
            keys => keys[key].key.len(),
        };
        self.grid.keys[key].values.iter().map(String::len).fold(heading, usize::max)
    }
}

fn csv_line<'a>(out: &mut dyn Write, fields: impl Iterator<Item = &'a str>) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(fields)?;
    csv.flush()
}
