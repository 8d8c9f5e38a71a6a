//! Turning a SAT solver's reasoning into steps of the proof.

use std::io::Write;

use rustc_hash::FxHashMap;
use trefoil_backends::proof::Inference;

use crate::fact::Id;
use crate::log::Log;
use crate::{Fact, Inequality};

/// The log, as the prover shares it with the solver.
pub(crate) struct Trace {
    pub log: Log<Box<dyn Write>>,
    /// The clause that the solver is being given.
    pub adding: Option<Id>,
    /// The last core.
    pub core: Option<Fact>,
    /// The empty clause, once it is derived.
    pub contradiction: Option<Id>,
    /// By the solver's number: the clause in the proof, and whether the solver derived it.
    clauses: FxHashMap<i64, (Id, bool)>,
}

impl Trace {
    pub fn new(log: Log<Box<dyn Write>>) -> Self {
        Self { log, adding: None, core: None, contradiction: None, clauses: FxHashMap::default() }
    }

    pub fn follow(&mut self, inference: Inference<'_>) {
        let Self { log, clauses, .. } = self;
        // A hint that is missing makes the proof fail its check.
        let known = |number| Some(clauses.get(number)?.0);
        match inference {
            _ if self.contradiction.is_some() => {}
            Inference::Added(number) => clauses.extend(self.adding.map(|id| (number, (id, false)))),
            Inference::Derived(number, clause, hints) => {
                let id = log.rup(clause, hints.iter().filter_map(known));
                clauses.insert(number, (id, true));
                self.contradiction = clause.is_empty().then_some(id);
            }
            Inference::Core(clause, hints) => {
                let id = log.rup(clause, hints.iter().filter_map(known));
                self.core = Some(Fact::new(id, Inequality::clause(clause.iter().copied())));
            }
            Inference::Deleted(number) => {
                if let Some((id, true)) = clauses.remove(&number) {
                    log.delete(id);
                }
            }
        }
    }
}
