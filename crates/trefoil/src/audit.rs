//! Checking an answer from anywhere.

use std::path::Path;

use trefoil_answer::{Answer, Evidence};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, SolveError, Verifiable, Witness};

use crate::certificate::{self, Subject};
use crate::error::{Error, ErrorKind};
use crate::pipeline::Finished;

/// Checks by the rules, by the certificate if there is one, and by other methods.
/// The answer's own list of checks and its claim are replaced by those made here.
pub(crate) fn audit<S: Witness>(
    subject: &dyn Subject,
    problem: &dyn Verifiable<S>,
    mut answer: Answer<S>,
    certificate: Option<&Path>,
    control: &Control,
) -> Result<Finished<S>, Error> {
    let mut shown = Vec::new();
    if let Some(folder) = certificate {
        trefoil_answer::check(problem.rules(), &answer)?;
        shown = certificate::verify(subject, problem, &answer, folder, control)?;
    }
    answer = match Portfolio::auto(control).verify(problem, answer, certificate.is_some()) {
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
    Ok(Finished { certificate: certificate.map(|folder| Ok(folder.to_owned())), ..answer.into() })
}
