//! The puzzle as the front door sees it.

use trefoil_answer::{Argument, ArgumentKind, Conclusion, Violation};
use trefoil_engine::Verifiable;
use trefoil_puzzle::Puzzle;

use crate::rules::{ARGUMENTS, Flip, Shape, Solution, Task};
use crate::tasks;

impl Puzzle for Flip {
    const ARGUMENTS: &[ArgumentKind] = ARGUMENTS;

    fn task_names() -> Vec<&'static str> {
        Task::ALL.iter().map(|task| task.name()).collect()
    }

    fn name(&self) -> &'static str {
        if matches!(self.shape(), Shape::Wheel { .. }) { "wheel" } else { "lights" }
    }

    fn task_name(&self) -> &'static str {
        self.task().name()
    }

    fn verify(&self, argument: &Argument) -> Result<Conclusion, Violation> {
        Flip::verify(self, argument)
    }

    fn problem(&self) -> Box<dyn Verifiable<Solution> + '_> {
        tasks::problem(self)
    }
}
