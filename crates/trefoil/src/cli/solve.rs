//! `trefoil solve`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::Args;
use trefoil_engine::Listeners;
use trefoil_formats::answers::{About, Answers};
use trefoil_formats::{Source, printable};

use super::args::Solving;
use super::console::Console;
use super::input::{Loaded, Reading, display_name, last_answers};
use crate::answer::Answer;
use crate::erased::StoredAnswer;
use crate::error::Error;
use crate::files;
use crate::options::Options;

const EXAMPLES: &str = "\
Examples:
  trefoil solve wheel.toml
  trefoil solve --backend microlp --rule free tree.newick
  trefoil solve --task cover --time-limit 30s --json graphs/*.col
  trefoil solve --backend cadical --pure --stats board.toml
  trefoil solve --backend external --solver-command kissat board.toml";

/// Solve each instance, check each answer, and print it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// Instance or graph files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each instance, one on each line
    #[arg(long)]
    json: bool,
    /// List the optimal solutions too
    #[arg(long)]
    all: bool,
    /// With --all, stop after this many; for millions, use `trefoil generate`
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "all")]
    max_solutions: usize,
    /// Write a certificate to this folder; with several instances, to a folder for each inside it
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// Add the size of the lowered model, the solvers' work, and the value and bound over time
    #[arg(long)]
    stats: bool,
    /// With --json, print each better solution at once, as a `feasible` answer; the last line is the final one
    #[arg(long, requires = "json")]
    intermediate: bool,
    /// Begin from the solution of this answer, once it has been replayed
    #[arg(long, value_name = "ANSWER.json")]
    start_from: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

impl Solve {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let options = Options {
            all: self.all.then_some(self.max_solutions),
            stats: self.stats,
            ..self.solving.options()?
        };
        if self.start_from.is_some() && self.files.len() > 1 {
            return Err(Error::input("`--start-from` goes with one FILE"));
        }
        let (mut folders, printed_any) = (HashSet::new(), AtomicBool::new(false));
        for (file, path) in (1..).zip(&self.files).take_while(|_| !console.interrupted()) {
            let instances = console.tolerate(self.reading.load(console, path)).unwrap_or_default();
            let (count, several) = (instances.len(), self.files.len() > 1 || instances.len() > 1);
            let mut starts = self.starts(&instances)?.into_iter();
            for (number, loaded) in (1..).zip(instances).take_while(|_| !console.interrupted()) {
                let Some(loaded) = console.tolerate(loaded) else { continue };
                let certificate = self.certificate.as_ref().map(|folder| match several {
                    true => folder.join(unused(certificate_name(path, &loaded), &mut folders)),
                    false => folder.clone(),
                });
                let report = |answer: &Answer| {
                    if several && !self.json {
                        let gap = if printed_any.swap(true, Relaxed) { "\n" } else { "" };
                        console.print(|out| writeln!(out, "{gap}== {} ==", printable(&loaded.name)))?;
                    }
                    self.report(console, answer, path, &loaded)
                };
                let is_last = file == self.files.len() && number == count;
                let job = Job { console, path, loaded: &loaded, is_last, report: &report };
                self.solve(&job, Options { certificate, ..options.clone() }, starts.next())?;
            }
        }
        Ok(())
    }

    fn report(&self, console: &Console, answer: &Answer, path: &Path, loaded: &Loaded) -> Result<(), Error> {
        print_answer(console, answer, self.json, path, loaded)?;
        if let Some(error) = answer.shortfall() {
            console.fail(&error.clone().at(&loaded.name));
        } else if let Some(reason) = answer.no_certificate() {
            console.note(format_args!("warning: {}: no certificate: {reason}", loaded.name));
        }
        Ok(())
    }

    /// The answer to start from for each instance that could be read, if there are such answers.
    fn starts(&self, instances: &[Result<Loaded, Error>]) -> Result<Vec<Box<dyn StoredAnswer>>, Error> {
        let loaded: Vec<_> = instances.iter().flatten().collect();
        let Some(path) = self.start_from.as_ref().filter(|_| !loaded.is_empty()) else {
            return Ok(Vec::new());
        };
        let (bytes, name) = (files::read(path)?, display_name(path));
        last_answers(&mut Answers::read(&Source::decode(&bytes, &name)?, true)?, &loaded)
    }

    /// Solves one instance and reports its answer. An error means that the output has failed.
    fn solve(
        &self,
        job: &Job<'_>,
        options: Options,
        start: Option<Box<dyn StoredAnswer>>,
    ) -> Result<(), Error> {
        let &Job { console, path, loaded, is_last, report } = job;
        let reported = OnceLock::new();
        // A solver can take seconds to notice a stop. The answer does not wait for it, nor does the end of the process.
        let on_overdue = |answer: Answer| {
            let result = reported.get_or_init(|| report(&answer));
            if result.is_ok() && (is_last || console.interrupted()) {
                console.exit_now();
            }
        };
        let solved = self.solving.attend(console, loaded, |control| {
            let options = options.control(control.clone());
            // If the line cannot be written, neither can the final one, which says so.
            let on_solution = |answer: Answer| {
                if reported.get().is_none() && print_answer(console, &answer, true, path, loaded).is_err() {
                    control.stop();
                }
            };
            let on_solution = self.intermediate.then_some(&on_solution as _);
            let listeners = Listeners { on_solution, on_overdue: Some(&on_overdue) };
            match start {
                Some(start) => start.improve(&options, listeners),
                None => loaded.instance.solve(&options, listeners),
            }
        });
        let answer = console.tolerate(solved);
        reported.into_inner().or_else(|| answer.as_ref().map(report)).unwrap_or(Ok(()))
    }
}

/// One instance of the run.
struct Job<'a> {
    console: &'a Console,
    path: &'a Path,
    loaded: &'a Loaded,
    is_last: bool,
    report: &'a (dyn Fn(&Answer) -> Result<(), Error> + Sync),
}

/// Prints an answer for people, or as JSON with where its instance came from.
pub(super) fn print_answer(
    console: &Console,
    answer: &Answer,
    json: bool,
    path: &Path,
    loaded: &Loaded,
) -> Result<(), Error> {
    console.print(|out| {
        if json {
            let (file, notes) = (Some(display_name(path)), loaded.notes.clone());
            answer.write_json(out, About { file, index: loaded.index, notes, ..About::default() })
        } else {
            answer.write_text(out, &console.style())
        }
    })
}

/// The name of an instance's folder among several certificates.
pub(super) fn certificate_name(path: &Path, loaded: &Loaded) -> String {
    let stem = path
        .file_stem()
        .map(|stem| stem.to_string_lossy())
        .filter(|stem| !stem.starts_with(['-', '.']))
        .unwrap_or("instance".into());
    loaded.index.map_or_else(|| stem.to_string(), |index| format!("{stem}-{index}"))
}

fn unused(name: String, taken: &mut HashSet<String>) -> String {
    let mut candidates =
        std::iter::once(name.clone()).chain((2u64..).map(|number| format!("{name}~{number}")));
    candidates.find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
}
