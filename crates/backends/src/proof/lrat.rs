//! A checker for LRAT proofs (Cruz-Filipe et al., CADE 2017) whose steps all follow by unit propagation.

use std::io::BufRead;

use rustc_hash::FxHashMap;
use trefoil_control::Control;
use trefoil_model::Lit;
use trefoil_model::cnf::Cnf;

use super::format::{ProofError, ProofFormat, invalid};
use super::lines::{for_each_line, literals, read_list};

pub(super) fn check(cnf: &Cnf, input: &mut dyn BufRead, control: &Control) -> Result<(), ProofError> {
    let file = ProofFormat::Lrat.file_name();
    let mut checker = Checker {
        clauses: (1..).zip(cnf.clauses.iter().map(Box::from)).collect(),
        is_false: vec![false; 2 * cnf.variables],
        trail: Vec::new(),
    };
    let mut numbers = Vec::new();
    let refuted = cnf.clauses.iter().any(<[Lit]>::is_empty)
        || for_each_line(&file, input, control, |words| {
            let id: i64 =
                words.next().and_then(|word| word.parse().ok()).ok_or("expected a clause number")?;
            if words.clone().next() == Some("d") {
                words.next();
                read_list(words, &mut numbers)?;
                numbers.iter().for_each(|id| _ = checker.clauses.remove(id));
                return Ok(false);
            }
            read_list(words, &mut numbers)?;
            let clause = literals(&numbers, cnf.variables)?;
            read_list(words, &mut numbers)?;
            checker.derive(&clause, &numbers)?;
            let is_empty = clause.is_empty();
            checker.clauses.insert(id, clause.into());
            Ok(is_empty)
        })?;
    if refuted {
        Ok(())
    } else {
        Err(invalid(&file, None, "the proof ends without deriving the empty clause; it may be truncated"))
    }
}

struct Checker {
    clauses: FxHashMap<i64, Box<[Lit]>>,
    /// By literal.
    is_false: Vec<bool>,
    trail: Vec<Lit>,
}

impl Checker {
    /// Assumes the clause false, and follows the hints to a conflict.
    fn derive(&mut self, clause: &[Lit], hints: &[i64]) -> Result<(), String> {
        self.trail.drain(..).for_each(|lit| self.is_false[lit.code()] = false);
        for &lit in clause {
            if self.is_false[(!lit).code()] {
                return Ok(());
            }
            self.falsify(lit);
        }
        for id in hints {
            let hint = self
                .clauses
                .get(id)
                .ok_or_else(|| format!("the step relies on clause {id}, which does not exist"))?;
            let mut open = hint.iter().copied().filter(|lit| !self.is_false[lit.code()]);
            let Some(unit) = open.next() else { return Ok(()) };
            if open.any(|other| other != unit) {
                return Err(format!("the step relies on clause {id}, which forces nothing here"));
            }
            self.falsify(!unit);
        }
        Err("the step's clause does not follow from its hints".into())
    }

    fn falsify(&mut self, lit: Lit) {
        self.is_false[lit.code()] = true;
        self.trail.push(lit);
    }
}
