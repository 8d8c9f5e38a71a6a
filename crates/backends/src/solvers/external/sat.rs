//! An outside SAT solver, which is run once for each improvement.

use std::rc::Rc;

use trefoil_model::cnf::Cnf;
use trefoil_model::export::write_dimacs;
use trefoil_model::{Assignment, Lit, Model};

use super::program::{Program, Reply};
use crate::driver::Optimiser;
use crate::sat::optimiser;
use crate::sat::solver::{Sat, Verdict, broken_clause};
use crate::settings::Settings;
use crate::{BackendError, Halt, Strategy};

/// The program gives no cores, and it starts afresh at each call, which makes rounds of cuts too dear.
pub(super) fn load(
    program: Program,
    part: Rc<Model>,
    settings: &Settings,
) -> Result<Box<dyn Optimiser>, Halt> {
    let settings = Settings { strategy: Strategy::Improving, eager: true, ..settings.clone() };
    optimiser::load(part, &settings, |start| {
        Ok(Box::new(Instance { program, cnf: Cnf { variables: start.variables, ..Cnf::default() } }))
    })
}

struct Instance {
    program: Program,
    cnf: Cnf,
}

impl Instance {
    fn verify(&self, values: Assignment, assumptions: &[Lit]) -> Result<Verdict, BackendError> {
        match broken_clause(&self.cnf, assumptions, &values) {
            Some(at) => Err(BackendError::Wrong(format!(
                "{} gave a model that breaks clause {} of the formula; if it is no SAT solver, give its format",
                self.program.name(),
                at + 1
            ))),
            None => Ok(Verdict::Satisfiable(values)),
        }
    }
}

impl Sat for Instance {
    fn add(&mut self, clause: &[Lit]) {
        self.cnf.variables = clause.iter().map(|lit| lit.index() + 1).fold(self.cnf.variables, usize::max);
        self.cnf.clauses.push(clause.iter().copied());
    }

    fn solve(&mut self, assumptions: &[Lit], _budget: Option<u64>) -> Result<Verdict, BackendError> {
        match self.program.run(self.cnf.variables, |out| write_dimacs(out, &self.cnf, assumptions))? {
            Reply::Solution(values) | Reply::Optimum(values) => self.verify(values, assumptions),
            Reply::NoSolution => Ok(Verdict::Unsatisfiable(assumptions.to_vec())),
            Reply::GaveUp(_, error) => Err(error),
            Reply::Stopped(_) => Ok(Verdict::Unknown),
        }
    }

    fn conflicts(&self) -> Option<u64> {
        None
    }
}
