//! The runs as a table, as scores, as CSV, as JSON and as a plot.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::Value;
use trefoil_control::format_bytes;
use trefoil_formats::printable;

use super::run::{Ending, Object, Run};
use super::trial::{Contender, Trial};
use crate::cli::args::name_of;
use crate::cli::input::Loaded;
use crate::error::Error;

/// The run with the median time, an unproven one counting as slower than any proven.
fn typical(runs: &[Run]) -> &Run {
    let mut sorted: Vec<&Run> = runs.iter().collect();
    sorted.sort_by(|a, b| b.is_proven().cmp(&a.is_proven()).then(a.seconds.total_cmp(&b.seconds)));
    sorted[sorted.len() / 2]
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".into(), |value| value.to_string())
}

/// Writes rows in columns: the first `text_columns` to the left, the rest to the right.
fn write_columns(out: &mut dyn Write, rows: &[Vec<String>], text_columns: usize) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let width = width(column);
            if column < text_columns {
                write!(out, "  {cell:<width$}")
            } else {
                write!(out, "  {cell:>width$}")
            }?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(super) fn write_trial(out: &mut dyn Write, contenders: &[Contender], trial: &Trial) -> io::Result<()> {
    let mut rows = vec![
        ["backend", "status", "value", "bound", "seconds", "memory", "variables", "constraints"]
            .map(String::from)
            .to_vec(),
    ];
    for (contender, runs) in contenders.iter().zip(&trial.runs) {
        let (run, times) = (typical(runs), || runs.iter().map(|run| run.seconds));
        let spread =
            format!(" ({:.3} to {:.3})", times().fold(f64::MAX, f64::min), times().fold(0.0, f64::max));
        rows.push(vec![
            contender.name(),
            run.ending.name().into(),
            run.count.clone().unwrap_or_else(|| or_dash(run.value)),
            or_dash(run.bound),
            format!("{:.3}{}", run.seconds, if runs.len() > 1 { &spread } else { "" }),
            or_dash(
                runs.iter().filter_map(|run| run.peak_bytes).max().map(|bytes| format_bytes(bytes.into())),
            ),
            or_dash(run.variables),
            or_dash(run.constraints),
        ]);
    }
    writeln!(out, "{}", printable(&trial.name))?;
    write_columns(out, &rows, 2)?;
    for (contender, runs) in contenders.iter().zip(&trial.runs) {
        if let Some(error) = runs.iter().find_map(|run| run.error.as_ref()) {
            writeln!(out, "  ({}: {})", contender.name(), printable(error))?;
        }
    }
    writeln!(out)
}

/// A contender's times on the instances that it proved within the limit.
fn proven_times(trials: &[Trial], contender: usize, limit: f64) -> Vec<f64> {
    trials
        .iter()
        .map(|trial| typical(&trial.runs[contender]))
        .filter(|run| run.is_proven())
        .map(|run| run.seconds.min(limit))
        .collect()
}

pub(super) fn write_scores(
    out: &mut dyn Write,
    contenders: &[Contender],
    trials: &[Trial],
    limit: f64,
) -> io::Result<()> {
    let score = |(at, contender): (usize, &Contender)| {
        let times = proven_times(trials, at, limit);
        let total = times.iter().sum::<f64>() + 2.0 * limit * (trials.len() - times.len()) as f64;
        (total / trials.len() as f64, times.len(), contender.name())
    };
    let mut scores: Vec<_> = contenders.iter().enumerate().map(score).collect();
    scores.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rows = scores.into_iter().map(|(score, proven, name)| {
        vec![name, format!("{proven} of {}", trials.len()), format!("{score:.3}")]
    });
    writeln!(
        out,
        "PAR-2: the mean seconds to a proof, an unproven instance counting as twice the limit of {limit} s"
    )?;
    write_columns(
        out,
        &[["backend", "proven", "PAR-2"].map(String::from).to_vec()]
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>(),
        1,
    )
}

pub(super) fn cactus(contenders: &[Contender], trials: &[Trial], limit: f64) -> String {
    let series: Vec<_> = contenders
        .iter()
        .enumerate()
        .map(|(at, contender)| (contender.name(), proven_times(trials, at, limit)))
        .collect();
    trefoil_draw::svg::chart::cactus(&series, limit)
}

/// A cell that a spreadsheet keeps as text: one that would be read as a formula gets an apostrophe first.
fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.into_owned() }
}

/// Refuses to replace anything but an earlier table: in `--csv boards/*.toml`, the first board would be lost.
pub(super) fn require_replaceable_csv(path: &Path) -> Result<(), Error> {
    const START: &[u8] = b"instance,backend,";
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(START.len() as u64).read_to_end(&mut start));
        read.map_err(|error| Error::io("read", path, error))?;
    }
    if start.is_empty() || start == START {
        return Ok(());
    }
    Err(Error::io(
        "write",
        path,
        "it exists and is not a table of runs; name another file, or `--csv -` to print",
    ))
}

pub(super) fn write_csv(out: &mut dyn Write, contenders: &[Contender], trials: &[Trial]) -> io::Result<()> {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "instance",
        "backend",
        "encoding",
        "repeat",
        "status",
        "value",
        "bound",
        "count",
        "seconds",
        "peak_bytes",
        "variables",
        "constraints",
        "error",
    ])?;
    for trial in trials {
        for (contender, runs) in contenders.iter().zip(&trial.runs) {
            for (repeat, run) in (1u32..).zip(runs) {
                // A spreadsheet would round a number of more than 15 digits.
                let count = run
                    .count
                    .as_ref()
                    .map(|count| if count.len() > 15 { format!("'{count}") } else { count.clone() });
                csv.write_record([
                    as_text(&trial.name),
                    name_of(contender.backend),
                    name_of(contender.encoding),
                    repeat.to_string(),
                    run.ending.name().into(),
                    cell(run.value),
                    cell(run.bound),
                    cell(count),
                    format!("{:.6}", run.seconds),
                    cell(run.peak_bytes),
                    cell(run.variables),
                    cell(run.constraints),
                    cell(run.error.as_deref().map(as_text)),
                ])?;
            }
        }
    }
    csv.flush()
}

/// Adds the run's own facts to its answer. A run that gave none is `unknown`, with an `error`.
pub(super) fn describe_run(
    answer: &mut Object,
    loaded: &Loaded,
    file: &str,
    contender: Contender,
    repeat: usize,
    run: &Run,
) {
    let mut set = |key: &str, value: Value| answer.insert(key.into(), value);
    if !matches!(run.ending, Ending::Answered(_)) {
        set("puzzle", loaded.instance.puzzle().into());
        set("task", loaded.instance.task().into());
        set("status", "unknown".into());
        ["value", "bound", "solution"].into_iter().for_each(|key| _ = set(key, Value::Null));
        set("seconds", run.seconds.into());
        set("failure", run.ending.name().into());
        set("error", run.error.clone().into());
    }
    let prover = set("backend", name_of(contender.backend).into());
    set("answered_by", prover.into());
    set("encoding", name_of(contender.encoding).into());
    set("repeat", repeat.into());
    set("process_seconds", run.seconds.into());
    set("peak_bytes", run.peak_bytes.into());
    set("file", file.into());
    loaded.index.map(|index| set("index", index.into()));
}
