//! `trefoil split`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use trefoil::{Error, ErrorKind, Instance, Options, StoredAnswer, files, job};

use super::args::Limits;
use super::console::Console;
use super::input::{Reading, display_name, unless_set};
use super::paths;

const EXAMPLES: &str = "\
Examples:
  trefoil split board.toml --parts 64 -o job
  parallel 'trefoil solve {} --json > {.}.json' ::: job/*.toml
  trefoil split job/part-07.toml --parts 16 -o job
  trefoil merge job";

/// Cut a hard instance into parts that can be solved anywhere; `merge` puts their answers together
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("file", unless_set))]
#[command(mut_arg("time_limit", |arg| arg.help("The time to search for a first solution, such as 30s [default: a few seconds]")))]
pub(super) struct Split {
    /// The instance or graph file, or a part that is to be split again
    file: PathBuf,
    /// The most parts to write, up to 10,000
    #[arg(long, value_name = "N")]
    parts: usize,
    /// The folder for the parts
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Begin from the solution of this answer, once it has been replayed
    #[arg(long, value_name = "ANSWER.json")]
    start_from: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

impl Split {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let loaded = self.reading.load_one(console, &self.file)?;
        let (instance, folder) = (&loaded.instance, &self.output);
        let stem =
            self.file.file_stem().filter(|_| instance.is_part() && self.file != Path::new(paths::STANDARD));
        let stem = stem.map_or("part".into(), |stem| stem.to_string_lossy());
        self.require_room(instance, &stem)?;
        let read =
            |path: &PathBuf| StoredAnswer::parse_log(&[instance], &paths::read(path)?, &display_name(path));
        let start = self.start_from.as_ref().map(read).transpose()?.and_then(|mut answers| answers.pop());

        let options = self.limits.time_limit.into_iter().fold(Options::new(), Options::time_limit);
        let control = Limits { time_limit: None, ..self.limits.clone() }.control(console);
        let split = |control| {
            let options = options.control(control);
            start
                .into_iter()
                .fold(job::Split::new(instance, &options), job::Split::start_from)
                .run(self.parts)
        };
        let parts = console.attend(&loaded.name, control, split).map_err(|error| error.at(&loaded.name))?;

        if console.interrupted() {
            return Err(Error::new(ErrorKind::Stopped, "stopped, and no part was written"));
        }
        files::create_folder(folder)?;
        let width = parts.len().to_string().len();
        let paths = Vec::from_iter(
            (1..=parts.len()).map(|number| folder.join(format!("{stem}-{number:0width$}.toml"))),
        );
        for (written, (part, path)) in parts.iter().zip(&paths).enumerate() {
            let comment = "One part of a job. Solve it with `--json` into a .json file of the same name, and `trefoil merge` the folder.";
            files::write_new(path, |out| part.write_toml(out, comment))
                .inspect_err(|_| paths[..written].iter().for_each(|path| _ = fs::remove_file(path)))?;
        }
        let noun = if parts.len() == 1 { "part" } else { "parts" };
        console.note(format_args!("wrote {} {noun} to {}", parts.len(), folder.display()));
        Ok(())
    }

    /// Fails now, and not after the search, if the folder has a job already, or this part's own parts.
    fn require_room(&self, instance: &Instance, stem: &str) -> Result<(), Error> {
        let is_in_way = |path: &PathBuf| {
            !instance.is_part()
                || path
                    .file_name()
                    .is_some_and(|name| name.to_string_lossy().starts_with(&format!("{stem}-")))
        };
        let taken = if self.output.exists() { paths::toml_files(&self.output)? } else { Vec::new() };
        taken.iter().find(|path| is_in_way(path)).map_or(Ok(()), |path| {
            Err(Error::io(
                "write in",
                &self.output,
                format!("it has {} already; choose another folder", path.display()),
            ))
        })
    }
}
