//! Writing and verifying the two files of a pseudo-Boolean proof.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use sha2::{Digest, Sha256};
use trefoil_control::Control;
use trefoil_proof::{
    Case, CheckError, Choice, Cube, MODEL_FILE, Model, PROOF_FILE, Proof, ProveError, Tactic, copy_steps,
    prove,
};

use super::manifest::{Manifest, StoredProof};
use crate::error::{Error, ErrorKind};
use crate::files;

/// One of the cubes of a proof, and the folder of the certificate that its part of the job has, if it has one.
pub(crate) struct Share {
    pub cube: Cube,
    pub certificate: Option<PathBuf>,
}

/// What is to be proven.
pub(super) struct Goal<'a> {
    pub tactic: &'a dyn Tactic,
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
    let rules = (goal.cube.is_some() || shares.len() > 1).then(|| digest(tactic)).transpose()?;

    let (steps, mut cases) = (|number: usize| folder.join(format!("steps-{number}")), Vec::new());
    for (number, share) in shares.iter().enumerate() {
        control.report_stage("writing the certificate", number as u64, shares.len() as u64);
        let out = File::create(steps(number)).map_err(|error| Error::io("write in", folder, error))?;
        cases.push(
            match share
                .certificate
                .as_deref()
                .zip(rules.as_deref())
                .and_then(|(own, rules)| proven(share, own, rules))
            {
                Some((own, case)) => {
                    let copied = open(&own.join(PROOF_FILE))
                        .and_then(|mut proof| copy_steps(&mut *proof, &mut BufWriter::new(out)));
                    copied.map(|()| case).map_err(|error| Error::io("copy", &own.join(PROOF_FILE), error))?
                }
                None => Case {
                    cube: share.cube.clone(),
                    bound,
                    cuts: prove(tactic, (&share.cube, bound), out, effort, control)?,
                },
            },
        );
    }
    let proof = Proof { tactic, cube, bound, cases: &cases };
    let cuts = proof.cuts();
    let model = Model::new(tactic, &cuts, cube)?;
    files::write(&folder.join(MODEL_FILE), |out| model.write(out))?;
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
    Ok(StoredProof { rules: rules.zip(goal.cube).map(|(rules, cube)| stamp(&rules, cube)), cuts })
}

/// The case that a part's certificate proves, if it is from these rules.
fn proven<'f>(share: &Share, folder: &'f Path, rules: &str) -> Option<(&'f Path, Case)> {
    let Manifest { bound, veripb, .. } = Manifest::read(folder).ok()?;
    let stored = veripb.filter(|stored| stored.rules == Some(stamp(rules, &share.cube)))?;
    Some((folder, Case { cube: share.cube.clone(), bound, cuts: stored.cuts }))
}

/// The digest of a part's rules and its cube.
fn stamp(rules: &str, cube: &[Choice]) -> String {
    cube.iter().fold(rules.to_owned(), |stamp, choice| format!("{stamp} {}", choice.signed()))
}

fn digest(tactic: &dyn Tactic) -> Result<String, ProveError> {
    let mut hasher = Sha256::new();
    Model::new(tactic, &[], &[])?.write(&mut hasher)?;
    Ok(format!("{:.16x}", hasher.finalize()))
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
