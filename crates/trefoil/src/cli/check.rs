//! `trefoil check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use trefoil_answer::{Claim, Evidence};
use trefoil_formats::printable;

use super::answer_log::last_answers;
use super::args::Limits;
use super::console::Console;
use super::input::{Loaded, Reading, display_name};
use super::solve::certificate_name;
use crate::answer::Answer;
use crate::certificate::MANIFEST_FILE;
use crate::erased::{StoredAnswer, read_answers};
use crate::error::{Error, ErrorKind};
use crate::files;
use crate::reading::{answer_task_and_rule, stated_task_and_rule};

const EXAMPLES: &str = "\
Examples:
  trefoil check wheel.toml answer.json
  trefoil solve --json tree.txt | trefoil check tree.txt -
  trefoil check board.toml answer.json --certificate proof";

/// Check an answer from anywhere against the rules, and its certificate if it has one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Check {
    /// The instance or graph file
    file: PathBuf,
    /// The answer, as `solve --json` prints it: one for each instance of the file
    answer: PathBuf,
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
    pub fn run(&self, console: &Console) -> Result<(), Error> {
        let bytes = files::read(&self.answer)?;
        let instances = self.load(console, &bytes)?;
        let bytes = last_answers(&bytes, &Vec::from_iter(&instances));
        let borrowed: Vec<_> = instances.iter().map(|loaded| &loaded.instance).collect();
        let answers = read_answers(&bytes, &display_name(&self.answer), &borrowed)?;
        let mut named = named_certificates(&bytes, &answers).into_iter();
        for (loaded, answer) in instances.iter().zip(answers).take_while(|_| !console.interrupted()) {
            let place = loaded.index.map_or_else(
                || display_name(&self.answer),
                |index| format!("{}, answer {index}", display_name(&self.answer)),
            );
            let folder = self.folder(console, loaded, named.next().flatten());
            let check = |control| answer.audit(folder.as_deref(), &control).map_err(|error| error.at(&place));
            let verdict = console.attend(&place, self.limits.control(console), check);
            verdict.as_ref().err().inspect(|error| console.fail(error));
            if self.strict && verdict.as_ref().is_ok_and(|answer| answer.claim() != Some(Claim::Confirmed)) {
                console.fail(&Error::mismatch(format!(
                    "{place}: the claim is unconfirmed, which `--strict` does not accept"
                )));
            }
            console.print(|out| {
                if self.json {
                    write_json(out, &verdict)
                } else {
                    verdict.iter().try_for_each(|answer| write_text(out, &place, answer))
                }
            })?;
        }
        Ok(())
    }

    /// Reads the instances. An answer to `solve --task T` names T, so the flag need not be repeated; but no
    /// answer can change what the file itself asks.
    fn load(&self, console: &Console, answer: &[u8]) -> Result<Vec<Loaded>, Error> {
        let (bytes, name) = (files::read(&self.file)?, display_name(&self.file));
        let asked = stated_task_and_rule(&bytes, &name).or(answer_task_and_rule(answer));
        let adopted = Reading {
            task: self.reading.task.or(asked.task),
            rule: self.reading.rule.or(asked.rule),
            ..self.reading.clone()
        };
        let read = |reading: &Reading| {
            reading.parse(console, &bytes, &name)?.into_iter().collect::<Result<Vec<_>, _>>()
        };
        // If the answer's task does not fit the file, it is the answer that is wrong, and reading it will say so.
        read(&adopted).or_else(|error| read(&self.reading).map_err(|_| error))
    }

    /// The folder of one instance's certificate.
    fn folder(&self, console: &Console, loaded: &Loaded, named: Option<PathBuf>) -> Option<PathBuf> {
        let holds_one = |folder: &PathBuf| folder.join(MANIFEST_FILE).exists();
        if let Some(folder) = &self.certificate {
            let own_names = named
                .iter()
                .filter_map(|named| named.file_name())
                .map(PathBuf::from)
                .chain([certificate_name(&self.file, loaded).into()]);
            return own_names.map(|name| folder.join(name)).find(holds_one).or_else(|| Some(folder.clone()));
        }
        let named = named?;
        let beside = self.answer.parent().unwrap_or(Path::new(""));
        let found = [named.clone(), beside.join(&named), beside.join(named.file_name().unwrap_or_default())]
            .into_iter()
            .find(holds_one);
        if found.is_none() {
            console.note(format_args!(
                "warning: the answer's certificate {} is not there; `--certificate DIR` says where it is",
                named.display()
            ));
        }
        found
    }
}

/// The folder that each answer names as its certificate.
fn named_certificates(bytes: &[u8], answers: &[Box<dyn StoredAnswer>]) -> Vec<Option<PathBuf>> {
    #[derive(serde::Deserialize)]
    struct Naming {
        certificate: Option<PathBuf>,
    }
    if answers.iter().all(|answer| answer.evidence() != Some(Evidence::Certificate)) {
        return Vec::new();
    }
    serde_json::Deserializer::from_slice(bytes)
        .into_iter::<Naming>()
        .map_while(Result::ok)
        .map(|naming| naming.certificate)
        .collect()
}

fn write_text(out: &mut dyn Write, place: &str, answer: &Answer) -> io::Result<()> {
    let (heading, status) = (answer.solved.heading(), answer.status());
    let rule = heading.rule.map(|rule| format!(" under {rule}")).unwrap_or_default();
    writeln!(
        out,
        "{}: no fault found in this answer to `{}`{rule}, which claims to be {}.",
        printable(place),
        heading.task,
        status.name()
    )?;
    if let Some(value) = answer.value() {
        writeln!(out, "  The solution follows the rules, and its value is {value}.")?;
    }
    answer.checks().try_for_each(|check| writeln!(out, "  Checked: {}.", printable(check)))?;
    if let Some(all) = &answer.inner.all {
        writeln!(
            out,
            "  The {} listed solutions differ and have that value; whether there are others is not checked.",
            all.solutions.len()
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

fn write_json(out: &mut dyn Write, verdict: &Result<Answer, Error>) -> io::Result<()> {
    let object = match verdict {
        Ok(answer) => json!({
            "valid": true,
            "task": answer.solved.heading().task,
            "rule": answer.solved.heading().rule,
            "status": answer.status().name(),
            "value": answer.value(),
            "certified": answer.certificate().is_some(),
            "checks": answer.inner.checks,
            "claim": answer.claim().map(Claim::name),
        }),
        // A check that could not be finished says neither.
        Err(error) => {
            json!({ "valid": (error.kind() == ErrorKind::Mismatch).then_some(false), "error": error.to_string() })
        }
    };
    writeln!(out, "{object}")
}
