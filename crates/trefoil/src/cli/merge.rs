//! `trefoil merge`.

use std::path::{Path, PathBuf};

use clap::Args;
use trefoil::{Error, Instance, Options, Origin, Reader, StoredAnswer, job};

use super::args::Limits;
use super::certificates::{ProofName, find_certificate, report_lacks};
use super::console::Console;
use super::input::{display_name, only};
use super::paths;

const EXAMPLES: &str = "\
Examples:
  trefoil merge job
  trefoil merge job --open | parallel 'trefoil solve {} --json > {.}.json'
  trefoil merge job --certificate proof --json > answer.json";

/// Answer a job from the answers to the parts that `split` wrote
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Merge {
    /// The folder of the parts, each with its answer beside it in a .json file of the same name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Print only the files of the parts that are still to be solved
    #[arg(long, conflicts_with_all = ["json", "certificate"])]
    open: bool,
    /// Write one certificate to this folder, from those of the parts; a part that has none is proven now
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// The certificate's kind of proof, which can only be veripb
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        value_name = "FORMAT",
        requires = "certificate",
        hide_possible_values = true
    )]
    proof_format: Option<ProofName>,
    #[command(flatten)]
    limits: Limits,
}

impl Merge {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let (name, mut merge) = (display_name(&self.folder), job::Merge::new());
        for path in paths::toml_files(&self.folder)? {
            let file = display_name(&path);
            let part = only(Reader::new().document(&paths::read(&path)?, &file)?.entries, &file)?.instance?;
            if part.is_part() {
                let answer = self.answer(console, &part, &path.with_extension("json"));
                let own = path.file_name().unwrap_or_default().to_string_lossy();
                // A part of another job is the cause, if the answer beside it does not fit it.
                merge.add(own, &part, answer.clone().unwrap_or_default()).map_err(|error| error.at(&name))?;
                answer?;
            } else {
                console.note(format_args!("note: {file} is not a part of a job, and was passed over"));
            }
        }
        if self.open {
            let open = merge.open().map_err(|error| error.at(&name))?;
            return console.print(|out| {
                open.iter().try_for_each(|own| writeln!(out, "{}", self.folder.join(own).display()))
            });
        }
        let options = self
            .certificate
            .iter()
            .fold(ProofName::choose(self.proof_format, Options::new()), Options::certificate);
        let run = |control| merge.run(&options.control(control)).map_err(|error| error.at(&name));
        let answer = console.attend(&name, self.limits.control(console), run)?;
        console.print(|out| match self.json {
            true => answer.write_json(out, &Origin::new()),
            false => answer.write_text(out, &console.style()),
        })?;
        report_lacks(console, &answer, &name);
        Ok(())
    }

    /// A run that has not ended, or was killed, leaves no file, an empty one, or one that stops within a line.
    fn answer(&self, console: &Console, part: &Instance, path: &Path) -> Result<Option<StoredAnswer>, Error> {
        let bytes = if path.exists() { paths::read(path)? } else { Vec::new() };
        let is_unfinished =
            bytes.trim_ascii().is_empty() || bytes.starts_with(b"{\"") && !bytes.contains(&b'\n');
        let answer = match StoredAnswer::parse_log(&[part], &bytes, &display_name(path)) {
            Err(_) if is_unfinished && serde_json::from_slice::<serde_json::Value>(&bytes).is_err() => None,
            answers => answers?.pop(),
        };
        Ok(answer.map(|answer| {
            let named = answer.certificate().filter(|_| self.certificate.is_some());
            let found = named
                .and_then(|named| find_certificate(console, named, path, ", so that part is proven again"));
            answer.with_certificate(found)
        }))
    }
}
