//! The runs as CSV and as JSON.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::Value;
use trefoil::Error;
use trefoil::system::printable;

use super::lineup::Contender;
use super::run::{Ending, Object, Run};
use super::trial::Trial;
use crate::cli::args::name_of;
use crate::cli::input::Loaded;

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
        "solver",
        "proved_by",
        "lowered_variables",
        "lowered_constraints",
        "conflicts",
        "nodes",
        "first_seconds",
        "best_seconds",
    ])?;
    for trial in trials {
        for (contender, runs) in contenders.iter().zip(&trial.runs) {
            for (repeat, run) in (1u32..).zip(runs) {
                // A spreadsheet would round a number of more than 15 digits.
                let count = run
                    .count
                    .as_ref()
                    .map(|count| if count.len() > 15 { format!("'{count}") } else { count.clone() });
                let [first, best] =
                    run.stats.times_to_solutions().map(|time| cell(time.map(|time| format!("{time:.6}"))));
                csv.write_record([
                    as_text(&trial.name),
                    name_of(contender.backend),
                    contender.encoding(),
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
                    as_text(&contender.solver),
                    cell(run.proved_by.as_ref()),
                    cell(run.stats.variables),
                    cell(run.stats.constraints),
                    cell(run.stats.conflicts),
                    cell(run.stats.nodes),
                    first,
                    best,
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
    contender: &Contender,
    repeat: usize,
    run: &Run,
) {
    let mut set = |key: &str, value: Value| answer.insert(key.into(), value);
    if !matches!(run.ending, Ending::Answered(_)) {
        set("puzzle", loaded.instance.puzzle().into());
        set("task", loaded.instance.task().name().into());
        set("status", "unknown".into());
        ["value", "bound", "solution"].into_iter().for_each(|key| _ = set(key, Value::Null));
        set("seconds", run.seconds.into());
        set("failure", run.ending.name().into());
        set("error", run.error.clone().into());
    }
    let prover = set("backend", name_of(contender.backend).into());
    set("answered_by", prover.into());
    set("encoding", contender.encoding().into());
    set("solver", contender.solver.clone().into());
    set("repeat", repeat.into());
    set("process_seconds", run.seconds.into());
    set("peak_bytes", run.peak_bytes.into());
    set("file", file.into());
    loaded.instance.index().map(|index| set("index", index.into()));
}
