//! The flags that several commands share, resolved once into options.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use trefoil::system::memory_limit;
use trefoil::{Answer, Backend, Control, Error, ModelFormat, Options, Route};

use super::console::Console;
use super::input::Loaded;
use super::tuning::Choices;

/// More threads than this help no method.
const MAX_THREADS: usize = 256;
/// The address space that a thread's stack and its own heap may take, which counts under `ulimit -v`.
const BYTES_PER_THREAD: u64 = 200 << 20;

/// Who does the solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum BackendName {
    /// Whatever proves the answer soonest
    Auto,
    /// The puzzle's own algorithm, with no solver
    Direct,
    /// varisat, a SAT solver in Rust
    Varisat,
    /// CaDiCaL, a SAT solver in C++
    Cadical,
    /// microlp, an ILP solver in Rust
    Microlp,
    /// HiGHS, an ILP solver in C++ (from the build feature `highs`)
    Highs,
    /// Any SAT, MaxSAT, pseudo-Boolean or ILP program (needs --solver-command)
    External,
}

impl BackendName {
    /// The route, if this build and these flags have it. `outside` is an outside solver's command and format.
    pub fn route(self, outside: Option<(&str, SolverFormat)>) -> Result<Route, Error> {
        let backend = match self {
            Self::Auto => return Ok(Route::Auto),
            Self::Direct => return Ok(Route::Direct),
            Self::Varisat => Backend::Varisat,
            Self::Cadical => Backend::Cadical,
            Self::Microlp => Backend::Microlp,
            Self::Highs => Backend::Highs,
            Self::External => {
                let (command, format) =
                    outside.ok_or_else(|| Error::input("`--backend external` needs `--solver-command`"))?;
                Backend::external_taking(
                    format.file_format(),
                    shlex::split(command)
                        .ok_or_else(|| Error::input("the outside solver's command has an unclosed quote"))?,
                )
            }
        };
        backend.require_available()?;
        Ok(Route::Backend(backend))
    }
}

/// What an outside solver takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum SolverFormat {
    /// A SAT solver, which is run once for each improvement
    #[default]
    Cnf,
    /// A MaxSAT solver
    Wcnf,
    /// A pseudo-Boolean solver
    Opb,
    /// An ILP solver, on a CPLEX LP file
    Lp,
    /// An ILP solver, on an MPS file
    Mps,
}

impl SolverFormat {
    fn file_format(self) -> ModelFormat {
        match self {
            Self::Cnf => ModelFormat::Cnf,
            Self::Wcnf => ModelFormat::Wcnf,
            Self::Opb => ModelFormat::OpbClassic,
            Self::Lp => ModelFormat::Lp,
            Self::Mps => ModelFormat::Mps,
        }
    }
}

/// The name of a flag's value.
pub(super) fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(super) struct Limits {
    /// Stop after this long, such as 30s, 5m or 250ms; a bare number is seconds
    #[arg(long, value_name = "TIME", value_parser = parse_time, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Threads to use [default: all cores]. With one thread and one seed, runs repeat exactly
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl Limits {
    /// A control whose time limit starts now.
    pub fn control(&self, console: &Console) -> Control {
        let threads =
            self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let room = if threads > 1 { (memory_limit() / BYTES_PER_THREAD) as usize } else { 1 };
        let control = console.control().with_threads(threads.min(room).min(MAX_THREADS)).with_seed(self.seed);
        control.limited_to(self.time_limit)
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Solving")]
pub(super) struct Solving {
    /// Who does the solving. A named backend does it or refuses
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    pub backend: BackendName,
    /// The program for `--backend external`, run without a shell. The formula's file replaces {}, or comes last
    #[arg(long, value_name = "COMMAND")]
    pub solver_command: Option<String>,
    /// What the outside solver takes [default: cnf]. One that writes its solution to a file is given {solution}
    #[arg(long, value_enum, ignore_case = true, requires = "solver_command")]
    pub solver_format: Option<SolverFormat>,
    #[command(flatten)]
    pub choices: Choices,
    /// Give the named backend the whole instance, with no reduction, warm start or bound from the puzzle's own methods
    #[arg(long)]
    pub pure: bool,
    /// Give a backend the model as it was stated, with no variables merged and no parts split off
    #[arg(long)]
    pub no_presolve: bool,
    #[command(flatten)]
    pub limits: Limits,
}

impl Solving {
    /// The options, without their control.
    pub fn options(&self) -> Result<Options, Error> {
        if self.solver_command.is_some() && self.backend != BackendName::External {
            return Err(Error::input("`--solver-command` goes with `--backend external`"));
        }
        if self.pure && matches!(self.backend, BackendName::Auto | BackendName::Direct) {
            return Err(Error::input("`--pure` goes with a named backend, such as `--backend cadical`"));
        }
        let format = self.solver_format.unwrap_or_default();
        let route = self.backend.route(self.solver_command.as_deref().map(|command| (command, format)))?;
        for option in &self.choices.solver_option {
            let Route::Backend(backend) = &route else {
                return Err(Error::input(
                    "`--solver-option` goes with a named backend, such as `--backend cadical`",
                ));
            };
            backend.require_option(option)?;
        }
        Ok(self.choices.tune(Options::new().route(route).pure(self.pure).presolve(!self.no_presolve)))
    }

    /// Solves one instance under the limits, showing progress. Ctrl-C gives the best answer so far.
    pub fn solve(&self, console: &Console, loaded: &Loaded, options: Options) -> Result<Answer, Error> {
        self.attend(console, loaded, |control| trefoil::solve(&loaded.instance, &options.control(control)))
    }

    /// Like [`solve`](Self::solve), for any way to solve the instance.
    pub fn attend(
        &self,
        console: &Console,
        loaded: &Loaded,
        solve: impl FnOnce(Control) -> Result<Answer, Error>,
    ) -> Result<Answer, Error> {
        let control = self.limits.control(console);
        let answer =
            console.attend(&loaded.name, control.clone(), solve).map_err(|error| error.at(&loaded.name))?;
        if self.backend == BackendName::External && control.stopped() {
            console.note(format_args!(
                "warning: {}: the outside solver had not answered by the limit, and was stopped",
                loaded.name
            ));
        }
        Ok(answer)
    }
}

fn parse_time(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
    .ok_or_else(|| "expected a time such as 30s, 5m, 250ms or 1.5".into())
}

/// A limit on memory. A bare number would be bytes, which is never meant.
pub(super) fn parse_memory(text: &str) -> Result<u64, String> {
    let size = text.trim().parse::<ByteSize>().ok().filter(|&size| size >= ByteSize::mb(1));
    size.map(|size| size.as_u64())
        .ok_or_else(|| "expected a size of at least 1MB, with its unit, such as 2GB or 512MiB".into())
}
