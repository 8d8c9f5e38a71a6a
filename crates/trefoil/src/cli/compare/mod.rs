//! `trefoil compare`.

mod agreement;
mod lineup;
mod plots;
mod records;
mod run;
mod table;
mod trial;

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use trefoil::system::chosen_memory_limit;
use trefoil::{Control, Error, ErrorKind, files};

use super::args::Limits;
use super::console::Console;
use super::input::{Loaded, Reading, display_name, unless_set};
use super::paths::{self, unpacked};
use lineup::{Contender, Lineup};
use plots::Plots;
use run::Run;
use trial::Trial;

const DEFAULT_LIMIT: Duration = Duration::from_secs(60);
const EXAMPLES: &str = "\
Each run is a process of its own, limited to 60s unless --time-limit is given.

Examples:
  trefoil compare boards/*.toml --time-limit 10s --plot cactus.svg
  trefoil compare board.toml --pure --backend cadical --lowering lazy,eager --solver-option elim=0,1
  trefoil compare boards/*.toml --pure --backend cadical --solver 'rc2:wcnf=rc2.py -vv' --scatter two.svg
  trefoil compare wheel.toml --repeats 5 --csv runs.csv";

/// Run backends and encodings on each instance, and compare their answers, times and memory
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("files", unless_set))]
pub(super) struct Compare {
    /// Instance or graph files; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run everything this many times, and give the median and the spread
    #[arg(long, visible_alias = "repeat", value_name = "N", default_value = "1")]
    repeats: NonZeroU32,
    /// Print one answer for each run as JSON, in place of the table
    #[arg(long)]
    json: bool,
    /// Write one row for each run to this file; with no file, print them in place of the table
    #[arg(long, value_name = "OUT.csv", num_args = 0..=1, default_missing_value = paths::STANDARD)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    lineup: Lineup,
    #[command(flatten)]
    plots: Plots,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

impl Compare {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let contenders = self.lineup.contenders()?;
        let outputs: Vec<&Path> = self.csv.as_deref().into_iter().chain(self.plots.paths()).collect();
        let printers = usize::from(self.json)
            + outputs.iter().filter(|&&path| path == Path::new(paths::STANDARD)).count();
        if printers > 1 {
            return Err(Error::input(
                "only one of `--json`, `--csv` and the plots can go to standard output",
            ));
        }
        for (at, path) in outputs.iter().enumerate() {
            files::require_writable(path)?;
            if outputs[..at].contains(path) {
                return Err(Error::io("write", path, "two outputs have this name"));
            }
        }
        self.csv.iter().try_for_each(|path| records::require_replaceable_csv(path))?;
        self.plots.require_possible(&contenders)?;
        for flag in self.lineup.idle_flags(&contenders) {
            console.note(format!("`{flag}` affects none of the solvers that are compared"));
        }
        let mut trials = Vec::new();
        for path in self.files.iter().take_while(|_| !console.interrupted()) {
            let Some(bytes) = console.tolerate(paths::read(path)) else { continue };
            let instances = console
                .tolerate(self.reading.parse(console, &bytes, &display_name(path)))
                .unwrap_or_default();
            for loaded in instances
                .into_iter()
                .take_while(|_| !console.interrupted())
                .filter_map(|loaded| console.tolerate(loaded))
            {
                let trial = |control| self.trial(console, &contenders, path, &bytes, &loaded, &control);
                let Some(trial) = console.attend(&loaded.name, console.control(), trial)? else { break };
                if printers == 0 {
                    console.print(|out| table::write_trial(out, &contenders, &trial))?;
                }
                for conflict in agreement::conflicts(loaded.instance.sense(), &contenders, &trial) {
                    console.fail(&Error::mismatch(conflict).at(&loaded.name));
                }
                trials.push(trial);
            }
        }
        let limit = self.limit().as_secs_f64();
        if let Some(path) = &self.csv {
            console.write_to(Some(path), |out| records::write_csv(out, &contenders, &trials))?;
        }
        self.plots.write(console, &contenders, &trials, limit)?;
        if printers == 0 && !trials.is_empty() {
            console.print(|out| table::write_scores(out, &contenders, &trials, limit))
        } else {
            Ok(())
        }
    }

    fn limit(&self) -> Duration {
        self.limits.time_limit.unwrap_or(DEFAULT_LIMIT)
    }

    /// Runs every contender on one instance, taking turns so that a noisy spell hits all alike. `None` if interrupted.
    fn trial(
        &self,
        console: &Console,
        contenders: &[Contender],
        path: &Path,
        bytes: &[u8],
        loaded: &Loaded,
        control: &Control,
    ) -> Result<Option<Trial>, Error> {
        let scratch = tempfile::Builder::new().prefix("trefoil-").tempdir();
        let scratch = scratch
            .map_err(|error| Error::new(ErrorKind::Io, format!("cannot make a temporary folder: {error}")))?;
        // Standard input and pipes can be read only once, so the runs get a copy.
        let copy =
            scratch.path().join("instance").with_extension(unpacked(path).0.extension().unwrap_or_default());
        files::write(&copy, |out| out.write_all(bytes))?;
        let mut runs: Vec<Vec<Run>> = contenders.iter().map(|_| Vec::new()).collect();
        let total = u64::from(self.repeats.get()) * contenders.len() as u64;
        for (done, (at, contender)) in (0..total).zip(contenders.iter().enumerate().cycle()) {
            control.report_stage(&contender.name(), done, total);
            let Some((run, mut answer)) =
                run::run(console, contender, &self.arguments(loaded), &copy, self.limit(), control)?
            else {
                console.interrupted();
                return Ok(None);
            };
            if self.json {
                records::describe_run(
                    &mut answer,
                    loaded,
                    &display_name(path),
                    contender,
                    runs[at].len() + 1,
                    &run,
                );
                console.print(|out| writeln!(out, "{}", serde_json::Value::Object(answer)))?;
            }
            runs[at].push(run);
        }
        Ok(Some(Trial { name: loaded.name.clone(), runs }))
    }

    /// The flags of `trefoil solve` that every run on an instance has.
    fn arguments(&self, loaded: &Loaded) -> Vec<String> {
        let flags = [
            chosen_memory_limit().map(|bytes| format!("--memory-limit={bytes}B")),
            Some(format!("--time-limit={}", self.limit().as_secs_f64())),
            Some(format!("--seed={}", self.limits.seed)),
            self.limits.threads.map(|threads| format!("--threads={threads}")),
            loaded.instance.index().map(|index| format!("--index={index}")),
        ];
        flags.into_iter().flatten().chain(self.reading.flags()).collect()
    }
}
