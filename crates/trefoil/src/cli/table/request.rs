//! The flags of `trefoil table`.

use std::path::{Path, PathBuf};

use clap::Args;
use trefoil::Error;

use super::forms::Form;
use super::vary::Vary;
use crate::cli::args::Solving;
use crate::cli::input::Reading;
use crate::cli::paths::{NO_FILE, STANDARD};

const EXAMPLES: &str = "\
Examples:
  trefoil table --set puzzle=lights --set start=all --vary size=1..60 --bfile
  trefoil table --set puzzle=wheel --task worst --vary slices=1..12 --vary span=1..6
  trefoil table --set puzzle=lights --set start=all --set size=9 --vary neighbours=plus,king,knight
  trefoil table lotus.toml --vary radius=1..8 --time-limit 10m --csv -o lotus.csv";

/// Solve an instance for each value of one key or more
///
/// Rows are solved side by side, and printed in order. The time limit is for each row.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Table {
    /// The instance or graph file; - is standard input. With none, the flags are the whole instance
    #[arg(default_value = NO_FILE, hide_default_value = true)]
    pub(super) file: PathBuf,
    /// A key and its values: a range with both ends, such as size=1..20, or a list, such as size=5,9,11. Can be repeated
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    pub(super) vary: Vec<Vary>,
    /// Print CSV: the keys, the status, the value, the bound and the seconds
    #[arg(long, group = "form")]
    pub(super) csv: bool,
    /// Print each row's answer as one line of JSON, with its keys
    #[arg(long, group = "form")]
    pub(super) json: bool,
    /// Print lines of `n value`, as the OEIS takes them, up to the first row with no proven value
    #[arg(long, group = "form")]
    pub(super) bfile: bool,
    /// Give the number of optimal solutions
    #[arg(long)]
    pub(super) count_only: bool,
    /// Count one of each symmetry class
    #[arg(long, requires = "count_only")]
    pub(super) distinct: bool,
    /// Write to this file. Proven rows are kept in OUT.rows, and a later run goes on from them
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    /// Replace a file that is not a table's
    #[arg(long, requires = "output")]
    pub(super) force: bool,
    #[command(flatten)]
    pub(super) reading: Reading,
    #[command(flatten)]
    pub(super) solving: Solving,
}

impl Table {
    /// The form that is asked for, if the flags go together.
    pub(super) fn form(&self) -> Result<Form, Error> {
        let forms = [(self.csv, Form::Csv), (self.json, Form::Json), (self.bfile, Form::Bfile)];
        let form = forms.into_iter().find(|form| form.0).map_or(Form::Text, |form| form.1);
        if self.bfile
            && !matches!(&self.vary[..], [only] if only.values.iter().all(|value| value.parse::<i64>().is_ok()))
        {
            return Err(Error::input("`--bfile` goes with one `--vary`, of whole numbers"));
        }
        let Reading { task, rule, directed, from, end, .. } = &self.reading;
        let flags = [
            ("task", task.is_some()),
            ("rule", rule.is_some()),
            ("directed", *directed),
            ("from", from.is_some()),
            ("to", end.is_some()),
        ];
        if let Some((key, _)) =
            flags.iter().find(|&&(key, is_given)| is_given && self.vary.iter().any(|vary| vary.key == key))
        {
            return Err(Error::input(format!("`--{key}` would override `--vary {key}`; give one of them")));
        }
        Ok(form)
    }

    /// The file to write, unless that is standard output.
    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new(STANDARD))
    }
}
