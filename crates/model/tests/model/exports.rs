//! Exported files, read again by parsers of their own, and solvers' output read back.

use std::collections::BTreeMap;

use trefoil_control::Control;
use trefoil_model::export::{Export, FileFormat};
use trefoil_model::{Lit, Model};

use crate::problem::{Constraint, Problem, Terms, assignments, literals};
use crate::random::Random;
use crate::sat::{Sat, lower};

const VARIABLES: usize = 5;

#[test]
fn every_format_has_the_same_solutions_and_values() {
    for seed in 0..60 {
        let mut problem = Random::new(seed, VARIABLES).problem_with_graph(2);
        if !problem.maximize {
            // A value that is minimised must never be negative, though its constant may be.
            let least = problem.solutions().iter().map(|solution| problem.value(solution)).min();
            problem.constant += seed as i64 % 3 - least.unwrap_or(0);
        }
        for format in [FileFormat::Cnf, FileFormat::Wcnf, FileFormat::Opb, FileFormat::Lp, FileFormat::Mps] {
            let (model, mut bytes) = (problem.model(), Vec::new());
            Export::new(&model, format, Default::default(), &Control::new())
                .unwrap()
                .write(&mut bytes, "two\nlines")
                .unwrap();
            assert_same(&problem, format, &String::from_utf8(bytes).unwrap());
        }
    }
}

fn assert_same(problem: &Problem, format: FileFormat, text: &str) {
    assert!(text.contains(" var 5 bit 4\n") || text.contains(" var x5 bit 4\n"), "{text}");
    let file = read(format, text).model();
    let (mut sat, mut within) = (Sat::new(&lower(&file)), BTreeMap::new());
    for assignment in assignments(VARIABLES) {
        let (fixed, holds) = (literals(&assignment, VARIABLES), problem.holds(&assignment));
        assert_eq!(sat.admits(&fixed), holds, "{problem:?} at {assignment:?}\n{text}");
        if holds && format != FileFormat::Cnf {
            let optimum = optimum_for(problem.value(&assignment), text);
            let reached = [optimum - 1, optimum]
                .map(|cost| within.entry(cost).or_insert_with(|| at_most(&file, cost)).admits(&fixed));
            assert_eq!(reached, [false, true], "{problem:?} at {assignment:?}\n{text}");
        }
    }
}

fn at_most(file: &Model, cost: i64) -> Sat {
    let mut file = file.clone();
    file.require_value(cost);
    Sat::new(&lower(&file))
}

/// The optimum that stands for a value, by the file's header.
fn optimum_for(value: i64, text: &str) -> i64 {
    let (_, conversion) = text.lines().find_map(|line| line.split_once(" value = ")).unwrap();
    match conversion.strip_suffix(" - optimum") {
        Some(offset) => offset.parse::<i64>().unwrap() - value,
        None => value,
    }
}

fn read(format: FileFormat, text: &str) -> Problem {
    let lines = text.lines().filter(|line| !["c ", "* ", "\\ "].iter().any(|mark| line.starts_with(mark)));
    let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    match format {
        FileFormat::Cnf | FileFormat::Wcnf => read_clauses(&lines, format == FileFormat::Wcnf),
        FileFormat::Opb | FileFormat::OpbClassic => read_opb(text.lines().next().unwrap(), &lines),
        FileFormat::Lp => read_lp(&lines.concat()),
        FileFormat::Mps => read_mps(&lines),
        _ => unreachable!("CryptoMiniSat reads XOR clauses, in the tests of the command line"),
    }
}

fn read_clauses(lines: &[Vec<&str>], weighted: bool) -> Problem {
    let lits =
        |words: &[&str]| words.iter().map(|word| Lit::from_dimacs(word.parse().unwrap())).collect::<Vec<_>>();
    let mut file = Problem::new(VARIABLES, Vec::new());
    for line in lines {
        match (weighted, &line[..]) {
            (false, ["p", "cnf", variables, clauses]) => {
                assert_eq!(clauses.parse(), Ok(lines.len() - 1));
                file.variables = variables.parse().unwrap();
            }
            (false, [clause @ .., "0"]) | (true, ["h", clause @ .., "0"]) => {
                file.constraints.push(Constraint::Clause(lits(clause)));
            }
            (true, [weight, lit, "0"]) if !weight.starts_with(['-', '0']) => {
                file.objective.push((weight.parse().unwrap(), !lits(&[lit])[0]));
            }
            _ => panic!("{line:?}"),
        }
        if weighted {
            let used = lits(&line[1..line.len() - 1]).into_iter().map(|lit| lit.index() + 1);
            file.variables = used.fold(file.variables, usize::max);
        }
    }
    file
}

fn read_opb(header: &str, lines: &[Vec<&str>]) -> Problem {
    let sizes: Vec<usize> = header.split(' ').filter_map(|word| word.parse().ok()).collect();
    let bodies: Vec<_> = lines.iter().map(|line| line.strip_suffix(&[";"]).unwrap()).collect();
    assert_eq!(sizes[1], bodies.len() - 1);
    let objective = terms(bodies[0].strip_prefix(&["min:"]).unwrap());
    Problem { objective, ..Problem::new(sizes[0], bodies[1..].iter().map(|words| row(words)).collect()) }
}

fn read_lp(words: &[&str]) -> Problem {
    let sections = words.split(|word| ["Minimize", "Subject", "To", "Binaries", "End"].contains(word));
    let [[], ["cost:", cost @ ..], [], rows, binaries, []] = sections.collect::<Vec<_>>()[..] else {
        panic!("{words:?}")
    };
    let rows = rows.split(|word| word.ends_with(':')).skip(1).map(row).collect();
    Problem { objective: terms(cost), ..Problem::new(binaries.len(), rows) }
}

fn read_mps(lines: &[Vec<&str>]) -> Problem {
    // Each row's terms, its relation and its right-hand side.
    let (mut rows, mut variables) = (BTreeMap::<&str, (Vec<&str>, [&str; 2])>::new(), 0);
    for line in lines {
        match line[..] {
            [kind @ ("N" | "E" | "G"), name] => {
                rows.insert(name, (Vec::new(), [if kind == "E" { "=" } else { ">=" }, "0"]));
            }
            ["RHS", name, right] => rows.get_mut(name).unwrap().1[1] = right,
            ["UP", "BOUND", _, "1"] => variables += 1,
            ["NAME" | "ROWS" | "COLUMNS" | "MARKER" | "RHS" | "BOUNDS" | "ENDATA", ..] => {}
            [column, name, weight] => rows.get_mut(name).unwrap().0.extend([weight, column]),
            _ => panic!("{line:?}"),
        }
    }
    let objective = terms(&rows.remove("cost").unwrap().0);
    let rows = rows.values().map(|(left, right)| row(&[&left[..], right].concat())).collect();
    Problem { objective, ..Problem::new(variables, rows) }
}

fn terms(words: &[&str]) -> Terms {
    let variable = |name: &str| Lit::from_dimacs(name.strip_prefix('x').unwrap().parse().unwrap());
    words.chunks(2).map(|term| (term[0].parse().unwrap(), variable(term[1]))).collect()
}

fn row(words: &[&str]) -> Constraint {
    let [left @ .., relation @ ("=" | ">="), right] = words else { panic!("{words:?}") };
    let right = right.parse().unwrap();
    Constraint::Linear(terms(left), right..=if *relation == "=" { right } else { i64::MAX })
}
