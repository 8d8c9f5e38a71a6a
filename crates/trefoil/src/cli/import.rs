//! `trefoil import`.

use std::path::PathBuf;

use clap::Args;
use trefoil::{Error, Options};

use super::console::Console;
use super::input::{Reading, display_name, file_and};
use super::paths;
use super::printing::Printing;

const EXAMPLES: &str = "\
Examples:
  trefoil export board.toml -o model.lp
  cbc model.lp solve solution values.txt
  trefoil import board.toml values.txt
  trefoil export w.toml --to cnf --bound 5 | cadical | trefoil import w.toml -";

/// Read a solver's output for an exported model back into a checked answer
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Import {
    /// The instance or graph file that was exported, unless --set gives the whole instance
    file: PathBuf,
    /// What the solver printed, or its solution file; - is standard input
    #[arg(required_unless_present = "set")]
    output: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Import {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let [file, path] = file_and(&self.file, self.output.as_deref());
        let loaded = self.reading.load_one(console, file)?;
        let options = Options::new().control(console.control());
        let answer = trefoil::import(&loaded.instance, &paths::read(path)?, &display_name(path), &options)?;
        let printing = Printing { json: self.json, ..Printing::default() };
        console.print(|out| printing.write(out, &answer, &display_name(file), &loaded, &console.style()))
    }
}
