//! Handing a model to another solver, and taking its output back.

use std::sync::Arc;

use trefoil_answer::{Sense, Status};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Request};
use trefoil_model::Model;
use trefoil_model::export::{Claim, SolverOutput};
use trefoil_puzzle::Puzzle;

use crate::answer::Answer;
use crate::audit;
use crate::error::{Error, ErrorKind};

/// The complete model of an instance, held to solutions as good as `bound`, and the lines that introduce it.
pub(crate) fn complete_model(
    instance: &impl Puzzle,
    bound: Option<i64>,
    control: &Control,
) -> Result<(Model, String), Error> {
    let mut model = instance.problem().encode(&Request::export(&Portfolio::auto(control)))?.model;
    let mut title =
        format!("trefoil {}: {}, task {}", env!("CARGO_PKG_VERSION"), instance.name(), instance.task_name());
    if let Some(bound) = bound {
        model.require_value(bound);
        let side = if instance.sense() == Some(Sense::Maximize) { "least" } else { "most" };
        title += &format!("\nsatisfiable exactly if some solution has a value of at {side} {bound}");
    }
    Ok((model, title))
}

/// The checked answer that a solver's output for an exported file stands for.
///
/// It is `feasible` whatever the solver says: the output does not show which file was solved, or to what gap.
pub(crate) fn import(instance: &Arc<impl Puzzle>, output: &str, control: &Control) -> Result<Answer, Error> {
    let problem = instance.problem();
    let encoding = problem.encode(&Request::export(&Portfolio::auto(control)))?;
    let output = SolverOutput::parse(output, encoding.model.variable_count()).map_err(Error::input)?;
    let mut answer = trefoil_answer::Answer { backend: "external".into(), ..Default::default() };
    match (output.claim, output.values) {
        (Some(Claim::Unsatisfiable), _) => {
            answer.reason = Some("the solver says that the file it was given has no solution".into())
        }
        (Some(Claim::Unknown), _) => answer.reason = Some("the solver gave up".into()),
        (claim, Some(values)) => {
            let solution =
                encoding.model.is_satisfied_by(&values).then(|| encoding.decode(&values)).flatten();
            let solution = solution.ok_or_else(|| {
                Error::mismatch("the solver's values break a constraint of this instance's model")
            })?;
            (answer.status, answer.value) = (Status::Feasible, instance.replay(&solution)?);
            answer.solution = Some(solution);
            answer.found_by = Some(answer.backend.clone());
            answer.reason = (claim == Some(Claim::Optimal))
                .then(|| "the solver says that this is optimal, which its output does not prove".into());
        }
        (_, None) => {
            return Err(Error::new(
                ErrorKind::Input,
                "it holds no values; have the solver print its solution",
            ));
        }
    }
    audit::audit(instance, answer, None, control)
}
