//! Any program that takes a DIMACS file and answers in the SAT competition's format.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::rc::Rc;

use trefoil_control::Control;
use trefoil_control::process::Process;
use trefoil_formats::solver_output::{Claim, SolverOutput};
use trefoil_formats::{Source, decode};
use trefoil_model::cnf::Cnf;
use trefoil_model::export::write_dimacs;
use trefoil_model::{Assignment, Lit, Model};

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::sat::optimiser;
use crate::sat::solver::{Sat, Verdict};
use crate::settings::Settings;
use crate::{BackendError, Halt, Strategy};

/// A program that prints more than this, beyond what a model takes, is stopped.
const MAX_CHATTER: u64 = 256 << 20;
/// Stands for the formula's file in the command. Without it, the file is the last argument.
const PLACEHOLDER: &str = "{}";

pub(crate) struct External {
    pub command: Vec<String>,
}

impl Driver for External {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Sat, outside: true }
    }

    fn require_available(&self) -> Result<(), BackendError> {
        if self.command.is_empty() {
            return Err(BackendError::Refused("the outside solver's command is empty".into()));
        }
        Ok(())
    }

    /// The program gives no cores, and it starts afresh at each call, which makes rounds of cuts too dear.
    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        let settings = Settings { strategy: Strategy::Improving, eager: true, ..settings.clone() };
        optimiser::load(part, &settings, |start| {
            let cnf = Cnf { variables: start.variables, ..Cnf::default() };
            Box::new(Instance { command: self.command.clone(), cnf, control: start.control.clone() })
        })
    }
}

struct Instance {
    command: Vec<String>,
    cnf: Cnf,
    control: Control,
}

impl Instance {
    fn name(&self) -> String {
        format!("the outside solver `{}`", self.command[0].escape_debug())
    }

    /// Runs the program in `folder`'s files. `None` if the search was stopped first.
    fn run(&self, folder: &Path, assumptions: &[Lit]) -> io::Result<Option<ExitStatus>> {
        let [formula, output, errors] = ["formula.cnf", "output", "errors"].map(|name| folder.join(name));
        let mut file = BufWriter::new(File::create(&formula)?);
        write_dimacs(&mut file, &self.cnf, assumptions)?;
        file.flush()?;
        let mut command = Command::new(&self.command[0]);
        command
            .args(self.command[1..].iter().map(|word| word.replace(PLACEHOLDER, &formula.to_string_lossy())));
        if !self.command[1..].iter().any(|word| word.contains(PLACEHOLDER)) {
            command.arg(&formula);
        }
        command.stdin(Stdio::null()).stdout(File::create(&output)?).stderr(File::create(&errors)?);
        let printed = || {
            [&output, &errors]
                .iter()
                .filter_map(|path| fs::metadata(path).ok())
                .map(|file| file.len())
                .sum::<u64>()
        };
        let flooded = || printed() > MAX_CHATTER + 16 * self.cnf.variables as u64;
        let exit = Process::spawn(command)?.wait_unless(|| self.control.stopped() || flooded())?;
        if flooded() {
            return Err(io::Error::other("it prints without end"));
        }
        Ok(exit.map(|exit| exit.status))
    }

    fn interpret(
        &self,
        folder: &Path,
        status: ExitStatus,
        assumptions: &[Lit],
    ) -> Result<Verdict, BackendError> {
        let read = |name| decode(&fs::read(folder.join(name)).unwrap_or_default()).0.into_owned();
        let text = read("output");
        let failed = |cause: String| {
            let errors = read("errors");
            let last = errors.lines().rev().chain(text.lines().rev()).find(|line| !line.trim().is_empty());
            let quoted = last.map(|line| {
                format!(
                    "; its last words were: {}",
                    line.chars().take(200).collect::<String>().escape_debug()
                )
            });
            BackendError::Failed(format!("{} {cause}{}", self.name(), quoted.unwrap_or_default()))
        };
        if !matches!(status.code(), Some(0 | 10 | 20)) {
            return Err(failed(format!("failed ({status})")));
        }
        let output = Source::decode(text.as_bytes(), "")
            .and_then(|source| {
                SolverOutput::parse(source.text(), self.cnf.variables).map_err(|fault| source.error(&fault))
            })
            .map_err(|error| {
                failed(format!("printed rubbish at line {}: {}", error.line().unwrap_or(1), error.cause()))
            })?;
        match (output.claim, output.values, status.code()) {
            (Some(Claim::Unsatisfiable), None, Some(0 | 20)) => {
                Ok(Verdict::Unsatisfiable(assumptions.to_vec()))
            }
            (Some(Claim::Satisfiable), Some(values), Some(0 | 10)) => self.verify(values.into(), assumptions),
            (Some(Claim::Satisfiable), None, _) => {
                Err(failed("said SATISFIABLE but printed no model in `v` lines".into()))
            }
            (Some(Claim::Unknown), ..) => {
                Err(failed("gave up, with `s UNKNOWN` or at a limit of its own".into()))
            }
            (Some(_), ..) => {
                Err(failed(format!("gave a verdict that contradicts its model or its {status}")))
            }
            (None, ..) => Err(failed("printed neither `s SATISFIABLE` nor `s UNSATISFIABLE`".into())),
        }
    }

    fn verify(&self, values: Assignment, assumptions: &[Lit]) -> Result<Verdict, BackendError> {
        match self
            .cnf
            .clauses
            .iter()
            .chain(assumptions.chunks(1))
            .position(|clause| clause.iter().all(|&lit| !values[lit]))
        {
            Some(at) => Err(BackendError::Wrong(format!(
                "{} gave a model that breaks clause {} of the formula",
                self.name(),
                at + 1
            ))),
            None => Ok(Verdict::Satisfiable(values)),
        }
    }
}

impl Sat for Instance {
    fn add(&mut self, clause: &[Lit]) {
        self.cnf.variables = clause.iter().map(|lit| lit.index() + 1).fold(self.cnf.variables, usize::max);
        self.cnf.clauses.push(clause.iter().copied());
    }

    fn solve(&mut self, assumptions: &[Lit], _budget: Option<u64>) -> Result<Verdict, BackendError> {
        let failed = |error: io::Error| BackendError::Failed(format!("cannot run {}: {error}", self.name()));
        let folder = tempfile::Builder::new().prefix("trefoil-").tempdir().map_err(failed)?;
        match self.run(folder.path(), assumptions).map_err(failed)? {
            Some(status) => self.interpret(folder.path(), status, assumptions),
            None => Ok(Verdict::Unknown),
        }
    }

    fn conflicts(&self) -> Option<u64> {
        None
    }
}
