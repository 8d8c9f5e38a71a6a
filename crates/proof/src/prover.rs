//! The state of one refutation: its steps so far, and a SAT solver that has been told some of its facts.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::io::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use trefoil_backends::proof::{Decided, TracingSolver, tracing_solver};
use trefoil_control::Control;
use trefoil_model::{Assignment, Lit};

use crate::fact::Id;
use crate::log::Log;
use crate::trace::Trace;
use crate::{Cuts, Definition, Fact, Inequality, Pol, ProveError, Statement};

/// What the solver says of some assumptions.
pub(crate) enum Verdict {
    Satisfiable(Assignment),
    /// The clause that denies some of them.
    Core(Fact),
    /// The facts contradict each other.
    Refuted,
    Unknown,
}

/// Derives facts until they contradict each other. From then on, nothing more is searched for.
pub struct Prover<'a> {
    trace: Rc<RefCell<Trace>>,
    solver: Box<dyn TracingSolver>,
    control: &'a Control,
    /// The conflicts that are left, or their worth in other work.
    effort: u64,
    cuts: FxHashMap<Vec<u32>, Fact>,
    /// The inequalities that set this case apart from the others.
    pub choices: Vec<Fact>,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(
        statement: &Statement,
        out: Box<dyn Write>,
        effort: Option<u64>,
        control: &'a Control,
    ) -> Result<Self, ProveError> {
        let trace = Rc::new(RefCell::new(Trace::new(Log::new(out, statement, true))));
        let following = Rc::clone(&trace);
        let solver = tracing_solver(move |inference| following.borrow_mut().follow(inference), control)?;
        let effort = effort.unwrap_or(u64::MAX);
        Ok(Self { trace, solver, control, effort, cuts: FxHashMap::default(), choices: Vec::new() })
    }

    /// The limits.
    pub fn control(&self) -> &'a Control {
        self.control
    }

    /// Counts work that is worth so many conflicts. It fails at a limit, or if the proof cannot be written.
    pub fn spend(&mut self, conflicts: u64) -> Result<(), ProveError> {
        self.effort = self.effort.checked_sub(conflicts).ok_or(ProveError::Spent)?;
        self.trace.borrow_mut().log.take_failure()?;
        Ok(self.control.check()?)
    }

    /// Whether a contradiction has been derived.
    pub fn is_refuted(&self) -> bool {
        self.trace.borrow().contradiction.is_some()
    }

    /// Writes a comment for whoever reads the proof.
    pub fn say(&mut self, words: &str) {
        self.trace.borrow_mut().log.line(&format!("% {words}"));
    }

    /// A new variable that says whether an inequality holds.
    pub fn define(&mut self, inequality: Inequality) -> Definition {
        self.trace.borrow_mut().log.define(inequality)
    }

    /// Takes a step by cutting planes.
    pub fn derive(&mut self, pol: Pol) -> Fact {
        self.trace.borrow_mut().log.pol(pol)
    }

    /// A clause whose negation contradicts the hints by unit propagation. That is quickest if they are in order.
    pub fn propagate<'f>(&mut self, clause: &[Lit], hints: impl IntoIterator<Item = &'f Fact>) -> Fact {
        let mut trace = self.trace.borrow_mut();
        let id = trace.log.rup(clause, hints.into_iter().map(|hint| hint.id));
        trace.contradiction = trace.contradiction.or(clause.is_empty().then_some(id));
        Fact::new(id, Inequality::clause(clause.iter().copied()))
    }

    /// Lets the checker drop a derived fact, which no later step may use.
    pub fn forget(&mut self, fact: Fact) {
        self.trace.borrow_mut().log.delete(fact.id);
    }

    /// Has a cut stated in the model, if it is not yet.
    pub fn state(&mut self, cuts: &dyn Cuts, name: Vec<u32>) -> Result<Fact, ProveError> {
        let id = Id::Cut(self.cuts.len() as u32);
        Ok(match self.cuts.entry(name) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let fact = Fact::new(id, cuts.require_cut(new.key())?.constraint.inequality());
                new.insert(fact).clone()
            }
        })
    }

    /// Gives the solver a fact that is a clause.
    pub(crate) fn tell_clause(&mut self, clause: &Fact) -> Result<(), ProveError> {
        if clause.terms.is_empty() {
            self.propagate(&[], [clause]);
        } else if !self.is_refuted() {
            self.trace.borrow_mut().adding = Some(clause.id);
            self.solver.add(&Vec::from_iter(clause.lits()))?;
        }
        Ok(())
    }

    pub(crate) fn solve(&mut self, assumptions: &[Lit], conflicts: u64) -> Result<Verdict, ProveError> {
        if self.is_refuted() {
            return Ok(Verdict::Refuted);
        }
        let before = self.solver.conflicts();
        let decided = self.solver.solve(assumptions, conflicts.min(self.effort))?;
        if self.is_refuted() {
            return Ok(Verdict::Refuted);
        }
        self.spend(self.solver.conflicts() - before + 1)?;
        Ok(match (decided, self.trace.borrow_mut().core.take()) {
            (Decided::Satisfiable(assignment), _) => Verdict::Satisfiable(assignment),
            (Decided::Unsatisfiable, Some(core)) => Verdict::Core(core),
            (Decided::Unsatisfiable | Decided::Unknown, _) => Verdict::Unknown,
        })
    }

    /// The clause, if the solver derives it within so many conflicts from what it has been told.
    pub fn confirm(&mut self, clause: &[Lit], conflicts: u64) -> Result<Option<Fact>, ProveError> {
        Ok(match self.solve(&Vec::from_iter(clause.iter().map(|&lit| !lit)), conflicts)? {
            Verdict::Core(core) if core.terms.len() == clause.len() => Some(core),
            Verdict::Core(core) => Some(self.propagate(clause, [&core])),
            Verdict::Refuted => {
                let mut trace = self.trace.borrow_mut();
                let contradiction = trace.contradiction;
                Some(Fact::new(
                    trace.log.rup(clause, contradiction),
                    Inequality::clause(clause.iter().copied()),
                ))
            }
            Verdict::Satisfiable(_) | Verdict::Unknown => None,
        })
    }

    /// Ends with the contradiction, and returns the names of the cuts in the order of their labels.
    pub(crate) fn finish(self) -> Result<Vec<Vec<u32>>, ProveError> {
        let mut trace = self.trace.borrow_mut();
        let contradiction = trace.contradiction.ok_or(ProveError::Satisfiable)?;
        trace.log.rup(&[], [contradiction]);
        trace.log.flush()?;
        let mut cuts = Vec::from_iter(self.cuts);
        cuts.sort_by_key(|(_, fact)| fact.id);
        Ok(cuts.into_iter().map(|(name, _)| name).collect())
    }
}
