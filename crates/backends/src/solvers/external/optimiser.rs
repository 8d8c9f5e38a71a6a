//! An outside MaxSAT, pseudo-Boolean or ILP solver, which gets the objective too.

use trefoil_answer::{Effort, ModelSize};
use trefoil_model::export::Export;
use trefoil_model::{Assignment, Lowering, Model};

use super::program::{Program, Reply};
use crate::driver::{Block, Optimiser};
use crate::tracker::Tracker;
use crate::{BackendError, Halt};

pub(super) struct Outside {
    program: Program,
    /// The part, less what has been excluded from it.
    model: Model,
    lowering: Lowering,
    /// The size of the first file.
    lowered: Option<ModelSize>,
}

impl Outside {
    pub fn new(program: Program, part: &Model, lowering: Lowering) -> Self {
        let mut model = part.clone();
        // WCNF has no header, so a solver's string of values ends with the last variable that some clause has.
        let last = model.var();
        model.clause([last]);
        Self { program, model, lowering, lowered: None }
    }

    /// One run. Any values in the reply are a solution.
    fn ask(&mut self) -> Result<Reply, Halt> {
        let Self { program, model, .. } = self;
        let export = Export::new(&*model, program.format, self.lowering, &program.control)?;
        let (variables, constraints) = export.size();
        self.lowered
            .get_or_insert(ModelSize { variables: variables as u64, constraints: constraints as u64 });
        let solution = |values: Option<Assignment>| values.filter(|values| model.is_satisfied_by(values));
        match program.run(model.variable_count(), |out| export.write(out, ""))? {
            Reply::Solution(values) | Reply::Optimum(values) if !model.is_satisfied_by(&values) => {
                Err(BackendError::Wrong(format!("{} gave a model that breaks a constraint", program.name()))
                    .into())
            }
            Reply::GaveUp(values, error) => Ok(Reply::GaveUp(solution(values), error)),
            Reply::Stopped(values) => Ok(Reply::Stopped(solution(values))),
            reply => Ok(reply),
        }
    }
}

impl Optimiser for Outside {
    /// A program that gives a solution and does not call it optimal is asked for a better one.
    fn optimise(&mut self, _effort: Option<u64>, tracker: &mut dyn Tracker) -> Result<(), Halt> {
        let mut excluded_from = None;
        while !tracker.done() {
            match (self.ask()?, excluded_from) {
                (Reply::Solution(values), _) => {
                    tracker.offer(&values);
                    let cost = *excluded_from.insert(self.model.value(&values));
                    self.model.require_better_than(cost);
                }
                (Reply::Optimum(values), _) => {
                    tracker.offer(&values);
                    tracker.raise(self.model.value(&values));
                }
                (Reply::NoSolution, Some(cost)) => tracker.raise(cost),
                (Reply::NoSolution, None) => tracker.refute(),
                (Reply::GaveUp(None, error), None) => return Err(error.into()),
                (Reply::GaveUp(values, error), _) => {
                    values.iter().for_each(|values| tracker.offer(values));
                    return Err(Halt::GaveUp(error));
                }
                (Reply::Stopped(values), _) => {
                    values.iter().for_each(|values| tracker.offer(values));
                    return Err(Halt::Stopped);
                }
            }
        }
        Ok(())
    }

    fn enumerate(&mut self, _effort: Option<u64>, block: Block<'_>) -> Result<(), Halt> {
        self.model.minimize([], 0);
        loop {
            match self.ask()? {
                Reply::Solution(values) | Reply::Optimum(values) => self.model.clause(block(&values)?),
                Reply::NoSolution => return Ok(()),
                Reply::GaveUp(_, error) => return Err(error.into()),
                Reply::Stopped(_) => return Err(Halt::Stopped),
            }
        }
    }

    fn lowered(&self) -> ModelSize {
        self.lowered.unwrap_or_default()
    }

    fn effort(&self) -> Effort {
        Effort::default()
    }
}
