//! One run of `trefoil solve` in a process of its own, so that a crash or a hang is one cell of the table.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Map, Value};
use trefoil::draw::plot::Trace;
use trefoil::system::{Exit, Process};
use trefoil::{Control, Error, ErrorKind, Status};

use super::lineup::Contender;
use crate::cli::console::Console;
use crate::cli::progress::LOG_PREFIX;

/// A run that is this much over its limit, beyond reading the file, has hung.
const OVERRUN: Duration = Duration::from_secs(3);
/// The bytes of a file that are allowed one more second, for reading it and printing its answer.
const BYTES_PER_SECOND: u64 = 2_000_000;

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Answered(Status),
    /// It would not take the instance, or its outside solver failed.
    Refused,
    /// Its answer did not pass the check.
    Wrong,
    Crashed,
    Hung,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answered(status) => status.name(),
            Self::Refused => "refused",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Hung => "hung",
        }
    }
}

/// What `--stats` tells.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Stats {
    /// The size after lowering.
    pub variables: Option<u64>,
    pub constraints: Option<u64>,
    pub conflicts: Option<u64>,
    pub nodes: Option<u64>,
    pub trace: Trace,
}

impl Stats {
    /// The seconds from the start of the search to its first solution, and to its best.
    pub fn times_to_solutions(&self) -> [Option<f64>; 2] {
        let found = || self.trace.iter().filter(|(_, value, _)| value.is_some());
        let best = found().next_back().and_then(|last| found().find(|moment| moment.1 == last.1));
        [found().next(), best].map(|moment| moment.map(|moment| moment.0))
    }
}

pub(super) struct Run {
    pub ending: Ending,
    pub value: Option<i64>,
    pub bound: Option<i64>,
    /// The count, for tasks that have one in place of a value.
    pub count: Option<String>,
    /// Of the whole process.
    pub seconds: f64,
    pub peak_bytes: Option<u64>,
    /// The size before lowering.
    pub variables: Option<u64>,
    pub constraints: Option<u64>,
    pub stats: Stats,
    pub proved_by: Option<String>,
    /// Whether it has a proof that the named backend did not make.
    pub is_helped: bool,
    /// What it said, if it gave no answer.
    pub error: Option<String>,
}

impl Run {
    pub fn is_proven(&self) -> bool {
        matches!(self.ending, Ending::Answered(status) if status.is_proven())
    }

    pub fn has_own_proof(&self) -> bool {
        self.is_proven() && !self.is_helped
    }
}

/// An answer as JSON.
pub(super) type Object = Map<String, Value>;

/// Runs `trefoil solve` on `file`, whose folder is used for its output. `None` if `control` stopped it.
pub(super) fn run(
    console: &Console,
    contender: &Contender,
    flags: &[String],
    file: &Path,
    limit: Duration,
    control: &Control,
) -> Result<Option<(Run, Object)>, Error> {
    let (output, errors) = (file.with_file_name("output"), file.with_file_name("errors"));
    let started = Instant::now();
    let execute = || -> io::Result<Option<Exit>> {
        let allowed =
            limit.saturating_add(OVERRUN + Duration::from_secs(fs::metadata(file)?.len() / BYTES_PER_SECOND));
        let mut command = console.another_run()?;
        command.args(["solve", "--json", "--stats"]).args(&contender.flags).args(flags).arg(file);
        command.stdin(Stdio::null()).stdout(File::create(&output)?).stderr(File::create(&errors)?);
        Process::spawn(command)?.wait_unless(|| control.stopped() || started.elapsed() > allowed)
    };
    let exit =
        execute().map_err(|error| Error::new(ErrorKind::Io, format!("cannot start a run: {error}")))?;
    if control.stopped() {
        return Ok(None);
    }
    let seconds = exit.map_or_else(|| started.elapsed(), |exit| exit.elapsed).as_secs_f64();
    let answer: Value = serde_json::from_slice(&fs::read(&output).unwrap_or_default()).unwrap_or_default();
    let status = Status::ALL.into_iter().find(|status| answer["status"] == status.name());
    let ending = match (exit.map(|exit| exit.status.code()), status) {
        (None, _) => Ending::Hung,
        (Some(Some(0)), Some(status)) => Ending::Answered(status),
        (Some(Some(1)), _) => Ending::Wrong,
        (Some(Some(2)), _) => Ending::Refused,
        _ => Ending::Crashed,
    };
    let error = (!matches!(ending, Ending::Answered(_))).then(|| {
        let said = String::from_utf8_lossy(&fs::read(&errors).unwrap_or_default())
            .replace(&format!("error: {}", file.display()), "");
        let last = said
            .lines()
            .rfind(|line| !line.starts_with(LOG_PREFIX))
            .map(|line| line.trim_start_matches([':', ',', ' ']).to_owned());
        last.or_else(|| exit.map(|exit| exit.status.to_string()))
            .unwrap_or_else(|| "it ran past its limit and was killed".into())
    });
    let (proved_by, value) = (answer["proved_by"].as_str(), answer["value"].as_i64());
    let mut stats = Stats::deserialize(&answer["stats"]).unwrap_or_default();
    // No value is negative, so a negative bound says nothing.
    stats.trace.iter_mut().for_each(|moment| _ = moment.2.take_if(|bound| *bound < 0));
    if answer["status"] == "infeasible" {
        stats.trace.clear();
    }
    // The trace goes on to the end of the search.
    let end = stats.trace.last().zip(answer["seconds"].as_f64());
    stats.trace.extend(end.map(|(&(_, value, bound), seconds)| (seconds, value, bound)));
    let run = Run {
        stats,
        proved_by: proved_by.map(str::to_owned),
        is_helped: status.is_some_and(Status::is_proven) && !contender.owns_proof_by(proved_by),
        ending,
        value,
        bound: answer["bound"].as_i64(),
        count: answer["solution"]["count"].as_str().map(str::to_owned),
        seconds,
        peak_bytes: exit.and_then(|exit| exit.peak_bytes),
        variables: answer["model"]["variables"].as_u64(),
        constraints: answer["model"]["constraints"].as_u64(),
        error,
    };
    Ok(Some((run, if let Value::Object(object) = answer { object } else { Object::new() })))
}
