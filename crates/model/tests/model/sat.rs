//! Asking a SAT solver which assignments a lowering admits.

use trefoil_control::Control;
use trefoil_model::cnf::Cnf;
use trefoil_model::{Lit, Lowering, Model, eager};
use varisat::ExtendFormula;

use crate::problem::{Problem, assignments, literals};

pub struct Sat(varisat::Solver<'static>);

impl Sat {
    pub fn new(cnf: &Cnf) -> Self {
        let mut solver = varisat::Solver::new();
        for clause in cnf.clauses.iter() {
            assert!(clause.iter().all(|lit| lit.index() < cnf.variables), "a variable is not declared");
            solver.add_clause(&convert(clause));
        }
        Self(solver)
    }

    /// Whether some values of the other variables meet the clauses.
    pub fn admits(&mut self, lits: &[Lit]) -> bool {
        self.0.assume(&convert(lits));
        self.0.solve().unwrap()
    }
}

/// The complete clauses of a model.
pub fn lower(model: &Model) -> Cnf {
    lower_with(model, Lowering::default())
}

fn lower_with(model: &Model, lowering: Lowering) -> Cnf {
    let complete = eager::without_graphs(model, lowering.acyclicity, &Control::new()).unwrap();
    Cnf::with(&complete, lowering.cardinality, &Control::new()).unwrap()
}

/// Asserts that the model and its clauses have the problem's truth table, and returns the clauses.
#[track_caller]
pub fn assert_truth_table(problem: &Problem) -> Cnf {
    assert_truth_table_with(problem, Lowering::default())
}

#[track_caller]
pub fn assert_truth_table_with(problem: &Problem, lowering: Lowering) -> Cnf {
    let model = problem.model();
    let cnf = lower_with(&model, lowering);
    let mut sat = Sat::new(&cnf);
    for assignment in assignments(problem.variables) {
        let verdicts =
            [model.is_satisfied_by(&assignment), sat.admits(&literals(&assignment, problem.variables))];
        assert_eq!(verdicts, [problem.holds(&assignment); 2], "{problem:?} at {assignment:?}");
    }
    cnf
}

fn convert(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.index(), lit.is_positive())).collect()
}
