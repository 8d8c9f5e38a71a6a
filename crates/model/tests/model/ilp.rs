//! Models as rows of a 0-1 program.

use trefoil_model::ilp::{Program, Relation};
use trefoil_model::{Assignment, Lit, Model};

use crate::problem::{assignments, literals};
use crate::random::Random;
use crate::sat::lower;

fn total(terms: &[(i64, usize)], assignment: &Assignment) -> i64 {
    terms.iter().filter(|term| assignment[Lit::new(term.1, true)]).map(|term| term.0).sum()
}

#[test]
fn rows_have_the_same_solutions_and_costs() {
    for seed in 0..400 {
        let problem = Random::new(seed, 6).problem(3);
        let program = Program::new(&problem.model());
        assert!(program.rows.iter().all(|row| !row.terms.is_empty()), "seed {seed}");
        let mut admitted = Vec::new();
        for assignment in assignments(program.variables) {
            let holds = program.rows.iter().all(|row| match row.relation {
                Relation::AtLeast => total(&row.terms, &assignment) >= row.right,
                Relation::Equal => total(&row.terms, &assignment) == row.right,
            });
            assert_eq!(program.is_satisfied_by(&assignment), holds, "seed {seed}");
            let cost = program.constant + total(&program.cost, &assignment);
            assert_eq!(
                if problem.maximize { -cost } else { cost },
                problem.value(&assignment),
                "seed {seed}"
            );
            admitted.extend(holds.then(|| literals(&assignment, 6)));
        }
        let mut expected: Vec<_> = problem.solutions().iter().map(|solution| literals(solution, 6)).collect();
        admitted.sort();
        expected.sort();
        assert_eq!(admitted, expected, "{problem:?}");
    }
}

#[test]
fn an_implied_constraint_is_a_row_and_no_clause() {
    let mut model = Model::new();
    let terms = [(1, model.var()), (1, model.var())];
    model.implied_linear(terms, ..=1);
    assert_eq!((Program::new(&model).rows.len(), lower(&model).clauses.len()), (1, 0));
}

#[test]
fn a_contradiction_needs_no_variable_of_the_model() {
    let mut model = Model::new();
    model.clause([]);
    let program = Program::new(&model);
    assert!(program.variables == 1 && assignments(1).all(|assignment| !program.is_satisfied_by(&assignment)));
}
