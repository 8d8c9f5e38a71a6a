//! `trefoil solve`.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use clap::Args;
use trefoil::draw::Style;
use trefoil::system::lock;
use trefoil::{Answer, Error, Options, Reader, StoredAnswer};

use super::args::Solving;
use super::certificates::{ProofName, certificate_name, report_lacks};
use super::console::Console;
use super::input::{Loaded, Reading, display_name, unless_set};
use super::paths::{self, Input};
use super::printing::{Line, Printing, Progress, write_heading};
use super::stream::{self, Stream};

const EXAMPLES: &str = "\
Examples:
  trefoil solve wheel.toml
  trefoil solve --set puzzle=lights --set size=19 --set start=all --count-only
  trefoil solve --backend microlp --rule free tree.newick
  trefoil solve --task cover --time-limit 30s --json graphs/*.col
  trefoil solve --task path --directed --from a --to z graph.dot
  nauty-geng -c 8 | trefoil solve - --task cycle --only infeasible --print input
  trefoil solve --backend cadical --pure --stats board.toml
  trefoil solve --backend external --solver-command kissat board.toml";

/// A file of graphs that is no longer than this may hold a few hard ones, each of which should have all the threads.
const FEW_GRAPHS_BYTES: u64 = 1 << 16;

/// Solve each instance, check each answer, and print it
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("files", unless_set))]
pub(super) struct Solve {
    /// Instance or graph files; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    /// List the optimal solutions too
    #[arg(long, conflicts_with = "print")]
    all: bool,
    /// Count the optimal solutions, without listing them
    #[arg(long)]
    count_only: bool,
    /// With --all or --count-only, take one solution of each symmetry class of a wheel or a board
    #[arg(long)]
    distinct: bool,
    /// With --all, stop after this many; for millions, use `trefoil generate`
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "all")]
    max_solutions: usize,
    /// Write a certificate to this folder; with several instances, to a folder for each inside it
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// The certificate's kind of proof [default: lrat; for a part of a job, veripb]
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT", requires = "certificate")]
    proof_format: Option<ProofName>,
    /// Add the size of the lowered model, the solvers' work, and the value and bound over time
    #[arg(long)]
    stats: bool,
    /// With --json, print each better solution at once, as a `feasible` answer; the last line is the final one
    #[arg(long, requires = "json", conflicts_with = "only")]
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
        if self.distinct && !self.all && !self.count_only {
            return Err(Error::input("`--distinct` goes with `--all` or `--count-only`"));
        }
        let options = ProofName::choose(self.proof_format, self.solving.options()?)
            .distinct(self.distinct)
            .stats(self.stats);
        let options = match (self.count_only, self.all) {
            (true, _) => options.count_only(),
            (false, true) => options.all(self.max_solutions),
            (false, false) => options,
        };
        if self.start_from.is_some() && self.files.len() > 1 {
            return Err(Error::input("`--start-from` goes with one FILE"));
        }
        let reader = self.reading.reader()?;
        let reader = if self.printing.print == Some(Line::Input) { reader.keep_lines() } else { reader };
        let mut run = Run { console, options, reader, folders: HashSet::new(), progress: Mutex::default() };
        for (number, path) in (1..).zip(&self.files).take_while(|_| !console.interrupted()) {
            self.solve_file(&mut run, path, number == self.files.len())?;
        }
        self.conclude(&run);
        Ok(())
    }

    fn solve_file(&self, run: &mut Run, path: &Path, is_last: bool) -> Result<(), Error> {
        let (console, name, reader) = (run.console, &display_name(path), &run.reader);
        let opened =
            Input::open(path).and_then(|mut input| Ok((self.is_stream(&mut input, name, reader)?, input)));
        let instances = match opened {
            Ok((true, input)) => {
                let (printing, limits) = (&self.printing, &self.solving.limits);
                return Stream { console, name, reader, printing, options: &run.options, limits }
                    .run(input, &mut lock(&run.progress));
            }
            opened => opened
                .and_then(|(_, input)| self.reading.parse_by(reader, console, &input.into_bytes()?, name)),
        };
        let instances = instances.unwrap_or_else(|error| vec![Err(error)]);
        let (count, several) = (instances.len(), self.files.len() > 1 || instances.len() > 1);
        let mut starts = self.starts(&instances)?.into_iter();
        for (number, loaded) in (1..).zip(instances).take_while(|_| !console.interrupted()) {
            let Some(loaded) = run.tolerate(loaded) else { continue };
            let options = match &self.certificate {
                Some(folder) if several => {
                    let own = unused(certificate_name(path, &loaded), &mut run.folders);
                    run.options.clone().certificate(folder.join(own))
                }
                Some(folder) => run.options.clone().certificate(folder),
                None => run.options.clone(),
            };
            let job = Job { run, file: name, loaded: &loaded, several, is_last: is_last && number == count };
            self.solve(&job, options, starts.next())?;
        }
        Ok(())
    }

    /// Whether an input is graphs in nauty's formats, and nothing that is asked needs them all at once.
    fn is_stream(&self, input: &mut Input, name: &str, reader: &Reader) -> Result<bool, Error> {
        let is_plain =
            self.reading.index.is_none() && self.start_from.is_none() && self.certificate.is_none();
        // Only a bare line looks the same whether or not more graphs follow.
        let graphs = if self.printing.print.is_some() && input.size.is_none() { 1 } else { 2 };
        let is_ours = !self.intermediate && self.solving.solver_command.is_none();
        let is_long = self.printing.is_filter() || input.size.is_none_or(|size| size > FEW_GRAPHS_BYTES);
        if !(is_plain && is_ours && is_long) {
            return Ok(false);
        }
        // An earlier filter may have let nothing through.
        let may_be_empty = input.size.is_none()
            && (self.printing.only.is_some() || self.printing.print == Some(Line::Input));
        Ok(stream::begins(input, graphs, name, reader)? || may_be_empty && input.head().is_empty())
    }

    /// A filter of several instances ends with their tally.
    fn conclude(&self, run: &Run) {
        let tally = lock(&run.progress).tally;
        if self.printing.only.is_some() || self.printing.is_filter() && tally.total() > 1 {
            run.console.note(tally);
        }
    }

    fn report(&self, job: &Job, answer: &Answer) -> Result<(), Error> {
        let (console, loaded, mut progress) = (job.run.console, job.loaded, lock(&job.run.progress));
        progress.tally.count(Some(answer.status()));
        if self.printing.admits(answer) {
            console.print(|out| {
                if job.several && self.printing.is_prose() {
                    out.write_all(if std::mem::replace(&mut progress.any_text, true) { b"\n" } else { b"" })?;
                    write_heading(out, loaded)?;
                }
                self.printing.write(out, answer, job.file, loaded, &console.style())
            })?;
        }
        report_lacks(console, answer, &loaded.name);
        Ok(())
    }

    /// The answer to start from for each instance that could be read, if there are such answers.
    fn starts(&self, instances: &[Result<Loaded, Error>]) -> Result<Vec<StoredAnswer>, Error> {
        let loaded: Vec<_> = instances.iter().flatten().map(|loaded| &loaded.instance).collect();
        let Some(path) = self.start_from.as_ref().filter(|_| !loaded.is_empty()) else {
            return Ok(Vec::new());
        };
        StoredAnswer::parse_log(&loaded, &paths::read(path)?, &display_name(path))
    }

    /// Solves one instance and reports its answer. An error means that the output has failed.
    fn solve(&self, job: &Job<'_>, options: Options, start: Option<StoredAnswer>) -> Result<(), Error> {
        let (console, loaded, report) =
            (job.run.console, job.loaded, |answer: &Answer| self.report(job, answer));
        let reported = OnceLock::new();
        // A solver can take seconds to notice a stop. The answer does not wait for it, nor does the end of the process.
        let on_overdue = |answer: Answer| {
            let result = reported.get_or_init(|| report(&answer));
            if result.is_ok() && (job.is_last || console.interrupted()) {
                self.conclude(job.run);
                console.exit_now();
            }
        };
        let solved = self.solving.attend(console, loaded, |control| {
            let options = options.control(control.clone());
            // If the line cannot be written, neither can the final one, which says so.
            let on_solution = |answer: Answer| {
                let write = |out: &mut dyn Write| {
                    self.printing.write(out, &answer, job.file, loaded, &Style::default())
                };
                if reported.get().is_none() && console.print(write).is_err() {
                    control.stop();
                }
            };
            let mut solving = trefoil::Solving::new(&loaded.instance, &options).on_overdue(on_overdue);
            if self.intermediate {
                solving = solving.on_solution(on_solution);
            }
            if let Some(start) = start {
                solving = solving.start_from(start);
            }
            solving.run()
        });
        let answer = job.run.tolerate(solved);
        reported.into_inner().or_else(|| answer.as_ref().map(report)).unwrap_or(Ok(()))
    }
}

/// What all the files of a run share.
struct Run<'a> {
    console: &'a Console,
    options: Options,
    reader: Reader,
    /// The names of the certificates so far.
    folders: HashSet<String>,
    progress: Mutex<Progress>,
}

impl Run<'_> {
    /// Reports and counts the failure of one instance, so that the others go on.
    fn tolerate<T>(&self, result: Result<T, Error>) -> Option<T> {
        self.console.tolerate(result.inspect_err(|_| lock(&self.progress).tally.count(None)))
    }
}

/// One instance of the run.
struct Job<'a> {
    run: &'a Run<'a>,
    file: &'a str,
    loaded: &'a Loaded,
    several: bool,
    is_last: bool,
}

fn unused(name: String, taken: &mut HashSet<String>) -> String {
    let mut candidates =
        std::iter::once(name.clone()).chain((2u64..).map(|number| format!("{name}~{number}")));
    candidates.find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
}
