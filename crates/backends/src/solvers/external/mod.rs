//! Any program that takes a file in one of the standard formats, and prints or writes its solution.

mod optimiser;
mod program;
mod sat;

use std::rc::Rc;

use trefoil_model::Model;
use trefoil_model::export::FileFormat;

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::settings::Settings;
use crate::{BackendError, Halt};
use program::Program;

pub(crate) struct External {
    pub command: Vec<String>,
    pub format: FileFormat,
}

impl Driver for External {
    fn capabilities(&self) -> Capabilities {
        let is_ilp = matches!(self.format, FileFormat::Lp | FileFormat::Mps);
        Capabilities { paradigm: if is_ilp { Paradigm::Ilp } else { Paradigm::Sat }, outside: true }
    }

    fn require_available(&self) -> Result<(), BackendError> {
        if self.command.is_empty() {
            return Err(BackendError::Refused("the outside solver's command is empty".into()));
        } else if self.format == FileFormat::Xcnf {
            return Err(BackendError::Refused("an outside SAT solver is given `cnf`, not `xcnf`".into()));
        }
        Ok(())
    }

    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        let program =
            Program { command: self.command.clone(), format: self.format, control: settings.control.clone() };
        match self.format {
            FileFormat::Cnf => sat::load(program, part, settings),
            _ => Ok(Box::new(optimiser::Outside::new(program, &part, settings.lowering))),
        }
    }
}
