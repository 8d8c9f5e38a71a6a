//! Presolve keeps every solution and its cost.

use rand::RngExt;
use trefoil_control::Control;
use trefoil_model::presolve::Presolved;
use trefoil_model::{Assignment, Lit, Model};

use crate::problem::{Constraint, Problem, assignments, literals};
use crate::random::Random;

const VARIABLES: usize = 9;

fn presolve(model: &Model, split: bool) -> Presolved {
    Presolved::new(model, split, &Control::new()).unwrap()
}

fn solutions(part: &Model) -> Vec<Assignment> {
    assignments(part.variable_count()).filter(|assignment| part.is_satisfied_by(assignment)).collect()
}

/// Mixed problems, and systems of XORs for the elimination.
fn problems() -> impl Iterator<Item = Problem> {
    (0..600).map(|seed| {
        let mut random = Random::new(seed, VARIABLES);
        let mut problem = random.problem_with_graph(if seed % 3 == 0 { 1 } else { 4 });
        let xors = if seed % 3 == 0 { 2 + seed % 7 } else { 0 };
        problem
            .constraints
            .extend((0..xors).map(|_| Constraint::Xor(random.lits(3..=7), random.rng.random())));
        problem
    })
}

/// Each solution restricts to solutions of the parts and comes back, and the parts have no others.
#[test]
fn the_solutions_are_the_product_of_those_of_the_parts() {
    let (mut several, mut infeasible) = (0, 0);
    for (problem, split) in problems().flat_map(|problem| [(problem.clone(), false), (problem, true)]) {
        let (presolved, expected) = (presolve(&problem.model(), split), problem.solutions());
        let parts = &presolved.parts;
        assert!(parts.iter().all(Model::owns_its_literals) && (split || parts.len() == 1), "{problem:?}");
        assert_eq!(
            parts.iter().map(|part| solutions(part).len()).product::<usize>(),
            expected.len(),
            "{problem:?}"
        );
        for solution in &expected {
            let shares: Vec<_> =
                (0..parts.len()).map(|part| presolved.restrict(solution, part).unwrap()).collect();
            assert!(
                parts.iter().zip(&shares).all(|(part, share)| part.is_satisfied_by(share)),
                "{problem:?}"
            );
            assert_eq!(&presolved.assemble(|part| &shares[part]), solution, "{problem:?}");
            let cost = presolved.constant
                + parts.iter().zip(&shares).map(|(part, share)| part.value(share)).sum::<i64>();
            assert_eq!(if problem.maximize { -cost } else { cost }, problem.value(solution), "{problem:?}");
            let mut places = literals(solution, VARIABLES).into_iter().map(|lit| presolved.place(lit));
            assert!(places.all(|(part, lit)| shares[part][lit]), "{problem:?}");
        }
        several += usize::from(parts.len() > 2 && !expected.is_empty());
        infeasible += usize::from(expected.is_empty());
    }
    assert!(several >= 5 && (50..600).contains(&infeasible), "{several} {infeasible}");
}

#[test]
fn a_hinted_solution_is_a_solution_of_every_part() {
    for problem in problems() {
        let Some(solution) = problem.solutions().pop() else { continue };
        let mut model = problem.model();
        model.hint(literals(&solution, VARIABLES));
        for part in presolve(&model, true).parts {
            let hinted = part.hinted().iter().copied().chain([Lit::new(0, true)]).collect();
            assert!(part.is_satisfied_by(&hinted), "{problem:?}");
        }
    }
}

#[test]
fn what_the_xors_imply_is_merged_and_the_rest_is_split() {
    let [a, b, c, d, e, f, free] = std::array::from_fn(|index| Lit::new(index, true));
    let constraints = vec![
        Constraint::Xor(vec![a, b, c], true),
        Constraint::Xor(vec![a, b, d], false),
        Constraint::Clause(vec![e, f]),
    ];
    let presolved = presolve(&Problem::new(7, constraints).model(), true);
    assert_eq!(presolved.place(c), presolved.place(!d));
    assert_eq!([free, a, b, c, e, f].map(|lit| presolved.place(lit).0), [0, 1, 1, 1, 2, 2]);
}
