//! A SAT solver that a program brings along.

use std::collections::HashSet;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;

use trefoil_answer::{DIRECT, START};
use trefoil_control::Control;
use trefoil_model::cnf::Cnf;
use trefoil_model::{Assignment, Lit, Model};

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::sat::optimiser;
use crate::sat::solver::{Sat, Verdict, broken_clause};
use crate::sat::watchdog::Watchdog;
use crate::settings::Settings;
use crate::{BackendError, Halt};

/// Answers give these names a meaning, so a solver that took one would take another's credit.
const TAKEN_NAMES: [&str; 9] =
    ["", "auto", DIRECT, START, "varisat", "cadical", "microlp", "highs", "external"];
/// Budgets double, so a solver that gives up at once soon has one that no search could spend.
const ENDLESS_CONFLICTS: u64 = 1 << 48;

/// An incremental SAT solver, in the manner of IPASIR. Literals are as in DIMACS: variables count from 1, and a minus negates.
///
/// It gets lazy cuts, core-guided search and listing as a built-in solver does. Its solutions are checked. Its
/// refutations are taken on its word, and the answer's evidence says so.
pub trait SatSolver {
    /// Adds a clause for good. It may be empty, and may have variables that are new.
    fn add_clause(&mut self, clause: &[i32]);

    /// Decides whether the clauses have a solution in which the `assumptions` are true.
    fn solve(&mut self, assumptions: &[i32], limits: &SatLimits<'_>) -> Result<SatResult, BackendError>;

    /// The conflicts of all calls so far, if it counts them.
    fn conflicts(&self) -> Option<u64> {
        None
    }
}

/// What one call of a [`SatSolver`] comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SatResult {
    /// The literals of a solution. A variable that is left out is false.
    Satisfiable(Vec<i32>),
    /// There is none under these assumptions.
    Unsatisfiable,
    /// There is none even under just these of the assumptions, which makes optimising quicker. If they are none, there is none at all.
    Core(Vec<i32>),
    /// It has met one of its [`SatLimits`].
    Unknown,
}

/// When a call of a [`SatSolver`] is to give up.
pub struct SatLimits<'a> {
    conflicts: Option<u64>,
    watchdog: &'a Watchdog,
}

impl SatLimits<'_> {
    /// Whether it must return now, for the time limit, a stop or want of memory. Ask every few milliseconds.
    pub fn stopped(&self) -> bool {
        self.watchdog.interrupts()
    }

    /// The search's control, for the time that is left and for the seed.
    pub fn control(&self) -> &Control {
        &self.watchdog.control
    }

    /// After so many conflicts it may give up, so that another strategy gets a turn.
    pub fn conflicts(&self) -> Option<u64> {
        self.conflicts
    }
}

impl fmt::Debug for SatLimits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SatLimits").field("conflicts", &self.conflicts).finish_non_exhaustive()
    }
}

type Start = dyn Fn() -> Box<dyn SatSolver> + Send + Sync;

/// The name of a solver, and the way to make one. It equals only its clones.
pub struct Custom {
    pub(crate) name: &'static str,
    /// `Backend` was released as unwind safe, and nothing here relies on the function's state.
    start: AssertUnwindSafe<Arc<Start>>,
}

impl Custom {
    pub(crate) fn new(name: &'static str, start: Arc<Start>) -> Self {
        Self { name, start: AssertUnwindSafe(start) }
    }
}

impl Clone for Custom {
    fn clone(&self) -> Self {
        Self::new(self.name, Arc::clone(&self.start))
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.start, &other.start)
    }
}

impl Eq for Custom {}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Driver for Custom {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Sat, outside: true }
    }

    fn require_available(&self) -> Result<(), BackendError> {
        if TAKEN_NAMES.iter().any(|taken| taken.eq_ignore_ascii_case(self.name.trim())) {
            return Err(BackendError::Refused(format!(
                "a solver of your own cannot be called `{}`",
                self.name
            )));
        }
        Ok(())
    }

    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        optimiser::load(part, settings, |start| {
            let (cnf, watchdog) = (Cnf { variables: start.variables, ..Cnf::default() }, start.watchdog);
            let solver = (self.start.0)();
            Ok(Box::new(Instance { name: self.name, solver, cnf, watchdog: Rc::clone(watchdog) }))
        })
    }
}

struct Instance {
    name: &'static str,
    solver: Box<dyn SatSolver>,
    /// What it has been given, to check its solutions by.
    cnf: Cnf,
    watchdog: Rc<Watchdog>,
}

impl Instance {
    fn wrong(&self, cause: impl fmt::Display) -> BackendError {
        BackendError::Wrong(format!("the solver `{}` {cause}", self.name))
    }

    fn solution(&self, lits: &[i32], assumptions: &[Lit]) -> Result<Verdict, BackendError> {
        let known = assumptions.iter().map(|lit| lit.index() + 1).fold(self.cnf.variables, usize::max);
        let true_lits = lits.iter().filter(|&&lit| lit > 0 && lit as usize <= known);
        let values: Assignment = true_lits.map(|&lit| Lit::from_dimacs(lit)).collect();
        match broken_clause(&self.cnf, assumptions, &values) {
            Some(_) => Err(self.wrong("gave a solution that breaks a clause or an assumption")),
            None => Ok(Verdict::Satisfiable(values)),
        }
    }

    fn core(&self, lits: Vec<i32>, assumptions: &[Lit]) -> Result<Verdict, BackendError> {
        let mut unmatched = HashSet::<i32>::from_iter(lits);
        let core = assumptions.iter().copied().filter(|lit| unmatched.remove(&lit.dimacs())).collect();
        match unmatched.iter().min() {
            Some(lit) => Err(self.wrong(format_args!("blames the literal {lit}, which is no assumption"))),
            None => Ok(Verdict::Unsatisfiable(core)),
        }
    }
}

fn dimacs(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.dimacs()).collect()
}

impl Sat for Instance {
    fn add(&mut self, clause: &[Lit]) {
        self.cnf.variables = clause.iter().map(|lit| lit.index() + 1).fold(self.cnf.variables, usize::max);
        self.cnf.clauses.push(clause.iter().copied());
        self.solver.add_clause(&dimacs(clause));
    }

    fn solve(&mut self, assumptions: &[Lit], budget: Option<u64>) -> Result<Verdict, BackendError> {
        let conflicts = budget.filter(|&budget| budget < ENDLESS_CONFLICTS);
        let limits = SatLimits { conflicts, watchdog: &self.watchdog };
        match self.solver.solve(&dimacs(assumptions), &limits)? {
            SatResult::Satisfiable(lits) => self.solution(&lits, assumptions),
            SatResult::Unsatisfiable => Ok(Verdict::Unsatisfiable(assumptions.to_vec())),
            SatResult::Core(lits) => self.core(lits, assumptions),
            SatResult::Unknown if conflicts.is_some() || limits.stopped() => Ok(Verdict::Unknown),
            SatResult::Unknown => {
                Err(BackendError::Failed(format!("the solver `{}` gave up before any limit", self.name)))
            }
        }
    }

    fn conflicts(&self) -> Option<u64> {
        self.solver.conflicts()
    }
}
