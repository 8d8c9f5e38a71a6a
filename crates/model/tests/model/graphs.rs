//! `acyclic`, `connected` and `closed_walk`, stated in full and enforced by cuts.

use rand::RngExt;
use rand::seq::SliceRandom;
use trefoil_model::cuts::{self, Separator};
use trefoil_model::{Assignment, Linear, Lit};

use crate::problem::{Constraint, Edges, Problem, assignments, literals};
use crate::random::Random;
use crate::sat::{Sat, assert_truth_table, lower};

const VARIABLES: usize = 8;

/// Graphs of each kind, and acyclic ones in which at most one arc leaves each node.
fn problems() -> impl Iterator<Item = (Random, Problem)> {
    (0..240).map(|seed| {
        let mut random = Random::new(seed, VARIABLES);
        let mut edges = random.edges(2 + seed as u32 % 5, if seed % 3 == 0 { 12 } else { VARIABLES });
        if seed % 3 > 0 {
            // Each edge has a variable of its own, as in the puzzles.
            (0..).zip(&mut edges).for_each(|(index, edge)| edge.2 = Lit::new(index, edge.2.is_positive()));
        }
        let leaving = |node| edges.iter().filter(|arc| arc.0 == node).map(|arc| arc.2).collect();
        let constraints = match seed % 4 {
            0 => vec![Constraint::Acyclic(edges)],
            1 => vec![Constraint::Connected(edges)],
            2 => vec![Constraint::ClosedWalk(edges)],
            _ => {
                let one_each = edges.iter().map(|arc| Constraint::Count(leaving(arc.0), 0..=1));
                one_each.chain([Constraint::Acyclic(edges.clone())]).collect()
            }
        };
        (random, Problem::new(VARIABLES, constraints))
    })
}

fn meets(assignment: &Assignment, clause: &[Lit]) -> bool {
    clause.iter().any(|&lit| assignment[lit])
}

#[test]
fn the_eager_form_has_the_same_solutions() {
    problems().for_each(|(_, problem)| _ = assert_truth_table(&problem));
}

/// No node of these complete graphs is cheap to eliminate, so each gets a level. A path through all needs every level.
#[test]
fn dense_graphs_are_ordered_by_levels() {
    for nodes in [22, 32, 33] {
        let pairs = (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to))).filter(|(a, b)| a != b);
        let arcs: Edges =
            pairs.zip(0..).map(|((from, to), index)| (from, to, Lit::new(index, true))).collect();
        let problem = Problem::new(arcs.len(), vec![Constraint::Acyclic(arcs.clone())]);
        let (mut sat, mut random) = (Sat::new(&lower(&problem.model())), Random::new(nodes.into(), 1));
        let mut rank: Vec<u32> = (0..nodes).collect();
        for round in 0..6 {
            rank.shuffle(&mut random.rng);
            // Odd rounds close a short cycle with one arc back.
            let present = |from: u32, to: u32| to == from + 1 || round % 2 == 1 && (from, to) == (round, 0);
            let assignment: Assignment = arcs
                .iter()
                .map(|&(from, to, lit)| lit.is(present(rank[from as usize], rank[to as usize])))
                .collect();
            let verdicts = [problem.holds(&assignment), sat.admits(&literals(&assignment, arcs.len()))];
            assert_eq!(verdicts, [round % 2 == 0; 2], "{nodes} nodes, round {round}");
        }
    }
}

#[test]
fn lazy_clauses_cut_off_the_offender_and_no_solution() {
    let mut made = 0;
    for (_, problem) in problems() {
        let (model, solutions) = (problem.model(), problem.solutions());
        let mut clauses = cuts::initial_clauses(&model);
        for assignment in assignments(VARIABLES).filter(|assignment| model.holds_but_for_graphs(assignment)) {
            let broken = cuts::broken_clauses(&model, &assignment);
            assert_eq!(broken.is_empty(), problem.holds(&assignment), "{problem:?} at {assignment:?}");
            assert!(broken.iter().all(|clause| !meets(&assignment, clause)), "{problem:?} at {assignment:?}");
            clauses.extend(broken);
        }
        for clause in &clauses {
            assert!(solutions.iter().all(|solution| meets(solution, clause)), "{problem:?}: {clause:?}");
            assert!(cuts::is_valid_clause(&model, clause), "{problem:?}: {clause:?}");
        }
        made += clauses.len();
    }
    assert!(made > 1000);
}

#[test]
fn a_clause_that_loses_a_solution_is_never_called_valid() {
    let mut invalid = 0;
    for (mut random, problem) in problems() {
        let (model, solutions) = (problem.model(), problem.solutions());
        for clause in (0..50).map(|_| random.lits(0..=6)) {
            if !solutions.iter().all(|solution| meets(solution, &clause)) {
                assert!(!cuts::is_valid_clause(&model, &clause), "{problem:?}: {clause:?}");
                invalid += 1;
            }
        }
    }
    assert!(invalid > 1000);
}

#[test]
fn lazy_rows_cut_off_the_offender_and_no_solution() {
    for (_, problem) in problems() {
        let (model, solutions) = (problem.model(), problem.solutions());
        let mut separator = Separator::new(&model);
        let mut rows = separator.initial_rows();
        for assignment in assignments(VARIABLES).filter(|assignment| model.holds_but_for_graphs(assignment)) {
            let new = separator.rows_broken_by(&assignment);
            assert!(new.iter().all(|row| !row.holds(&assignment) && !rows.contains(row)), "{problem:?}");
            rows.extend(new);
            let admitted = rows.iter().all(|row| row.holds(&assignment));
            assert_eq!(admitted, problem.holds(&assignment), "{problem:?} at {assignment:?}");
        }
        assert!(solutions.iter().all(|solution| rows.iter().all(|row| row.holds(solution))), "{problem:?}");
    }
}

#[test]
fn rows_for_a_fractional_point_cut_it_off_and_no_solution() {
    let mut made = 0;
    for (mut random, problem) in problems() {
        let (model, solutions) = (problem.model(), problem.solutions());
        let point: Vec<f64> = (0..VARIABLES).map(|_| random.rng.random()).collect();
        let value = |lit: Lit| if lit.is_positive() { point[lit.index()] } else { 1.0 - point[lit.index()] };
        for row in Separator::new(&model).rows_broken_at(&point) {
            let sum: f64 = row.sum.terms.iter().map(|&(weight, lit)| weight as f64 * value(lit)).sum();
            assert!(sum < row.low as f64 || sum > row.high as f64, "{problem:?}: {row:?}");
            assert!(solutions.iter().all(|solution| row.holds(solution)), "{problem:?}: {row:?}");
            made += 1;
        }
    }
    assert!(made > 100);
}

#[test]
fn rows_say_more_than_clauses_where_the_model_allows() {
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| Lit::new(index, true));
    let rows = |constraints, present: &[Lit]| {
        Separator::new(&Problem::new(4, constraints).model())
            .rows_broken_by(&present.iter().copied().collect())
    };
    let walk = Constraint::ClosedWalk(vec![(0, 1, a), (0, 1, b), (0, 1, c)]);
    assert_eq!(rows(vec![walk], &[]), [Linear::at_least([a, b, c], 2)]);
    let arcs = Constraint::Acyclic(vec![(0, 1, a), (1, 2, b), (2, 0, c), (0, 2, d)]);
    let forest = rows(vec![arcs, Constraint::Count(vec![a, d], 0..=1)], &[a, b, c]);
    assert!(matches!(&forest[..], [row] if (row.sum.terms.len(), row.high) == (4, 2)), "{forest:?}");
}
