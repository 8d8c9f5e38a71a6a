//! CaDiCaL.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ExternalPropagator, Status, Terminator};
use trefoil_control::Control;
use trefoil_model::{Assignment, Lit, Model};

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::sat::optimiser;
use crate::sat::propagator::Propagator;
use crate::sat::propagator::census::Census;
use crate::sat::solver::{Sample, Sat, Start, Started, Verdict};
use crate::sat::watchdog::Watchdog;
use crate::settings::{Settings, SolverOption};
use crate::{BackendError, Halt};

/// CaDiCaL opens the file that either names as it is created, and aborts the process at its second instance.
const TRACE_VARIABLES: [&str; 2] = ["CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"];

pub(crate) struct Cadical;

impl Driver for Cadical {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Sat, outside: false }
    }

    fn require_option(&self, _: &str, option: &SolverOption) -> Result<(), BackendError> {
        set(&mut with_defaults()?, option)
    }

    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        optimiser::load(part, settings, start)
    }
}

struct Instance {
    solver: CaDiCal,
    /// How many variables a solution gives values for.
    variables: usize,
    steered: bool,
}

struct Stop(Rc<Watchdog>);

impl Terminator for Stop {
    fn terminated(&mut self) -> bool {
        self.0.interrupts()
    }
}

/// A solver that has taken no option from the environment.
fn with_defaults() -> Result<CaDiCal, BackendError> {
    if let Some(name) = TRACE_VARIABLES.iter().find(|name| std::env::var_os(name).is_some()) {
        return Err(BackendError::Refused(format!("CaDiCaL cannot be used while {name} is set")));
    }
    let mut solver = CaDiCal::new();
    solver.configure("default");
    Ok(solver)
}

fn set(solver: &mut CaDiCal, option: &SolverOption) -> Result<(), BackendError> {
    let name = option.name.as_str();
    let value = option.value.parse().ok().or(option.value.parse::<bool>().ok().map(i32::from));
    let cause = match value {
        _ if !CaDiCal::is_valid_option(name) => "it has none of that name".into(),
        None => "its values are whole numbers, `true` and `false`".into(),
        Some(1..) if name == "factor" => "it would add variables whose numbers the encodings use".into(),
        Some(value) if solver.set(name, value) && solver.get(name) == value => return Ok(()),
        Some(_) => format!("the nearest value in its range is {}", solver.get(name)),
    };
    Err(option.refusal("cadical", cause))
}

pub(super) fn configured(watchdog: &Rc<Watchdog>, control: &Control) -> Result<CaDiCal, BackendError> {
    let mut solver = with_defaults()?;
    solver.set("seed", (control.seed() % 2_000_000_000) as i32);
    solver.connect_terminator(Stop(Rc::clone(watchdog)));
    Ok(solver)
}

/// A solver that propagates the graph constraints that it is given.
pub(crate) fn start(start: Start<'_>) -> Started {
    let (mut instance, propagator) = prepare(start)?;
    if let Some(propagator) = propagator {
        let observed = propagator.observed();
        instance.connect(propagator, observed);
    }
    Ok(Box::new(instance))
}

/// The same, which also adds to a sample of the variables of some literals.
pub(crate) fn start_sampling(start: Start<'_>, lits: &[Lit], sample: Rc<RefCell<Sample>>) -> Started {
    let (mut instance, propagator) = prepare(start)?;
    let observed =
        propagator.iter().flat_map(Propagator::observed).chain(lits.iter().map(|lit| lit.dimacs().abs()));
    let observed = observed.collect();
    instance.connect(Census::new(propagator, sample), observed);
    Ok(Box::new(instance))
}

fn prepare(
    Start { variables, graphs, cuts, watchdog, settings }: Start<'_>,
) -> Result<(Instance, Option<Propagator>), BackendError> {
    let mut solver = configured(watchdog, &settings.control)?;
    // Lucky phases are tried anew at every call, which costs more than it saves over many calls.
    solver.set("lucky", 0);
    settings.options.iter().try_for_each(|option| set(&mut solver, option))?;
    solver.resize(variables as i32);
    Ok((Instance { solver, variables, steered: false }, Propagator::new(variables, graphs, Rc::clone(cuts))))
}

impl Instance {
    fn connect(&mut self, propagator: impl ExternalPropagator + 'static, observed: Vec<i32>) {
        self.solver.connect_external_propagator(propagator);
        observed.into_iter().for_each(|var| self.solver.add_observed_var(var));
    }
}

impl Sat for Instance {
    fn add(&mut self, clause: &[Lit]) {
        clause.iter().for_each(|lit| self.solver.add(lit.dimacs()));
        self.solver.add(0);
    }

    fn solve(&mut self, assumptions: &[Lit], budget: Option<u64>) -> Result<Verdict, BackendError> {
        assumptions.iter().for_each(|lit| self.solver.assume(lit.dimacs()));
        self.solver.limit("conflicts", budget.and_then(|budget| budget.try_into().ok()).unwrap_or(-1));
        Ok(match self.solver.solve() {
            Status::SATISFIABLE => Verdict::Satisfiable(
                (1..=self.variables as i32).map(|var| self.solver.val(var) > 0).collect::<Vec<_>>().into(),
            ),
            Status::UNSATISFIABLE => Verdict::Unsatisfiable(
                assumptions.iter().copied().filter(|lit| self.solver.failed(lit.dimacs())).collect(),
            ),
            Status::UNKNOWN => Verdict::Unknown,
        })
    }

    fn limit_decisions(&mut self, decisions: u16) {
        self.solver.limit("decisions", decisions.into());
    }

    fn conflicts(&self) -> Option<u64> {
        self.solver.get_statistic_value("conflicts").try_into().ok()
    }

    fn resumes(&self) -> bool {
        true
    }

    fn prefer(&mut self, assignment: Option<&Assignment>) {
        let was_steered = std::mem::replace(&mut self.steered, assignment.is_some());
        for var in (0..self.variables).map(|index| Lit::new(index, true)) {
            match assignment {
                Some(assignment) => self.solver.phase(var.is(assignment[var]).dimacs()),
                None if was_steered => self.solver.unphase(var.dimacs()),
                None => break,
            }
        }
    }
}

/// Solves the DIMACS file `formula`, writing LRAT text to `proof`. Returns whether it is unsatisfiable.
///
/// CaDiCaL numbers clauses as LRAT does only when it reads them from a file.
pub(crate) fn refute(formula: &Path, proof: &Path, control: &Control) -> Result<bool, Halt> {
    let failed =
        |what: &str, path: &Path| BackendError::Failed(format!("CaDiCaL cannot {what} {}", path.display()));
    let watchdog = Rc::new(Watchdog::new(control));
    let mut solver = configured(&watchdog, control)?;
    solver.set("lrat", 1);
    solver.set("binary", 0);
    if !proof.to_str().is_some_and(|path| solver.trace_proof2(path)) {
        return Err(failed("write", proof).into());
    }
    let read = formula.to_str().map(|path| solver.read_dimacs2(path, &mut 0, 1));
    if read.is_none_or(|result| result.is_err()) {
        return Err(failed("read", formula).into());
    }
    let status = solver.solve();
    solver.close_proof_trace(false);
    if status == Status::UNKNOWN {
        watchdog.check().and(Err(Halt::Stopped))
    } else {
        Ok(status == Status::UNSATISFIABLE)
    }
}
