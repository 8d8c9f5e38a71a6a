//! Writing and verifying the two files of a pseudo-Boolean proof.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use trefoil_control::Control;
use trefoil_proof::{
    Case, CheckError, Choice, Cube, MAX_CHOICES, MODEL_FILE, Model, PROOF_FILE, Proof, ProveError, Tactic,
    copy_steps, prove,
};

use super::manifest::{Manifest, StoredCase, StoredProof, StoredSteps};
use crate::digest::digest;
use crate::error::{Error, ErrorKind};
use crate::files;

/// The parts' model may leave out a solution that the plain one has.
const LEFT_OUT: &str =
    "the cube has a better solution, whose like is left to another part; `merge` proves the best";

/// One of the cubes of a proof, and the folder of the certificate that its part of the job has, if it has one.
pub(crate) struct Share {
    pub cube: Cube,
    pub certificate: Option<PathBuf>,
}

/// What is to be proven.
pub(super) struct Goal<'a> {
    pub tactic: &'a dyn Tactic,
    /// The words that head the model.
    pub about: &'a str,
    /// The choices of a part of a job.
    pub cube: Option<&'a [Choice]>,
    pub bound: Option<i64>,
    /// The leaves of a tree below that cube, if the work has been shared.
    pub shares: &'a [Share],
}

/// Writes the model and the proof into `folder`, and verifies them. Each share that has no proof yet gets `effort`.
pub(super) fn write(
    goal: &Goal<'_>,
    effort: Option<u64>,
    folder: &Path,
    control: &Control,
) -> Result<StoredProof, Error> {
    let &Goal { tactic, bound, shares, .. } = goal;
    let cube = goal.cube.unwrap_or_default();
    let whole = [Share { cube: cube.to_vec(), certificate: None }];
    let can_say = |share: &Share| tactic.premises(&share.cube).is_ok();
    let shares = if !shares.is_empty() && shares.iter().all(can_say) { shares } else { &whole };
    let bare = Model::new(tactic, &[], &[])?;
    let rules = (goal.cube.is_some() || !goal.shares.is_empty()).then(|| digest(|out| bare.write(out, "")));

    let (steps, mut cases) = (|number: usize| folder.join(format!("steps-{number}")), Vec::new());
    let create = |number| File::create(steps(number)).map_err(|error| Error::io("write in", folder, error));
    let total = if shares.len() > 1 { shares.len() as u64 } else { 0 };
    for (done, Share { cube, certificate }) in (0..).zip(shares) {
        control.report_stage("writing the certificate", done, total);
        if let Some((own, rules)) = certificate.as_deref().zip(rules.as_deref())
            && let Some(proven) = proven_cases(own, rules, cube)
        {
            let path = own.join(PROOF_FILE);
            let mut proof = open(&path).map_err(|error| Error::io("read", &path, error))?;
            for case in proven {
                let mut out = BufWriter::new(create(cases.len())?);
                copy_steps(&mut *proof, &mut out).map_err(|error| Error::io("copy", &path, error))?;
                cases.push(case);
            }
            continue;
        }
        let cuts = match prove(tactic, (cube, bound), create(cases.len())?, effort, control) {
            Err(ProveError::Satisfiable) if goal.cube.is_some() => return Err(Error::refused(LEFT_OUT)),
            cuts => cuts?,
        };
        cases.push(Case { cube: cube.clone(), bound, cuts });
    }
    let proof = Proof { tactic, cube, bound, cases: &cases };
    let cuts = proof.cuts();
    let model = Model::new(tactic, &cuts, cube)?;
    files::write(&folder.join(MODEL_FILE), |out| model.write(out, goal.about))?;
    let mut out = File::create(folder.join(PROOF_FILE)).map_err(ProveError::from)?;
    // Each file of steps is gone once it has been read, so that the disk need not hold the proof twice.
    let take = |number| open(&steps(number)).inspect(|_| _ = fs::remove_file(steps(number)));
    proof.write(&model, &take, &mut out, control)?;

    control.report_stage("checking the certificate", 0, 0);
    verify(&model, bound, folder, control).map_err(|error| match error.kind() {
        ErrorKind::Mismatch if shares.iter().any(|share| share.certificate.is_some()) => {
            error.at("the parts' proofs do not make one; `trefoil check` each part")
        }
        ErrorKind::Mismatch => {
            Error::new(ErrorKind::Solver, format!("the proof as written does not check: {error}"))
        }
        _ => error,
    })?;
    let steps = rules.filter(|_| goal.cube.is_some()).map(|rules| store_steps(rules, &cases, &cuts));
    Ok(StoredProof { cuts, steps })
}

fn store_steps(rules: String, cases: &[Case], cuts: &[Vec<u32>]) -> StoredSteps {
    let places = HashMap::<_, _>::from_iter(cuts.iter().zip(0..));
    let store = |case: &Case| StoredCase {
        cube: case.cube.iter().map(|choice| choice.signed()).collect(),
        bound: case.bound,
        cuts: case.cuts.iter().map(|name| places[name]).collect(),
    };
    StoredSteps { rules, cases: cases.iter().map(store).collect() }
}

/// The cases that a part's certificate proves, if they are from these rules and lie within this cube.
fn proven_cases(folder: &Path, rules: &str, within: &[Choice]) -> Option<Vec<Case>> {
    let StoredProof { cuts, steps } = Manifest::read(folder).ok()?.veripb?;
    let case = |stored: StoredCase| {
        let cube: Cube = stored.cube.into_iter().map(Choice::from_signed).collect::<Option<_>>()?;
        let cuts = stored.cuts.into_iter().map(|place| cuts.get(place).cloned()).collect::<Option<_>>()?;
        (cube.starts_with(within) && cube.len() <= MAX_CHOICES).then_some(Case {
            cube,
            bound: stored.bound,
            cuts,
        })
    };
    steps
        .filter(|steps| steps.rules == rules && !steps.cases.is_empty())?
        .cases
        .into_iter()
        .map(case)
        .collect()
}

pub(super) fn verify(
    model: &Model<'_>,
    bound: Option<i64>,
    folder: &Path,
    control: &Control,
) -> Result<(), Error> {
    let open = |name| {
        open(&folder.join(name)).map_err(|error| Error::mismatch(format!("{name}: cannot be read: {error}")))
    };
    match trefoil_proof::check(model, bound, [&mut *open(MODEL_FILE)?, &mut *open(PROOF_FILE)?], control) {
        Ok(()) => Ok(()),
        Err(CheckError::Unfinished(halt)) => Err(ProveError::from(halt).into()),
        Err(invalid) => Err(Error::mismatch(invalid)),
    }
}

/// A proof can outgrow the memory, so it is decoded as it is read.
fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    Ok(Box::new(BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(File::open(path)?))))
}
