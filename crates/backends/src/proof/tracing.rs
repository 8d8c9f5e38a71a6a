//! The solver behind proofs that are more than one refutation of one formula.

use trefoil_control::Control;

use crate::sat::tracing::{Inference, TracingSolver};
use crate::{BackendError, solvers};

/// A solver with no clauses yet, unless this build has none that can trace.
#[cfg_attr(not(feature = "cadical"), expect(unused_variables, reason = "only CaDiCaL traces"))]
pub fn tracing_solver(
    listener: impl FnMut(Inference<'_>) + 'static,
    control: &Control,
) -> Result<Box<dyn TracingSolver>, BackendError> {
    #[cfg(feature = "cadical")]
    return solvers::cadical_traced::start(listener, control);
    #[cfg(not(feature = "cadical"))]
    Err(solvers::absent::CADICAL.refusal())
}
