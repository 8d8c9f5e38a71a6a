//! varisat.
//!
//! It has no time-out, but it gives up when writing its proof fails. So it writes a proof into a sink that
//! fails once the search is stopped or the budget is spent. A solver that has given up is rebuilt.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use trefoil_control::Control;
use trefoil_model::{Clauses, Lit, Model};
use varisat::config::{SolverConfig, SolverConfigUpdate};
use varisat::{ExtendFormula, ProofFormat, Solver};

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::sat::optimiser;
use crate::sat::solver::{Sat, Start, Started, Verdict};
use crate::sat::watchdog::Watchdog;
use crate::settings::{Settings, SolverOption};
use crate::{BackendError, Halt};

/// About what one conflict adds to a proof, deletions included.
const BYTES_PER_CONFLICT: u64 = 200;
/// The least budget of a call, since giving up loses all that was learnt.
const LEAST_BYTES: u64 = 1 << 20;

pub(crate) struct Varisat;

impl Driver for Varisat {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Sat, outside: false }
    }

    fn require_option(&self, _: &str, option: &SolverOption) -> Result<(), BackendError> {
        configuration(std::slice::from_ref(option)).map(drop)
    }

    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        optimiser::load(part, settings, start)
    }
}

fn configuration(options: &[SolverOption]) -> Result<SolverConfigUpdate, BackendError> {
    let mut update = SolverConfigUpdate::new();
    for option in options {
        let refusal = |cause: &dyn std::fmt::Display| option.refusal("varisat", cause);
        let decay = || option.value.parse().map(Some).map_err(|error| refusal(&error));
        let interval =
            || option.value.parse::<u32>().map(|count| Some(count.into())).map_err(|error| refusal(&error));
        match option.name.as_str() {
            "vsids_decay" => update.vsids_decay = decay()?,
            "clause_activity_decay" => update.clause_activity_decay = decay()?,
            "reduce_locals_interval" => update.reduce_locals_interval = interval()?,
            "reduce_mids_interval" => update.reduce_mids_interval = interval()?,
            "luby_restart_interval_scale" => update.luby_restart_interval_scale = interval()?,
            _ => return Err(refusal(&"it has none of that name")),
        }
        update.apply(&mut SolverConfig::default()).map_err(|error| refusal(&error))?;
    }
    Ok(update)
}

#[derive(Default)]
struct Meter {
    written: Cell<u64>,
    allowed: Cell<Option<u64>>,
}

struct Tripwire<W> {
    target: W,
    meter: Rc<Meter>,
    watchdog: Rc<Watchdog>,
}

impl<W: Write> Write for Tripwire<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.meter.written.get() + bytes.len() as u64;
        self.meter.written.set(written);
        if self.meter.allowed.get().is_some_and(|allowed| written > allowed) || self.watchdog.interrupts() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

struct Instance {
    solver: Option<Solver<'static>>,
    configuration: SolverConfigUpdate,
    clauses: Clauses,
    variables: usize,
    meter: Rc<Meter>,
    watchdog: Rc<Watchdog>,
}

pub(crate) fn convert(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.index(), lit.is_positive())).collect()
}

fn convert_back(lit: &varisat::Lit) -> Lit {
    Lit::new(lit.index(), lit.is_positive())
}

fn loaded(clauses: &Clauses, proof: Tripwire<impl Write + 'static>) -> Solver<'static> {
    let mut solver = Solver::new();
    solver.write_proof(proof, ProofFormat::Varisat);
    clauses.iter().for_each(|clause| solver.add_clause(&convert(clause)));
    solver
}

pub(crate) fn start(Start { variables, watchdog, settings, .. }: Start<'_>) -> Started {
    let configuration = configuration(&settings.options)?;
    let (clauses, meter, watchdog) = (Clauses::default(), Rc::default(), Rc::clone(watchdog));
    Ok(Box::new(Instance { solver: None, configuration, clauses, variables, meter, watchdog }))
}

impl Instance {
    fn call(&mut self, assumptions: &[Lit], budget: Option<u64>) -> Verdict {
        let mut solver = self.solver.take().unwrap_or_else(|| {
            let sink = Tripwire {
                target: io::sink(),
                meter: Rc::clone(&self.meter),
                watchdog: Rc::clone(&self.watchdog),
            };
            let mut solver = loaded(&self.clauses, sink);
            // It was tried on being made.
            _ = solver.config(&self.configuration);
            solver
        });
        solver.assume(&convert(assumptions));
        let bytes = budget.map(|budget| budget.saturating_mul(BYTES_PER_CONFLICT).max(LEAST_BYTES));
        self.meter.allowed.set(bytes.map(|bytes| bytes.saturating_add(self.meter.written.get())));
        let result = solver.solve();
        self.meter.allowed.set(None);
        let verdict = match result {
            Ok(true) => Verdict::Satisfiable(
                solver
                    .model()
                    .iter()
                    .flatten()
                    .filter(|lit| lit.index() < self.variables)
                    .map(convert_back)
                    .collect(),
            ),
            Ok(false) => {
                Verdict::Unsatisfiable(solver.failed_core().into_iter().flatten().map(convert_back).collect())
            }
            Err(_) => return Verdict::Unknown,
        };
        self.solver = Some(solver);
        verdict
    }
}

impl Sat for Instance {
    fn add(&mut self, clause: &[Lit]) {
        self.clauses.push(clause.iter().copied());
        if let Some(solver) = &mut self.solver {
            solver.add_clause(&convert(clause));
        }
    }

    /// In a long series of calls, varisat's cores sometimes lack assumptions that the conflict needs. So each is
    /// confirmed by a call of its own, and after a false one a fresh solver gets one more try.
    fn solve(&mut self, assumptions: &[Lit], budget: Option<u64>) -> Result<Verdict, BackendError> {
        for _ in 0..2 {
            let core = match self.call(assumptions, budget) {
                Verdict::Unsatisfiable(core) if !assumptions.is_empty() => core,
                other => return Ok(other),
            };
            if matches!(self.call(&core, budget), Verdict::Unsatisfiable(_)) {
                return Ok(Verdict::Unsatisfiable(core));
            }
            self.solver = None;
        }
        Ok(Verdict::Unsatisfiable(assumptions.to_vec()))
    }

    fn conflicts(&self) -> Option<u64> {
        Some(self.meter.written.get() / BYTES_PER_CONFLICT)
    }
}

/// Solves the clauses, writing varisat's own form of proof to `proof`. Returns whether they are unsatisfiable.
pub(crate) fn refute(clauses: &Clauses, proof: &Path, control: &Control) -> Result<bool, Halt> {
    let failed = |error: &dyn std::fmt::Display| {
        BackendError::Failed(format!("cannot write {}: {error}", proof.display()))
    };
    let target = File::create(proof).map_err(|error| failed(&error))?;
    let watchdog = Rc::new(Watchdog::new(control));
    let mut solver =
        loaded(clauses, Tripwire { target, meter: Rc::default(), watchdog: Rc::clone(&watchdog) });
    let result = solver.solve().and_then(|satisfiable| solver.close_proof().map(|()| !satisfiable));
    watchdog.check()?;
    Ok(result.map_err(|error| failed(&error))?)
}
