//! `trefoil generate`.

mod chain;
mod flip;
mod lotus;
mod output;
mod pairs;
mod request;

use trefoil::system::spawn;
use trefoil::{Error, ErrorKind};

use super::args::name_of;
use super::console::Console;
use output::OutputFolder;
use request::Puzzle;

pub(super) use request::Generate;

impl Generate {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        if let Some((flag, ..)) =
            self.given().into_iter().find(|(_, _, puzzles)| !puzzles.contains(&self.puzzle))
        {
            return Err(Error::input(format!("`--{flag}` does not apply to {}", name_of(self.puzzle))));
        }
        let mut folder = OutputFolder::new(console, &self.output, self.force, self.command());
        let generate = |control| match self.puzzle {
            Puzzle::Wheel | Puzzle::Lights => flip::generate(self, &mut folder, &control),
            Puzzle::Lotus | Puzzle::Ginkgo => lotus::generate(self, &mut folder, &control),
            Puzzle::Chain => chain::generate(self, &mut folder, &control),
        };
        // On a thread of the library's, a draw that searches need not start one.
        let result = std::thread::scope(|scope| {
            let worker =
                spawn(scope, || console.attend("generating", self.limits.control(console), generate))
                    .map_err(|error| {
                        Error::new(ErrorKind::Refused, format!("cannot start a thread: {error}"))
                    })?;
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        folder.close()?;
        match result {
            Err(error) if error.kind() == ErrorKind::Stopped => {
                let cause = if console.interrupted() { "Ctrl-C" } else { "the time limit" };
                console.note(format_args!(
                    "warning: {cause} came first, so not all that was asked for is written"
                ));
                Ok(())
            }
            other => other,
        }
    }
}
