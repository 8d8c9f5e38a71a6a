//! `trefoil questions`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use trefoil_formats::ReadOptions;
use trefoil_lotus::files::{named_design, read_board};
use trefoil_lotus::rules::{Board, Lotus, Require, Task};
use trefoil_lotus::views;

use super::args::Limits;
use super::console::Console;
use super::input::display_name;
use crate::error::Error;
use crate::files;
use crate::reading::{dialects, read};

const EXAMPLES: &str = "\
Examples:
  trefoil questions --radius 2
  trefoil questions --puzzle ginkgo
  trefoil questions -o answers.html
  trefoil questions my-board.toml --time-limit 5m --json";

/// Answer the Lotus inventor's ten questions for a board of any piece
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Questions {
    /// An instance of Lotus or Ginkgo, or a drawn board [default: the classic board]
    #[arg(conflicts_with = "radius")]
    file: Option<PathBuf>,
    /// The pieces, where no instance says: lotus or ginkgo
    #[arg(long, default_value = "lotus", value_parser = ["lotus", "ginkgo"], ignore_case = true)]
    puzzle: String,
    /// The radius of the disc; the classic board has 3
    #[arg(long)]
    radius: Option<u32>,
    /// Print one JSON object for each question, one on each line
    #[arg(long)]
    json: bool,
    /// Write an illustrated report too
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

impl Questions {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let lotus = self.lotus()?;
        self.output.as_deref().map(files::require_writable).transpose()?;
        self.file
            .iter()
            .zip(&self.output)
            .try_for_each(|(file, output)| files::require_apart(file, output))?;
        let (board, mut answered, mut printed) = (lotus.board(), Vec::new(), Ok(()));
        let quiet = self.output.as_ref().is_some_and(|path| path.as_os_str() == files::STANDARD);
        console.attend("the ten questions", self.limits.control(console), |control| {
            trefoil_lotus::questions(&lotus, &control, &mut |question| {
                printed = console.print(|out| match self.json {
                    _ if quiet => Ok(()),
                    true => trefoil_lotus::files::write_question(out, board, &question),
                    false => views::write_question(out, board, &question, &console.style()),
                });
                answered.push(question);
                // The report is still wanted when the reader of the text has gone.
                if printed.is_ok() || self.output.is_some() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        })?;
        console.interrupted();
        if let Some(path) = &self.output {
            let report = views::report(board, &answered)?;
            console.write_to(Some(path), |out| out.write_all(report.as_bytes()))?;
        }
        printed
    }

    /// The board, with the file's start if it has one.
    fn lotus(&self) -> Result<Lotus, Error> {
        let design = named_design(&self.puzzle.to_lowercase());
        let board = match &self.file {
            None => Board::disc_of(design, self.radius.unwrap_or(Board::CLASSIC_RADIUS))?,
            Some(path) => {
                let (bytes, name) = (files::read(path)?, display_name(path));
                let entry = read(&bytes, &name, &ReadOptions::default())
                    .ok()
                    .and_then(|document| document.entries.into_iter().next());
                if let Some(lotus) = entry.and_then(|entry| entry.instance.ok()?.downcast::<Lotus>().cloned())
                {
                    return Ok(lotus);
                }
                read_board(&bytes, &name, &dialects(), design)?
            }
        };
        Ok(Lotus::new(board, None, None, Require::default(), Task::Measure)?)
    }
}
