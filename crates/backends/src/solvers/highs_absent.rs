//! What stands for HiGHS in a build without it.

use std::rc::Rc;

use trefoil_model::Model;

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::settings::Settings;
use crate::{BackendError, Halt};

pub(crate) struct Highs;

impl Driver for Highs {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Ilp, outside: false }
    }

    fn require_available(&self) -> Result<(), BackendError> {
        Err(absent())
    }

    fn load(&self, _: Rc<Model>, _: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        Err(absent().into())
    }
}

fn absent() -> BackendError {
    let advice = "this build has no HiGHS; build with `--features highs`, which needs cmake and libclang";
    BackendError::Refused(advice.into())
}
