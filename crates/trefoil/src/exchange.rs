//! Handing a model to another solver, and taking its output back.

use std::fmt;
use std::io::{self, Write};

use trefoil_answer::{Answer, Sense, Status};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Request, Verifiable, Witness};
use trefoil_formats::solver_output::{Claim, SolverOutput};
use trefoil_formats::{Fault, Source};
use trefoil_model::export::{self, FileFormat};
use trefoil_model::{Assignment, Model};

use crate::audit::audit;
use crate::certificate::Subject;
use crate::error::Error;
use crate::options::Options;
use crate::pipeline::Finished;

/// A complete model in a standard format, ready to be written. It displays as its file.
pub struct Export {
    lowered: export::Export<Model>,
    /// The lines that introduce it.
    title: String,
}

impl Export {
    /// The complete model of a problem, held to solutions as good as `bound`.
    pub(crate) fn new<S: Witness>(
        subject: &dyn Subject,
        problem: &dyn Verifiable<S>,
        (format, bound): (FileFormat, Option<i64>),
        options: &Options,
    ) -> Result<Self, Error> {
        let ([puzzle, task], rules, control) = (subject.names(), problem.rules(), &options.control);
        let mut model = problem.encode(&Request::export(&Portfolio::auto(control)))?.model;
        let mut title = format!("trefoil {}: {puzzle}, task {task}", env!("CARGO_PKG_VERSION"));
        match bound {
            Some(_) if rules.is_decision() => {
                return Err(Error::input(format!("`{task}` has no value, so it takes no `--bound`")));
            }
            Some(bound) => {
                model.require_value(bound);
                let side = if rules.sense() == Some(Sense::Maximize) { "least" } else { "most" };
                title += &format!("\nsatisfiable exactly if some solution has a value of at {side} {bound}");
            }
            None if matches!(format, FileFormat::Cnf | FileFormat::Xcnf) => {
                title += "\nsatisfiable exactly if there is any solution";
            }
            None => {}
        }
        let may_be_negative = rules.sense().is_some() && rules.bound_by_size().is_none();
        let lower = if may_be_negative { export::Export::of_any_sign } else { export::Export::new };
        Ok(Self { lowered: lower(model, format, options.tuning.lowering, control)?, title })
    }

    /// Writes the file. Its comments say how its optimum gives the value, and what its variables mean.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lowered.write(out, &self.title)
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").field("title", &self.title).finish_non_exhaustive()
    }
}

/// The checked answer that a solver's output for an exported file stands for.
///
/// If it has a value, it is `feasible` whatever the solver says: the output does not show which file was solved, or to what gap.
pub(crate) fn import<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    source: &Source,
    control: &Control,
) -> Result<Finished<S>, Error> {
    let rules = problem.rules();
    let encoding = problem.encode(&Request::export(&Portfolio::auto(control)))?;
    let output = SolverOutput::parse(source.text(), encoding.model.variable_count());
    let SolverOutput { claim, values } = output.map_err(|fault| source.last_error(fault))?;
    let decode = |values: Assignment| {
        encoding.model.is_satisfied_by(&values).then(|| encoding.decode(&values)).flatten()
    };
    let mut answer = Answer { backend: "external".into(), ..Default::default() };
    let reason = match (claim, values.map(|values| decode(values.into()))) {
        (Some(Claim::Unsatisfiable), _) => Some("the solver says that the file it was given has no solution"),
        (_, Some(Some(solution))) => {
            answer.status = if rules.is_decision() { Status::Optimal } else { Status::Feasible };
            answer.value = rules.replay(&solution)?;
            answer.solution = Some(solution);
            answer.found_by = Some(answer.backend.clone());
            answer.proved_by = answer.found_by.clone().filter(|_| rules.is_decision());
            (claim == Some(Claim::Optimal) && !rules.is_decision())
                .then_some("the solver says that this is optimal, which its output does not prove")
        }
        (Some(Claim::Unknown), _) => Some("the solver gave up, or met its limit, with no solution"),
        (_, Some(None)) => {
            return Err(Error::mismatch("the solver's values break a constraint of this instance's model")
                .at(source.name()));
        }
        (_, None) => {
            let cause = "found no values in a form that is read, such as `v 1 -2 0` or `x1 1`; have the solver print its \
                         solution, with the variables' names as they were exported";
            return Err(source.last_error(Fault::new(cause)).into());
        }
    };
    answer.reason = reason.map(String::from);
    let mut finished =
        audit(subject, problem, answer, None, control).map_err(|error| error.at(source.name()))?;
    // Such an answer claims nothing, so there is nothing to call confirmed.
    finished.answer.claim.take_if(|_| finished.answer.status == Status::Unknown);
    Ok(finished)
}
