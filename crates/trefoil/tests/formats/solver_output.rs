//! What solvers print.

use trefoil_formats::Source;
use trefoil_formats::solver_output::{Claim, SolverOutput};

#[test]
fn every_style_of_output_gives_the_same_values() {
    for (claim, text) in [
        (Claim::Satisfiable, "c a comment\ns SATISFIABLE\nv 1 -2\nv 3 4 0\n"),
        (Claim::Satisfiable, "SAT\r\n1 -2 3 0\r\n"),
        (Claim::Optimal, "o 2\ns OPTIMUM FOUND\nv 1011\n"),
        (Claim::Optimal, "s OPTIMUM FOUND\nv x1 -x2 x3\n"),
        (Claim::Optimal, "Optimal - objective value 2\n 0 x1 1 1\n 2 x3 0.99999999 1\n"),
        (Claim::Optimal, "s mip 2 3 o 2\nj 1 1\nj 2 0\nj 3 1\n"),
        (Claim::Satisfiable, "Status: INTEGER NON-OPTIMAL\n 1 x1 * 1 0 1\n 2 x2 * 0 0 1\n 3 x3 * 1 0 1\n"),
        (Claim::Optimal, "solution status: optimal solution found\nx1 1 (obj:1)\nx3 1 (obj:1)\n"),
        (
            Claim::Optimal,
            "Model status\nOptimal\n\n# Columns 3\nx1 1\nx2 -0\nx3 1\n\n# Dual solution values\nx1 0.5\nx2 1\n",
        ),
        (
            Claim::Optimal,
            "Columns\n 0 BS 0 1 1 0 x1\n 1 0 1 0 Integer x2\n 2 0 1 1 Integer x3\nModel status: Optimal\n",
        ),
        (
            Claim::Optimal,
            r#"{"SolutionInfo": {"Status": 2}, "Vars": [{"VarName": "x1", "X": 1}, {"VarName": "x3", "X": "1"}]}"#,
        ),
        (Claim::Unknown, "Stopped on time - objective value 2\n** 0 x1 1 1\n 2 x3 1 1\n"),
    ] {
        let expected = SolverOutput { claim: Some(claim), values: Some(vec![true, false, true]) };
        assert_eq!(SolverOutput::parse(text, 3).ok(), Some(expected), "{text}");
    }
}

#[test]
fn a_verdict_can_come_without_values() {
    for (claim, text) in [
        (Some(Claim::Unsatisfiable), "s UNSATISFIABLE\n"),
        (Some(Claim::Unsatisfiable), "Infeasible - objective value 1\n 0 x1 0.5 1\n"),
        (Some(Claim::Unknown), "INDET\n"),
        (Some(Claim::Unknown), "c sigalrm\nc UNKNOWN\n"),
        (Some(Claim::Unknown), "Columns\n 0 0 1 0.5 Integer x1\nModel status: Time limit reached\n"),
        (
            Some(Claim::Unknown),
            "<CPLEXSolution><header solutionStatusString='time limit exceeded'/></CPLEXSolution>",
        ),
        (Some(Claim::Unknown), "no solution available\n"),
        (None, "c option timeout 0\n"),
        (None, "nothing of use\n"),
    ] {
        assert_eq!(SolverOutput::parse(text, 3).ok(), Some(SolverOutput { claim, values: None }), "{text}");
    }
}

#[test]
fn output_that_makes_no_sense_is_refused_with_its_line() {
    for text in ["s SATISFIABLE\nv 1 two 0\n", "x1 1\nx2 0.5\n", "s SATISFIABLE\ns UNSATISFIABLE\n"] {
        let source = Source::decode(text.as_bytes(), "f").unwrap();
        assert_eq!(
            source.error(&SolverOutput::parse(source.text(), 3).unwrap_err()).line(),
            Some(2),
            "{text}"
        );
    }
}

#[test]
fn a_solution_of_zeros_may_list_nothing() {
    for text in [
        "Optimal - objective value 0.00000000\n",
        "solution status: optimal solution found\nobjective value: 0\n",
    ] {
        assert_eq!(SolverOutput::parse(text, 2).unwrap().values, Some(vec![false; 2]), "{text}");
    }
}
