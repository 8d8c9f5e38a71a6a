//! A sound solver from outside, which heeds no budget and counts no conflicts.

use trefoil_backends::{Backend, BackendError, SatLimits, SatResult, SatSolver};
use varisat::{ExtendFormula, Lit, Solver};

struct Plain {
    clauses: Vec<Vec<i32>>,
    gives_cores: bool,
}

fn lits(dimacs: &[i32]) -> Vec<Lit> {
    dimacs.iter().map(|&lit| Lit::from_dimacs(lit as isize)).collect()
}

fn dimacs(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.to_dimacs() as i32).collect()
}

impl SatSolver for Plain {
    fn add_clause(&mut self, clause: &[i32]) {
        self.clauses.push(clause.into());
    }

    fn solve(&mut self, assumptions: &[i32], _: &SatLimits<'_>) -> Result<SatResult, BackendError> {
        let mut solver = Solver::new();
        self.clauses.iter().for_each(|clause| solver.add_clause(&lits(clause)));
        solver.assume(&lits(assumptions));
        solver.solve().map_err(|error| BackendError::Failed(error.to_string()))?;
        Ok(match (solver.model(), solver.failed_core().filter(|_| self.gives_cores)) {
            (Some(model), _) => SatResult::Satisfiable(dimacs(&model)),
            (None, core) => core.map(dimacs).map_or(SatResult::Unsatisfiable, SatResult::Core),
        })
    }
}

pub fn own_solvers() -> [Backend; 2] {
    [false, true]
        .map(|gives_cores| Backend::custom("plain", move || Plain { clauses: Vec::new(), gives_cores }))
}
