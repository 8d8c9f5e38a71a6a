//! Finding out where a SAT solver's work on a model lies.

use std::cell::RefCell;
use std::rc::Rc;

use trefoil_control::Control;
use trefoil_model::{Lit, Model};

use crate::sat::oracle::Oracle;
use crate::sat::solver::{CutLog, Sample, Start, Verdict};
use crate::settings::Settings;
use crate::{Backend, Halt, solvers};

/// One incremental solver, which is run for a moment at a time. The objective is ignored.
pub struct Sampler {
    oracle: Oracle,
    sample: Rc<RefCell<Sample>>,
}

impl Sampler {
    /// Its samples count the variables of `lits`.
    #[cfg_attr(not(feature = "cadical"), expect(unused_variables, reason = "only CaDiCaL shows its trail"))]
    pub fn new(model: Model, lits: &[Lit], control: &Control) -> Result<Self, Halt> {
        let sample =
            Rc::new(RefCell::new(Sample { backtracks: 0, counts: vec![0; 2 * model.variable_count()] }));
        #[cfg(feature = "cadical")]
        let start = |start: Start<'_>| solvers::cadical::start_sampling(start, lits, Rc::clone(&sample));
        #[cfg(not(feature = "cadical"))]
        let start = |_: Start<'_>| Err(solvers::absent::CADICAL.refusal());
        let settings = Settings::new(Backend::Cadical.name(), control.clone());
        Ok(Self { oracle: Oracle::new(Rc::new(model), &settings, CutLog::default(), start)?, sample })
    }

    /// A sample of so many conflicts under assumptions, or `None` if they were enough to decide the model there.
    pub fn sample(&mut self, assumptions: &[Lit], conflicts: u64) -> Result<Option<Sample>, Halt> {
        let verdict = self.oracle.solve(assumptions, Some(conflicts), None)?;
        // What is still on the trail is counted when it is taken off.
        self.oracle.solve_relaxed(&[], Some(0))?;
        let empty = Sample { backtracks: 0, counts: vec![0; self.sample.borrow().counts.len()] };
        Ok(Some(self.sample.replace(empty)).filter(|_| matches!(verdict, Verdict::Unknown)))
    }
}
