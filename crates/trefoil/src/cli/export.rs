//! `trefoil export`.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf, is_separator};

use clap::{Args, ValueEnum};
use flate2::Compression;
use flate2::write::GzEncoder;
use trefoil::{Error, ModelFormat, Options, files};

use super::console::Console;
use super::input::{Loaded, Reading, display_name, unless_set};
use super::paths::{self, NO_FILE, STANDARD, unpacked};
use super::printing::counted;
use super::tuning::Encodings;

const EXAMPLES: &str = "\
Examples:
  trefoil export board.toml -o model.lp
  trefoil export boards/*.toml --to wcnf --gzip -o models/
  trefoil export w.toml --to cnf --bound 5 | cadical | trefoil import w.toml -";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// DIMACS CNF; it has no objective, so give --bound
    Cnf,
    /// The same with XOR clauses, for CryptoMiniSat
    Xcnf,
    /// Weighted CNF, in the MaxSAT Evaluations' format since 2022
    Wcnf,
    /// The pseudo-Boolean competitions' format
    Opb,
    /// The same with the header from before 2024, for clasp
    OpbClassic,
    /// CPLEX LP
    Lp,
    /// MPS
    Mps,
}

impl Target {
    fn format(self) -> ModelFormat {
        match self {
            Self::Cnf => ModelFormat::Cnf,
            Self::Xcnf => ModelFormat::Xcnf,
            Self::Wcnf => ModelFormat::Wcnf,
            Self::Opb => ModelFormat::Opb,
            Self::OpbClassic => ModelFormat::OpbClassic,
            Self::Lp => ModelFormat::Lp,
            Self::Mps => ModelFormat::Mps,
        }
    }
}

/// Write the complete model for another solver
#[derive(Args)]
// Here `--to` is the format, so a path's end has just its other name.
#[command(after_help = EXAMPLES, mut_arg("end", |arg| arg.visible_alias(None).long("end")), mut_arg("files", unless_set))]
pub(super) struct Export {
    /// Instance or graph files; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format, unless the output's name tells it. A path's last vertex is --end here
    #[arg(long, value_enum, ignore_case = true)]
    to: Option<Target>,
    /// Allow only solutions of this value or better
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    bound: Option<i64>,
    /// The file to write, in place of standard output; or a folder, for a file for each instance
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Compress with gzip, as is done for an output whose name ends in .gz
    #[arg(long)]
    gzip: bool,
    #[command(flatten)]
    encodings: Encodings,
    #[command(flatten)]
    reading: Reading,
}

/// How one file is written.
#[derive(Clone, Copy)]
struct Form {
    format: ModelFormat,
    is_gzipped: bool,
}

impl Export {
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let output = self.output.as_deref().filter(|&path| path != Path::new(STANDARD));
        let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(is_separator);
        match (&self.files[..], output) {
            ([file], _) if !output.is_some_and(is_folder) => self.write_one(console, file, output),
            (_, Some(folder)) if is_folder(folder) || named_by(folder).0.is_none() => {
                self.write_each(console, folder)
            }
            _ => Err(Error::input("several files need a folder to write to, such as `-o models/`")),
        }
    }

    fn write_one(&self, console: &Console, file: &Path, output: Option<&Path>) -> Result<(), Error> {
        let (named, is_gzipped) = output.map_or((None, false), named_by);
        let target = self.to.or(named).ok_or_else(|| {
            Error::input("name the format, by `--to` or by an output that ends in .cnf, .xcnf, .wcnf, .opb, .lp or .mps")
        })?;
        let loaded = match <[_; 1]>::try_from(self.reading.load(console, file)?) {
            Ok([loaded]) => loaded?,
            Err(all) => {
                let cause = format!(
                    "it holds {} instances; choose one with `--index N`, or write all with `-o FOLDER/`",
                    all.len()
                );
                return Err(Error::input(cause).at(display_name(file)));
            }
        };
        output.iter().try_for_each(|output| paths::require_apart(file, output))?;
        let form = Form { format: target.format(), is_gzipped: is_gzipped || self.gzip };
        self.write(console, &loaded, form, output, &mut false)
    }

    /// One bad instance spoils no other.
    fn write_each(&self, console: &Console, folder: &Path) -> Result<(), Error> {
        let target =
            self.to.ok_or_else(|| Error::input("writing to a folder needs `--to`, for the format"))?;
        let form = Form { format: target.format(), is_gzipped: self.gzip };
        let (mut written, mut has_noted) = (HashSet::new(), false);
        for file in self.files.iter().take_while(|_| !console.interrupted()) {
            let instances = console.tolerate(self.reading.load(console, file)).unwrap_or_default();
            let instances = instances.into_iter().take_while(|_| !console.interrupted());
            for loaded in instances.filter_map(|loaded| console.tolerate(loaded)) {
                let path = folder.join(name_in_folder(file, loaded.instance.index(), form));
                let mut write = || {
                    if written.contains(&path) {
                        let cause = format!("{} has just been written for another instance", path.display());
                        return Err(Error::input(cause).at(&loaded.name));
                    }
                    paths::require_apart(file, &path)?;
                    files::create_folder(folder)?;
                    self.write(console, &loaded, form, Some(&path), &mut has_noted)
                };
                if console.tolerate(write()).is_some() {
                    written.insert(path);
                }
            }
        }
        console.note(format_args!("wrote {} to {}", counted(written.len() as u64, "file"), folder.display()));
        Ok(())
    }

    /// `has_noted` is whether the user has been told that CNF has no objective.
    fn write(
        &self,
        console: &Console,
        loaded: &Loaded,
        form: Form,
        path: Option<&Path>,
        has_noted: &mut bool,
    ) -> Result<(), Error> {
        let options = self.encodings.tune(Options::new().control(console.control()));
        let export = trefoil::export(&loaded.instance, form.format, self.bound, &options);
        let export = export.map_err(|error| error.at(&loaded.name))?;
        let lacks_objective =
            matches!(form.format, ModelFormat::Cnf | ModelFormat::Xcnf) && self.bound.is_none();
        if lacks_objective && loaded.instance.sense().is_some() && !std::mem::replace(has_noted, true) {
            console.note("note: CNF has no objective, so any solution satisfies this file; `--bound N` asks for a value");
        }
        console.write_to(path, |out| {
            if !form.is_gzipped {
                return export.write(out);
            }
            let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
            export.write(&mut packed)?;
            packed.into_inner().map_err(io::Error::from)?.finish()?.flush()
        })
    }
}

/// The format that a name tells, and whether it asks for compression.
fn named_by(path: &Path) -> (Option<Target>, bool) {
    let (plain, is_gzipped) = unpacked(path);
    (plain.extension().and_then(OsStr::to_str).and_then(|word| Target::from_str(word, true).ok()), is_gzipped)
}

/// The input's name with the format's extension, and the instance's place if the input holds several.
fn name_in_folder(file: &Path, index: Option<usize>, form: Form) -> OsString {
    let (plain, _) = unpacked(file);
    let stem = plain.file_stem().filter(|&stem| stem != STANDARD && stem != NO_FILE);
    let mut name = stem.unwrap_or("instance".as_ref()).to_owned();
    if let Some(index) = index {
        name.push(format!("-{index}"));
    }
    name.push(format!(".{}{}", form.format.extension(), if form.is_gzipped { ".gz" } else { "" }));
    name
}
