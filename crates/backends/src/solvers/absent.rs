//! What stands for a solver in a build without it.

use std::rc::Rc;

use trefoil_model::Model;

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::settings::Settings;
use crate::{BackendError, Halt};

/// The solver's kind, and how to get it.
pub(crate) struct Absent(Paradigm, &'static str);

#[cfg(not(feature = "cadical"))]
pub(crate) const CADICAL: Absent = Absent(
    Paradigm::Sat,
    "this build has no CaDiCaL; build with `--features cadical`, which needs a C++ compiler",
);

#[cfg(not(feature = "highs"))]
pub(crate) const HIGHS: Absent = Absent(
    Paradigm::Ilp,
    "this build has no HiGHS; build with `--features highs`, which needs cmake and libclang",
);

impl Absent {
    pub fn refusal(&self) -> BackendError {
        BackendError::Refused(self.1.into())
    }
}

impl Driver for Absent {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: self.0, outside: false }
    }

    fn require_available(&self) -> Result<(), BackendError> {
        Err(self.refusal())
    }

    fn load(&self, _: Rc<Model>, _: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        Err(self.refusal().into())
    }
}
