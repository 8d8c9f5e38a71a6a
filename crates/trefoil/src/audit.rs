//! Checking an answer from anywhere.

use std::path::Path;
use std::sync::Arc;

use trefoil_answer::Evidence;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError};
use trefoil_puzzle::Puzzle;

use crate::answer::Answer;
use crate::certificate;
use crate::error::{Error, ErrorKind};

/// Checks by the rules, by the certificate if there is one, and by other methods.
/// The answer's own list of checks and its claim are replaced by those made here.
pub(crate) fn audit<P: Puzzle>(
    instance: &Arc<P>,
    mut answer: trefoil_answer::Answer<P::Solution>,
    certificate: Option<&Path>,
    control: &Control,
) -> Result<Answer, Error> {
    let problem = instance.problem();
    let mut shown = Vec::new();
    if let Some(folder) = certificate {
        trefoil_answer::check(&**instance, &answer)?;
        shown = certificate::verify(&**instance, &*problem, &answer, folder, control)?;
    }
    answer = match Portfolio::auto(control).verify(&*problem, answer, certificate.is_some()) {
        Err(SolveError::Stopped(_)) => {
            return Err(Error::new(ErrorKind::Stopped, "the check was stopped before it was complete"));
        }
        verified => verified?,
    };
    answer.checks.splice(..0, shown);
    answer.evidence = match certificate {
        Some(_) => Some(Evidence::Certificate),
        None => answer.evidence.filter(|&evidence| evidence != Evidence::Certificate),
    };
    Ok(Answer::new(instance, answer, certificate.map(|folder| Ok(folder.to_owned())), None))
}
