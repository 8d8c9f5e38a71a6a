//! Writing a refutation, and verifying one.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use trefoil_control::Control;
use trefoil_model::Model;
use trefoil_model::cnf::Cnf;
use trefoil_model::export::write_dimacs;

use super::format::{FORMULA_FILE, ProofError, ProofFormat, invalid};
use super::{formula, lrat, varisat};
use crate::sat::oracle::Oracle;
use crate::sat::solver::{CutLog, Verdict};
use crate::settings::Settings;
use crate::solvers;
use crate::{BackendError, Halt};

/// What came of an attempt to refute a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// The files are written.
    Refuted,
    /// The model has a solution.
    Satisfiable,
    /// The limit or the effort was reached first.
    Stopped,
}

/// Tries to write a refutation into `folder`, within `effort` conflicts if that is given.
pub fn refute(
    model: &Model,
    format: ProofFormat,
    folder: &Path,
    effort: Option<u64>,
    control: &Control,
) -> Result<Attempt, BackendError> {
    let attempt = || -> Result<Attempt, Halt> {
        // A first search collects the cuts, so that the proof is of one fixed formula, as the standard forms ask.
        let mut cuts = Vec::new();
        if !model.graphs().is_empty() || effort.is_some() {
            let start = match format {
                #[cfg(feature = "cadical")]
                ProofFormat::Lrat => solvers::cadical::start,
                #[cfg(not(feature = "cadical"))]
                ProofFormat::Lrat => return Err(solvers::absent::CADICAL.refusal().into()),
                ProofFormat::Varisat => solvers::varisat::start,
            };
            let settings = Settings::new(format.backend().name(), control.clone());
            let log = CutLog { kept: Some(RefCell::default()), ..CutLog::default() };
            let mut oracle = Oracle::new(Rc::new(model.clone()), &settings, log, start)?;
            match oracle.solve(&[], effort, None)? {
                Verdict::Satisfiable(_) => return Ok(Attempt::Satisfiable),
                Verdict::Unknown => return Ok(Attempt::Stopped),
                Verdict::Unsatisfiable(_) => cuts.extend(oracle.cuts.kept.iter().flat_map(RefCell::take)),
            }
        }
        cuts.sort();
        cuts.dedup();
        let mut cnf = Cnf::new(model, control)?;
        cuts.into_iter().for_each(|cut| cnf.clauses.push(cut));
        let (formula, proof) = (folder.join(FORMULA_FILE), folder.join(format.file_name()));
        write_formula(&formula, &cnf)
            .map_err(|error| BackendError::Failed(format!("cannot write {FORMULA_FILE}: {error}")))?;
        let refuted = match format {
            #[cfg(feature = "cadical")]
            ProofFormat::Lrat => {
                cite_empty_clause(&cnf, &proof)? || solvers::cadical::refute(&formula, &proof, control)?
            }
            #[cfg(not(feature = "cadical"))]
            ProofFormat::Lrat => return Err(solvers::absent::CADICAL.refusal().into()),
            ProofFormat::Varisat => solvers::varisat::refute(&cnf.clauses, &proof, control)?,
        };
        Ok(if refuted { Attempt::Refuted } else { Attempt::Satisfiable })
    };
    Ok(Halt::tolerate(attempt())?.unwrap_or(Attempt::Stopped))
}

fn write_formula(path: &Path, cnf: &Cnf) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write_dimacs(&mut file, cnf, &[])?;
    file.flush()
}

/// If the formula holds the empty clause, writes the one LRAT step that derives it, and returns true.
/// CaDiCaL would leave that step out, and other checkers insist on it.
#[cfg(feature = "cadical")]
fn cite_empty_clause(cnf: &Cnf, proof: &Path) -> Result<bool, BackendError> {
    let Some(index) = cnf.clauses.iter().position(<[_]>::is_empty) else { return Ok(false) };
    std::fs::write(proof, format!("{} 0 {} 0\n", cnf.clauses.len() + 1, index + 1)).map_err(|error| {
        BackendError::Failed(format!("cannot write {}: {error}", ProofFormat::Lrat.file_name()))
    })?;
    Ok(true)
}

/// Checks that the refutation in `folder` shows that the model has no solution.
pub fn verify(
    model: &Model,
    format: ProofFormat,
    folder: &Path,
    control: &Control,
) -> Result<(), ProofError> {
    let open = |name: &str| {
        let file = File::open(folder.join(name))
            .map_err(|error| invalid(name, None, format!("cannot be read: {error}")))?;
        // A proof can outgrow the memory, so text is decoded as it is read. varisat's proofs are binary.
        let is_text = name == FORMULA_FILE || format == ProofFormat::Lrat;
        let file = DecodeReaderBytesBuilder::new().bom_sniffing(is_text).build(file);
        Ok::<_, ProofError>(BufReader::with_capacity(1 << 16, file))
    };
    verify_streams(model, format, &mut open(FORMULA_FILE)?, &mut open(&format.file_name())?, control)
}

/// Like [`verify`], on the contents of the two files.
pub fn verify_streams(
    model: &Model,
    format: ProofFormat,
    formula: &mut dyn BufRead,
    proof: &mut dyn BufRead,
    control: &Control,
) -> Result<(), ProofError> {
    let cnf = formula::rebuild(model, formula, control)?;
    match format {
        ProofFormat::Lrat => lrat::check(&cnf, proof, control),
        ProofFormat::Varisat => varisat::check(&cnf, proof, control),
    }
}
