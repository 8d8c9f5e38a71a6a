//! Solving a table's rows side by side, and writing them in order.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use trefoil::system::{for_each, lock};
use trefoil::{Control, Error, ErrorKind, Instance, Options, Origin, Reader, files};

use super::forms::{Form, Writer};
use super::journal::Journal;
use super::request::Table;
use super::row::Row;
use super::vary::Grid;
use crate::cli::args::Limits;
use crate::cli::console::{Console, output_error};
use crate::cli::input::{display_name, only};
use crate::cli::paths;

/// A table's file is written anew after each row. Past this size that happens at intervals, so quick rows stay quick.
const SMALL_FILE: usize = 1 << 15;
const REWRITE: Duration = Duration::from_millis(250);

/// What the threads of a table share.
struct Run<'a> {
    table: &'a Table,
    console: &'a Console,
    source: Vec<u8>,
    name: String,
    writer: Writer<'a>,
    options: Options,
    journal: Option<Journal>,
    /// Stops once no more rows are wanted.
    control: Control,
    progress: Mutex<Progress>,
}

struct Progress {
    /// The rows that wait for an earlier one, and the number of the next to be written.
    waiting: BTreeMap<usize, Row>,
    next: usize,
    /// What is not yet printed; or for a file, all of it.
    text: Vec<u8>,
    written: Instant,
    notes: HashSet<String>,
    /// Why the first row with no instance has none, and how many such rows there are.
    invalid: Option<(usize, Error)>,
    invalid_count: usize,
    failure: Result<(), Error>,
}

impl Table {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let (grid, form) = (Grid::new(&self.vary)?, self.form()?);
        let options = self.solving.options()?.distinct(self.distinct);
        let mut run = Run {
            table: self,
            console,
            source: paths::read(&self.file)?,
            name: display_name(&self.file),
            writer: Writer { form, grid: &grid, is_counted: self.count_only },
            options: if self.count_only { options.count_only() } else { options },
            journal: None,
            control: Limits { time_limit: None, ..self.solving.limits.clone() }.control(console),
            progress: Mutex::new(Progress {
                waiting: BTreeMap::new(),
                next: 0,
                text: Vec::new(),
                written: Instant::now(),
                notes: HashSet::new(),
                invalid: None,
                invalid_count: 0,
                failure: Ok(()),
            }),
        };
        run.require_instances()?;
        if let Some(path) = self.path() {
            files::require_writable(path)?;
            paths::require_apart(&self.file, path)?;
            let is_plain = !path.exists() || path.is_file();
            run.journal = is_plain.then(|| Journal::open(path, self.force)).transpose()?;
        }
        run.writer.heading(&mut lock(&run.progress).text).map_err(output_error)?;
        console.attend("the table", run.control.clone(), |control| {
            // A stop leaves rows undone, which is said below.
            for_each(0..grid.rows, &control, |row| run.finish(row, &control));
        });
        run.conclude()
    }
}

impl Run<'_> {
    fn instance(&self, row: usize) -> Result<Instance, Error> {
        let reader =
            self.writer.grid.settings(row).into_iter().fold(self.table.reading.reader()?, Reader::set);
        let document = reader.document(&self.source, &self.name)?;
        only(self.table.reading.choose(document.entries, &self.name)?, &self.name)?.instance
    }

    /// Refuses a table in which no row makes an instance, or none with one of its words, since that is a slip.
    fn require_instances(&self) -> Result<(), Error> {
        let grid = self.writer.grid;
        let require = |rows: &mut dyn Iterator<Item = usize>| {
            let first = rows
                .next()
                .map_or(Ok(()), |row| self.instance(row).map(drop).map_err(|error| error.at(grid.name(row))));
            first.or_else(|error| {
                if rows.map(|row| self.instance(row)).any(|read| read.is_ok()) { Ok(()) } else { Err(error) }
            })
        };
        require(&mut (0..if self.writer.form == Form::Bfile { 1 } else { grid.rows }))?;
        let values = grid
            .keys
            .iter()
            .enumerate()
            .flat_map(|(key, vary)| vary.values.iter().map(move |value| (key, value)));
        let mut words = values.filter(|(_, value)| value.parse::<i64>().is_err());
        words.try_for_each(|(key, word)| {
            require(&mut (0..grid.rows).filter(|&row| grid.values(row)[key] == word))
        })
    }

    /// Solves a row, and writes all the rows that have waited for it.
    fn finish(&self, number: usize, control: &Control) {
        let (name, rows) = (self.writer.grid.name(number), self.writer.grid.rows);
        let row = match self.instance(number) {
            Ok(instance) => {
                // A table of few rows leaves threads for each, and the last row takes them all.
                let sharing = if number + 1 == rows { 1 } else { rows.min(control.threads()) };
                let threads = control.threads() / sharing;
                let own = self
                    .control
                    .child()
                    .with_threads(threads)
                    .limited_to(self.table.solving.limits.time_limit);
                self.console.tolerate(self.solve(number, &instance, own).map_err(|error| error.at(&name)))
            }
            Err(error) => {
                let mut progress = lock(&self.progress);
                progress.invalid_count += 1;
                progress.invalid =
                    progress.invalid.take().filter(|first| first.0 < number).or(Some((number, error)));
                None
            }
        };
        let row = row.unwrap_or_else(Row::failed);
        let mut progress = lock(&self.progress);
        // What a stop has cut short is no result.
        if row.is_proven || !self.control.stopped() {
            progress.waiting.insert(number, row);
        }
        while let Some(row) = {
            let next = progress.next;
            progress.waiting.remove(&next)
        } {
            let Progress { text, next, failure, waiting, .. } = &mut *progress;
            *failure = failure.clone().and(self.writer.row(text, *next, &row).map_err(output_error));
            if self.writer.ends_at(&row) {
                self.console.note(format_args!("note: {}", self.writer.ending(*next, &row)));
                self.control.stop();
                waiting.clear();
                *next = usize::MAX;
                break;
            }
            *next += 1;
        }
        control.report_stage("solving rows", progress.next.min(rows) as u64, rows as u64);
        let is_due = progress.text.len() < SMALL_FILE || progress.written.elapsed() >= REWRITE;
        if self.table.path().is_none() || self.journal.is_some() && is_due {
            self.write(&mut progress);
        }
    }

    fn solve(&self, number: usize, instance: &Instance, control: Control) -> Result<Row, Error> {
        for note in instance.notes().filter(|&note| lock(&self.progress).notes.insert(note.into())) {
            self.console.note(format_args!("note: {}: {note}", self.writer.grid.name(number)));
        }
        let (grid, is_json) = (self.writer.grid, self.writer.form == Form::Json);
        let question = format!("{} {:?}", grid.name(number), (self.table.count_only, self.table.distinct));
        let journal = self.journal.as_ref().map(|journal| (journal, Journal::key(instance, &question)));
        let known = journal.as_ref().and_then(|(journal, key)| journal.get(key));
        if let Some(row) = known.filter(|row| row.json.is_some() || !is_json) {
            return Ok(row.clone());
        }
        let answer = match trefoil::solve(instance, &self.options.clone().control(control)) {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                return Ok(Row { status: "unknown".into(), ..Row::default() });
            }
            solved => solved?,
        };
        answer
            .shortfall()
            .into_iter()
            .for_each(|error| self.console.fail(&error.clone().at(grid.name(number))));
        let mut row = Row::new(&answer);
        if is_json {
            let keys = grid.keys.iter().zip(grid.values(number));
            let origin = keys.fold(Origin::new(), |origin, (vary, value)| origin.key(&vary.key, value));
            let mut line = Vec::new();
            answer.write_json(&mut line, &origin).map_err(output_error)?;
            row.json = Some(String::from_utf8_lossy(line.trim_ascii_end()).into_owned());
        }
        journal.filter(|_| row.is_proven).map_or(Ok(()), |(journal, key)| journal.add(key, &row))?;
        Ok(row)
    }

    fn write(&self, progress: &mut Progress) {
        let Progress { text, failure, written, .. } = progress;
        *failure = failure
            .clone()
            .and_then(|()| self.console.write_to(self.table.path(), |out| out.write_all(text)));
        *written = Instant::now();
        if self.table.path().is_none() {
            text.clear();
        }
        if failure.is_err() {
            self.control.stop();
        }
    }

    fn conclude(&self) -> Result<(), Error> {
        let mut progress = lock(&self.progress);
        self.write(&mut progress);
        if let Some((row, error)) = &progress.invalid {
            let more = progress.invalid_count - 1;
            let more = if more > 0 { format!(" and {more} more are") } else { " is".into() };
            self.console.note(format_args!("note: {}{more} left out: {error}", self.writer.grid.name(*row)));
        }
        if progress.next < self.writer.grid.rows {
            // This sets the exit status, if Ctrl-C has left rows unsolved.
            self.console.interrupted();
        }
        progress.failure.clone()
    }
}
