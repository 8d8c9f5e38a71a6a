//! The puzzle as the front door sees it.

use trefoil_answer::{Argument, ArgumentKind, Conclusion, Violation};
use trefoil_engine::Verifiable;
use trefoil_formats::keys::Keys;
use trefoil_puzzle::{Puzzle, Sketch};

use crate::files::drawing;
use crate::rules::{ARGUMENTS, Lotus, Solution, Task};
use crate::tasks;

impl Puzzle for Lotus {
    const ARGUMENTS: &[ArgumentKind] = ARGUMENTS;

    fn task_names() -> Vec<&'static str> {
        Task::ALL.iter().map(|task| task.name()).collect()
    }

    fn name(&self) -> &'static str {
        self.board().design().name()
    }

    fn task_name(&self) -> &'static str {
        self.task().name()
    }

    fn verify(&self, argument: &Argument) -> Result<Conclusion, Violation> {
        Lotus::verify(self, argument)
    }

    fn sketch(keys: Keys) -> Option<Box<dyn Sketch>> {
        let invalid = drawing(keys).filter(|drawing| drawing.board.validate(&drawing.layout).is_err())?;
        Some(Box::new(invalid))
    }

    fn problem(&self) -> Box<dyn Verifiable<Solution> + '_> {
        tasks::problem(self)
    }
}
