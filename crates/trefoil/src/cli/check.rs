//! `trefoil check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use trefoil::system::printable;
use trefoil::{Answer, Claim, Error, ErrorKind, Options, Reader, Rule, StoredAnswer, holds_certificate};

use super::args::Limits;
use super::certificates::{certificate_name, find_certificate};
use super::console::Console;
use super::input::{Loaded, Reading, display_name, file_and};
use super::paths;

const UNCOUNTED: &str = "the number of optimal solutions is not checked";

const EXAMPLES: &str = "\
Examples:
  trefoil check wheel.toml answer.json
  trefoil solve --json tree.txt | trefoil check tree.txt -
  trefoil check board.toml answer.json --certificate proof";

/// Check an answer from anywhere against the rules, and its certificate if it has one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Check {
    /// The instance or graph file, unless --set gives the whole instance
    file: PathBuf,
    /// The answer, as `solve --json` prints it: one for each instance of the file
    #[arg(required_unless_present = "set")]
    answer: Option<PathBuf>,
    /// Verify the certificate in this folder, in place of one that the answer names
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Exit with status 1 unless the status and the bound are established
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    /// The instance and the answer.
    fn paths(&self) -> [&Path; 2] {
        file_and(&self.file, self.answer.as_deref())
    }

    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let (bytes, name) = (paths::read(self.paths()[1])?, display_name(self.paths()[1]));
        let instances = self.load(console, &self.reading.reader()?.as_answered(&bytes, &name)?)?;
        let answers = StoredAnswer::parse_all(
            &Vec::from_iter(instances.iter().map(|loaded| &loaded.instance)),
            &bytes,
            &name,
        )?;
        for (loaded, answer) in instances.iter().zip(answers).take_while(|_| !console.interrupted()) {
            let index = loaded.instance.index();
            let place = index.map_or_else(|| name.clone(), |index| format!("{name}, answer {index}"));
            let folder = self.folder(console, loaded, answer.certificate());
            let options = folder.map_or_else(Options::new, |folder| Options::new().certificate(folder));
            let check = |control| answer.check(&options.control(control)).map_err(|error| error.at(&place));
            let verdict = console.attend(&place, self.limits.control(console), check);
            verdict.as_ref().err().inspect(|error| console.fail(error));
            if self.strict && verdict.as_ref().is_ok_and(|answer| answer.claim() != Some(Claim::Confirmed)) {
                console.fail(&Error::mismatch(format!(
                    "{place}: the claim is unconfirmed, which `--strict` does not accept"
                )));
            }
            console.print(|out| {
                if self.json {
                    let uncounted =
                        verdict.iter().filter(|answer| answer.optima().is_some()).map(|_| UNCOUNTED);
                    write_json(out, &verdict, &Vec::from_iter(loaded.instance.notes().chain(uncounted)))
                } else {
                    verdict.iter().try_for_each(|answer| write_text(out, &place, answer))
                }
            })?;
        }
        Ok(())
    }

    /// Reads the instances. An answer to `solve --task T` names T, so the flag need not be repeated; but no
    /// answer can change what the file itself asks.
    fn load(&self, console: &Console, as_answered: &Reader) -> Result<Vec<Loaded>, Error> {
        let (bytes, name) = (paths::read(self.paths()[0])?, display_name(self.paths()[0]));
        let plain = self.reading.reader()?;
        let read = |reader| {
            self.reading.parse_by(reader, console, &bytes, &name)?.into_iter().collect::<Result<_, _>>()
        };
        // If the answer's task does not fit the file, it is the answer that is wrong, and reading it will say so.
        read(as_answered).or_else(|error| read(&plain).map_err(|_| error))
    }

    /// The folder of one instance's certificate.
    fn folder(&self, console: &Console, loaded: &Loaded, named: Option<&Path>) -> Option<PathBuf> {
        let holds_one = |folder: &PathBuf| holds_certificate(folder);
        if let Some(folder) = &self.certificate {
            let own_names = named
                .iter()
                .filter_map(|named| named.file_name())
                .map(PathBuf::from)
                .chain([certificate_name(self.paths()[0], loaded).into()]);
            return own_names.map(|name| folder.join(name)).find(holds_one).or_else(|| Some(folder.clone()));
        }
        find_certificate(console, named?, self.paths()[1], "; `--certificate DIR` says where it is")
    }
}

fn write_text(out: &mut dyn Write, place: &str, answer: &Answer) -> io::Result<()> {
    let (instance, status) = (answer.instance(), answer.status());
    let [from, to] = instance.ends();
    let terms = [
        ("under", instance.rule().map(|rule| rule.name().into())),
        ("from", from),
        ("to", to),
        ("in", instance.is_part().then(|| "one part of a job".into())),
        ("with", instance.is_directed().then(|| "directions".into())),
    ];
    let terms: String =
        terms.into_iter().filter_map(|(word, term)| Some(format!(" {word} {}", printable(&term?)))).collect();
    writeln!(
        out,
        "{}: no fault found in this answer to `{}`{terms}, which claims to be {}.",
        printable(place),
        instance.task(),
        status.name()
    )?;
    if let Some(value) = answer.value() {
        writeln!(out, "  The solution follows the rules, and its value is {value}.")?;
    }
    answer.checks().try_for_each(|check| writeln!(out, "  Checked: {}.", printable(check)))?;
    if answer.optima().is_some() {
        writeln!(out, "  Note: {UNCOUNTED}.")?;
    } else if answer.is_complete().is_some() {
        writeln!(
            out,
            "  The {} listed solutions differ and have that value; whether there are others is not checked.",
            answer.solutions().count()
        )?;
    }
    if answer.claim() == Some(Claim::Confirmed) {
        writeln!(out, "  The claim is confirmed.")
    } else {
        writeln!(
            out,
            "  The claim is unconfirmed: within its time and memory, the check neither established nor refuted it."
        )
    }
}

fn write_json(out: &mut dyn Write, verdict: &Result<Answer, Error>, notes: &[&str]) -> io::Result<()> {
    let object = match verdict {
        Ok(answer) => {
            let instance = answer.instance();
            let [from, to] = instance.ends();
            json!({
                "valid": true,
                "task": instance.task().name(),
                "rule": instance.rule().map(Rule::name),
                "directed": instance.is_directed(),
                "from": from,
                "to": to,
                "status": answer.status().name(),
                "value": answer.value(),
                "certified": answer.certificate().is_some(),
                "checks": Vec::from_iter(answer.checks()),
                "claim": answer.claim().map(Claim::name),
                "notes": notes,
            })
        }
        // A check that could not be finished says neither.
        Err(error) => {
            json!({ "valid": (error.kind() == ErrorKind::Mismatch).then_some(false), "error": error.to_string() })
        }
    };
    writeln!(out, "{object}")
}
