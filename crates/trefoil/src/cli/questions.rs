//! `trefoil questions`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use trefoil::lotus::{self, Lotus, Piece};
use trefoil::{Error, Reader, files};

use super::args::Limits;
use super::console::Console;
use super::input::display_name;
use super::paths;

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
            .try_for_each(|(file, output)| paths::require_apart(file, output))?;
        let (mut answered, mut printed) = (Vec::new(), Ok(()));
        let quiet = self.output.as_ref().is_some_and(|path| path.as_os_str() == paths::STANDARD);
        console.attend("the ten questions", self.limits.control(console), |control| {
            lotus::questions(&lotus, &control, |question| {
                printed = console.print(|out| match self.json {
                    _ if quiet => Ok(()),
                    true => question.write_json(out),
                    false => question.write_text(out, &console.style()),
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
            let report = lotus::report(&lotus, &answered)?;
            console.write_to(Some(path), |out| out.write_all(report.as_bytes()))?;
        }
        printed
    }

    /// The board, with the file's start if it has one.
    fn lotus(&self) -> Result<Lotus, Error> {
        let piece = if self.puzzle.eq_ignore_ascii_case("ginkgo") { Piece::GINKGO } else { Piece::LOTUS };
        let Some(path) = &self.file else {
            return Lotus::disc(piece, self.radius.unwrap_or(Lotus::CLASSIC_RADIUS));
        };
        let (bytes, name) = (paths::read(path)?, display_name(path));
        let document = Reader::new().document(&bytes, &name).ok();
        let stated =
            document.and_then(|document| Lotus::of(document.entries.first()?.instance.as_ref().ok()?));
        stated.map_or_else(|| Lotus::parse_board(piece, &bytes, &name), Ok)
    }
}
