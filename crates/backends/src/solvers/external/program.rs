//! One run of an outside solver on a file, and what it says.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use trefoil_control::Control;
use trefoil_control::process::Process;
use trefoil_formats::solver_output::{Claim, SolverOutput};
use trefoil_formats::{Source, decode};
use trefoil_model::Assignment;
use trefoil_model::export::FileFormat;

use crate::BackendError;

/// A program that prints more than this, beyond what a model takes, is stopped.
const MAX_CHATTER: u64 = 256 << 20;
/// The longest line that a solver gives to a variable's value, or to a row's.
const BYTES_PER_VALUE: u64 = 100;
/// Stands for the formula's file in the command. Without it, the file is the last argument.
const FORMULA: &str = "{}";
/// Stands for a file that the program writes its solution to. Without it, the solution is what it prints.
const SOLUTION: &str = "{solution}";
/// The competitions' exit statuses. The last means a solution and a search that is exhausted.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;
const OPTIMAL: i32 = 30;
/// clasp adds this to its status when it stops at a limit of its own.
const INTERRUPTED: i32 = 1;

pub(super) struct Program {
    pub command: Vec<String>,
    pub format: FileFormat,
    pub control: Control,
}

/// What a run says. Its values are unchecked.
pub(super) enum Reply {
    Solution(Assignment),
    Optimum(Assignment),
    NoSolution,
    /// It met a limit of its own. The values may or may not be a solution.
    GaveUp(Option<Assignment>, BackendError),
    /// The search was stopped first, and these are any values that it gave on being ended.
    Stopped(Option<Assignment>),
}

impl Program {
    pub fn name(&self) -> String {
        format!("the outside solver `{}`", self.command[0].escape_debug())
    }

    /// Runs it on the file that `write` fills, and reads the values of the first so many variables.
    pub fn run(
        &self,
        variables: usize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Reply, BackendError> {
        let failed = |error: io::Error| BackendError::Failed(format!("cannot run {}: {error}", self.name()));
        let folder = tempfile::Builder::new().prefix("trefoil-").tempdir().map_err(failed)?;
        let status = self.execute(folder.path(), variables, write).map_err(failed)?;
        self.interpret(folder.path(), variables, status)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.command[1..].iter().any(|word| word.contains(placeholder))
    }

    /// `None` if the search was stopped first.
    fn execute(
        &self,
        folder: &Path,
        variables: usize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<ExitStatus>> {
        let formula = folder.join("formula").with_extension(self.format.extension());
        let written @ [output, errors, solution] =
            &["output", "errors", "solution"].map(|name| folder.join(name));
        let mut file = BufWriter::new(File::create(&formula)?);
        write(&mut file)?;
        file.flush()?;
        let mut command = Command::new(&self.command[0]);
        command.args(self.command[1..].iter().map(|word| {
            word.replace(SOLUTION, &solution.to_string_lossy()).replace(FORMULA, &formula.to_string_lossy())
        }));
        if !self.mentions(FORMULA) {
            command.arg(&formula);
        }
        // A program that opens /dev/stdout for its solution would otherwise print over it.
        let appending = File::options().create(true).append(true).open(output)?;
        command.stdin(Stdio::null()).stdout(appending).stderr(File::create(errors)?);
        let size = |path: &Path| fs::metadata(path).map_or(0, |file| file.len());
        let most = MAX_CHATTER + BYTES_PER_VALUE * variables as u64 + size(&formula);
        let flooded = || written.iter().map(|path| size(path)).sum::<u64>() > most;
        let exit = Process::spawn(command)?.wait_unless(|| self.control.stopped() || flooded())?;
        if flooded() {
            return Err(io::Error::other("it prints without end"));
        }
        Ok(exit.map(|exit| exit.status))
    }

    fn interpret(
        &self,
        folder: &Path,
        variables: usize,
        status: Option<ExitStatus>,
    ) -> Result<Reply, BackendError> {
        let read = |name| decode(&fs::read(folder.join(name)).unwrap_or_default()).0.into_owned();
        let failed = |cause: &str| {
            let said = read("output") + "\n" + &read("errors");
            let quoted = said.lines().rfind(|line| !line.trim().is_empty()).map(|line| {
                format!(
                    "; its last words were: {}",
                    line.chars().take(200).collect::<String>().escape_debug()
                )
            });
            BackendError::Failed(format!("{} {cause}{}", self.name(), quoted.unwrap_or_default()))
        };
        let text = read(if self.mentions(SOLUTION) { "solution" } else { "output" });
        let output = Source::decode(text.as_bytes(), "").and_then(|source| {
            SolverOutput::parse(source.text(), variables).map_err(|fault| source.error(&fault))
        });
        let Some(status) = status else {
            return Ok(Reply::Stopped(output.ok().and_then(|output| output.values).map(Into::into)));
        };
        if let (Some(code), Ok(SolverOutput { values: Some(values), .. })) = (status.code(), &output)
            && code == SATISFIABLE + INTERRUPTED
            && self.format != FileFormat::Cnf
        {
            return Ok(Reply::GaveUp(Some(values.clone().into()), failed("gave up, at a limit of its own")));
        }
        let Some(code @ (0 | SATISFIABLE | UNSATISFIABLE | OPTIMAL)) = status.code() else {
            return Err(failed(&format!("failed ({status})")));
        };
        let SolverOutput { claim, values } = output.map_err(|error| {
            failed(&format!("printed rubbish at line {}: {}", error.line().unwrap_or(1), error.cause()))
        })?;
        let is_linear = matches!(self.format, FileFormat::Lp | FileFormat::Mps);
        let how = if is_linear {
            "; if it writes its solution to a file, name that `{solution}` in the command"
        } else {
            ""
        };
        match (claim, values.map(Assignment::from), code) {
            (Some(Claim::Unsatisfiable), None, 0 | UNSATISFIABLE) => Ok(Reply::NoSolution),
            (Some(Claim::Optimal), Some(values), 0 | SATISFIABLE | OPTIMAL) => Ok(Reply::Optimum(values)),
            (Some(Claim::Satisfiable), Some(values), 0 | SATISFIABLE | OPTIMAL) => {
                Ok(Reply::Solution(values))
            }
            // Gurobi's solution file has no verdict.
            (None, Some(values), 0) if is_linear => Ok(Reply::Solution(values)),
            (Some(Claim::Satisfiable | Claim::Optimal), None, _) => {
                Err(failed(&format!("said that it has a solution but printed no model{how}")))
            }
            (Some(Claim::Unknown), values, _) => {
                Ok(Reply::GaveUp(values, failed("gave up, with `s UNKNOWN` or at a limit of its own")))
            }
            (Some(_), ..) => {
                Err(failed(&format!("gave a verdict that contradicts its model or its {status}")))
            }
            (None, ..) if self.mentions(SOLUTION) => Err(failed("wrote no verdict to its solution file")),
            (None, ..) if is_linear => Err(failed(&format!("printed neither a solution nor a verdict{how}"))),
            (None, ..) => Err(failed("printed neither `s SATISFIABLE` nor `s UNSATISFIABLE`")),
        }
    }
}
