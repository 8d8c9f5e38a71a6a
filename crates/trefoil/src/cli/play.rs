//! `trefoil play`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use trefoil::{Answer, Error, Options, draw, files};

use super::args::Solving;
use super::certificates::certificate_name;
use super::console::Console;
use super::input::{Loaded, Reading, unless_set};
use super::paths;

/// A picture or a game does not need a proof, so it does not wait long for one.
const DEFAULT_LIMIT: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  trefoil example lotus | trefoil play - -o lotus.html
  trefoil play tree.newick --rule free -o chain.html";

/// Write a page to play a puzzle on, which works offline
///
/// Solving stops after a minute unless --time-limit says otherwise.
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("file", unless_set))]
pub(super) struct Play {
    /// An instance or graph file; - is standard input
    file: PathBuf,
    /// The page to write; - is standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

impl Play {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let options = self.solving.options()?;
        files::require_writable(&self.output)?;
        paths::require_apart(&self.file, &self.output)?;
        let loaded = self.reading.load_one(console, &self.file)?;
        loaded.instance.require_playable().map_err(|error| error.at(&loaded.name))?;
        let page = draw::page(&loaded.instance, &certificate_name(&self.file, &loaded), |instance| {
            let played = Loaded { name: loaded.name.clone(), instance: instance.clone(), line: None };
            solve_in_time(&self.solving, console, &played, options.clone())
        })?;
        console.write_to(Some(&self.output), |out| out.write_all(page.as_bytes()))
    }
}

/// Solves under the user's time limit or else the default one, and warns if that leaves the answer unproven.
pub(super) fn solve_in_time(
    solving: &Solving,
    console: &Console,
    loaded: &Loaded,
    options: Options,
) -> Result<Answer, Error> {
    let mut solving = solving.clone();
    solving.limits.time_limit.get_or_insert(DEFAULT_LIMIT);
    let answer = solving.solve(console, loaded, options)?;
    if !answer.status().is_proven() {
        console.note(format_args!(
            "warning: {}: the answer is not proven; a longer --time-limit may settle it",
            loaded.name
        ));
    }
    Ok(answer)
}
