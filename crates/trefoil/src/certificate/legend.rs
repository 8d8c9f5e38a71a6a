//! The files of a certificate that are for people: its instance, and what its formula means.

use std::io::{self, Write};
use std::path::Path;

use trefoil_backends::proof::FORMULA_FILE;
use trefoil_formats::printable;
use trefoil_model::Model;

use super::manifest::{MANIFEST_FILE, Manifest, describe};
use super::subject::Subject;
use crate::error::Error;
use crate::files;

pub(super) const INSTANCE_FILE: &str = "instance.toml";
pub(super) const LEGEND_FILE: &str = "legend.txt";
/// The first line of both, after a `#`. A file without it is somebody else's.
pub(super) const MARK: &str = "This file belongs to a certificate of trefoil's, and is replaced with it.";

/// The bytes of an instance that a model repeats.
const MAX_SHOWN: usize = 4_000;

pub(super) fn write_instance(subject: &dyn Subject, folder: &Path) -> Result<(), Error> {
    if subject.has_file() {
        files::write(&folder.join(INSTANCE_FILE), |out| subject.write_file(out, MARK))
    } else {
        Ok(())
    }
}

/// The words that head a plain model: its instance, if that is short.
pub(super) fn about(subject: &dyn Subject) -> String {
    let file = files::into_string(|out| subject.write_file(out, ""));
    let shown = if file.len() <= MAX_SHOWN {
        file.lines().map(|line| format!("  {line}\n")).collect()
    } else {
        String::new()
    };
    format!("The instance is in {INSTANCE_FILE}.\n{shown}\n")
}

/// `model` is the one that the certificate's refutation is of.
pub(super) fn write_legend(manifest: &Manifest, model: Option<&Model>, folder: &Path) -> Result<(), Error> {
    files::write(&folder.join(LEGEND_FILE), |out| {
        let Manifest { puzzle, task, bound, argument, refutation, .. } = manifest;
        writeln!(out, "# {MARK}\n\nThe claim, for `{task}` of {}: {}.", printable(puzzle), describe(*bound))?;
        if let Some(argument) = argument {
            writeln!(
                out,
                "\nA short argument shows it, from what {MANIFEST_FILE} lists.\n{}",
                argument.explanation
            )?;
        }
        match refutation.as_ref().zip(model) {
            Some((refutation, model)) => write_variables(out, &refutation.proof, model),
            None => Ok(()),
        }
    })
}

fn write_variables(out: &mut dyn Write, proof: &str, model: &Model) -> io::Result<()> {
    writeln!(
        out,
        "\n{FORMULA_FILE} is satisfiable if the claim is false, and proof.{proof} shows that it is not satisfiable."
    )?;
    writeln!(
        out,
        "It is an encoding that is made for solving, and so you have to trust that encoding. For the puzzle stated"
    )?;
    writeln!(out, "plainly, with all the rest derived, ask for `--proof-format veripb`.")?;
    if model.has_empty_clause() {
        writeln!(
            out,
            "\nHere the encoding's own reasoning already leaves nothing better, so the formula has an empty clause."
        )?;
    }
    writeln!(out, "\nWhat each variable says when it is true; those not listed are auxiliary:")?;
    model.meanings().try_for_each(|(lit, meaning)| writeln!(out, "{} {meaning}", lit.dimacs()))
}
