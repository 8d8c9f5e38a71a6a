//! Ending a SAT solver's call in time: at a stop, and before it runs out of memory, which none survives.

use std::cell::{Cell, OnceCell};

use trefoil_control::{Control, MemoryWatch, TooLarge, ensure_memory};

use crate::Halt;

/// What a solver holds for a variable and for a short clause, with the slack of vectors that double.
const BYTES_PER_VARIABLE: u128 = 400;
const BYTES_PER_CLAUSE: u128 = 160;

pub(crate) struct Watchdog {
    pub control: Control,
    /// About what the solver holds.
    footprint: Cell<u128>,
    memory: MemoryWatch,
    shortage: OnceCell<TooLarge>,
}

impl Watchdog {
    pub fn new(control: &Control) -> Self {
        let (footprint, memory) = (Cell::new(0), MemoryWatch::new("the SAT solver"));
        Self { control: control.clone(), footprint, memory, shortage: OnceCell::new() }
    }

    /// Refuses variables and clauses that the solver would have no room for.
    pub fn admit(&self, variables: usize, clauses: usize) -> Result<(), TooLarge> {
        let bytes = variables as u128 * BYTES_PER_VARIABLE + clauses as u128 * BYTES_PER_CLAUSE;
        self.footprint.set(self.footprint.get() + bytes);
        ensure_memory("the SAT solver", bytes + bytes / 2)
    }

    /// Whether the solver must return now. It copies its clauses to compact them, so it needs room to spare.
    pub fn interrupts(&self) -> bool {
        if let Err(shortage) = self.memory.check(self.footprint.get() / 2) {
            self.shortage.get_or_init(|| shortage);
        }
        self.shortage.get().is_some() || self.control.stopped()
    }

    /// [`interrupts`](Self::interrupts) as an error, with the cause.
    pub fn check(&self) -> Result<(), Halt> {
        if !self.interrupts() {
            return Ok(());
        }
        Err(self.shortage.get().cloned().map_or(Halt::Stopped, Halt::TooLarge))
    }
}
