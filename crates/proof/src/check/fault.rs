//! Why a check ends early: a wrong line, or a limit.

use trefoil_backends::Halt;
use trefoil_control::{Control, MemoryWatch};

/// The limits are looked at after work on so many terms.
const TERMS_PER_LOOK: usize = 1 << 18;

pub(super) enum Fault {
    Wrong(String),
    Halted(Halt),
}

pub(super) type Checked<T> = Result<T, Fault>;

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self::Wrong(cause.into())
    }
}

/// Counts work, since one line can ask for any amount of it.
pub(super) struct Meter {
    control: Control,
    memory: MemoryWatch,
    terms: usize,
}

impl Meter {
    pub fn new(control: &Control) -> Self {
        Self { control: control.clone(), memory: MemoryWatch::new("the check of the proof"), terms: 0 }
    }

    pub fn count(&mut self, terms: usize) -> Checked<()> {
        self.terms += terms + 1;
        if self.terms >= TERMS_PER_LOOK {
            self.terms = 0;
            self.control.check().map_err(|stopped| Fault::Halted(stopped.into()))?;
            self.memory.check(0).map_err(|shortage| Fault::Halted(shortage.into()))?;
        }
        Ok(())
    }
}
