//! Outside solvers that misbehave, played by shell scripts.

use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox, eventually};

const SOLVE: &str =
    "trefoil solve lotus-max-independent.toml --json --backend external --solver-command 'sh mock.sh'";
/// Starts a helper of its own, says which process that is, and never answers.
const HANG: &str = "sleep 600 & echo $! > pid.new; mv pid.new pid; wait";

fn with_mock(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mock.sh", script);
    sandbox
}

fn assert_helper_ends(sandbox: &Sandbox) {
    assert_ends(sandbox, sandbox.read("pid").trim());
}

fn assert_ends(sandbox: &Sandbox, pid: &str) {
    let state = || sandbox.run(&format!("ps -o stat= -p {pid}")).out;
    eventually("the solver's helper should end", || {
        matches!(state().trim().chars().next(), None | Some('Z'))
    });
}

/// Solves with a launcher of two ranks that ignore SIGTERM, once to a limit and once until Ctrl-C.
#[cfg(target_os = "linux")]
fn assert_ranks_end(launcher: &str) {
    for is_interrupted in [false, true] {
        let sandbox = with_mock(launcher);
        sandbox.write("rank.sh", "trap '' TERM; echo $$ >> ranks; exec sleep 600");
        sandbox.write("ranks", "");
        let line = format!("{SOLVE} --time-limit {}", if is_interrupted { 600 } else { 3 });
        let child = sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually("the ranks should start", || sandbox.read("ranks").lines().count() == 2);
        if is_interrupted {
            sandbox.run(&format!("sh -c 'kill -INT {}'", child.id())).ok();
        }
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).ok().json()["status"], "feasible");
        sandbox.read("ranks").lines().for_each(|rank| assert_ends(&sandbox, rank));
    }
}

#[test]
fn each_fault_gets_its_own_error() {
    for (script, code, cause) in [
        ("echo out of luck >&2; kill -SEGV $$", 2, "out of luck"),
        ("echo hello", 2, "printed neither"),
        ("echo s SATISFIABLE; echo v one 0", 2, "rubbish at line 2"),
        ("echo s SATISFIABLE; exit 10", 2, "no model"),
        ("echo s UNSATISFIABLE; exit 10", 2, "contradicts"),
        ("echo s UNKNOWN", 2, "gave up"),
        ("echo s SATISFIABLE; echo v -1 -2 0; exit 10", 1, "breaks clause"),
        ("echo s UNSATISFIABLE; exit 20", 1, "lotus-max-independent.toml"),
    ] {
        assert!(with_mock(script).run(SOLVE).fails(code, cause).out.is_empty(), "{script}");
    }
}

#[test]
fn an_optimiser_is_checked_and_taken_at_its_word() {
    let solve = |format: &str, script: &str, flags: &str| {
        let sandbox = with_mock(script);
        sandbox.write("model.toml", "puzzle = 'wheel'\nspan = 2\nstart = '1100'\n");
        let solver =
            format!("--backend external --solver-format {format} --solver-command 'sh mock.sh {{}} {flags}'");
        sandbox.run(&format!("trefoil solve model.toml --json --pure --no-presolve {solver}"))
    };
    // The first variable is a constant, and the last is the one that ends every file.
    let [best, worse] = ["v 1 2 6 0", "v 1 3 4 5 6 0"];
    let answer = solve("wcnf", &format!("echo s OPTIMUM FOUND; echo {best}; exit 30"), "").ok().json();
    assert!(
        answer["value"] == 1 && answer["proved_by"] == "external" && answer["evidence"] == "external-solver"
    );
    let in_turn = format!(
        "if [ -e asked ]; then echo s UNKNOWN; else touch asked; echo s SATISFIABLE; echo {worse}; fi"
    );
    let answer = solve("opb", &in_turn, "").ok().json();
    assert!(answer["status"] == "feasible" && answer["value"] == 3, "{answer}");
    assert!(answer["reason"].as_str().unwrap().contains("gave up"));
    let answer = solve("opb", &format!("echo s SATISFIABLE; echo {worse}; exit 11"), "").ok().json();
    assert!(answer["status"] == "feasible" && answer["value"] == 3, "{answer}");
    let within_gap = "[ -e asked ] && echo Stopped on time > $2 && exit; touch asked; \
                      printf 'Optimal (within gap tolerance) - objective value 1\\nx1 1\\nx2 1\\nx6 1\\n' > $2";
    assert_eq!(solve("lp", within_gap, "{solution}").ok().json()["status"], "feasible");
    solve("wcnf", &format!("echo s OPTIMUM FOUND; echo {worse}"), "").fails(1, "model.toml");
    solve("opb", "echo s OPTIMUM FOUND; echo v x1", "").fails(1, "breaks a constraint");
    solve("mps", "echo done", "").fails(2, "name that `{solution}`");
}

#[test]
fn the_command_is_run_without_a_shell() {
    let sandbox = with_mock(r#"printf '%s\n' "$@" > arguments"#);
    sandbox.run("trefoil solve wheel.toml --backend external --solver-command 'sh mock.sh $HOME ; \"a b\" -in={}'").fails(2, "printed neither");
    let arguments = sandbox.read("arguments");
    assert!(
        arguments.starts_with("$HOME\n;\na b\n-in=/") && arguments.ends_with("formula.cnf\n"),
        "{arguments}"
    );
    sandbox
        .run("trefoil solve wheel.toml --backend external --solver-command ./absent")
        .fails(2, "cannot run the outside solver `./absent`");
}

#[test]
fn a_hanging_solver_is_stopped_at_the_limit() {
    let sandbox = with_mock(HANG);
    let answer = sandbox.run(&format!("{SOLVE} --time-limit 2")).fails(0, "had not answered").json();
    assert_ne!(answer["status"], "optimal");
    assert_helper_ends(&sandbox);
}

#[test]
fn ctrl_c_prints_the_best_answer_and_leaves_no_process() {
    let sandbox = with_mock(HANG);
    let child = sandbox.command(SOLVE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the solver should start", || sandbox.path("pid").exists());
    sandbox.run(&format!("sh -c 'kill -INT {}'", child.id())).ok();
    let answer = Ran::from(child.wait_with_output().unwrap()).ok().json();
    assert!(answer["status"] == "feasible" && answer["bound"].as_i64() >= Some(17), "{answer}");
    assert_helper_ends(&sandbox);
}

#[test]
#[cfg(target_os = "linux")]
fn ranks_end_though_their_launcher_ignores_the_signal() {
    // With job control, each gets a process group of its own, as under Open MPI. The first has lost its parent.
    assert_ranks_end("exec bash -c \"trap '' TERM; (set -m; sh rank.sh &); set -m; sh rank.sh & wait\"");
}

#[test]
#[cfg(target_os = "linux")]
fn ranks_in_sessions_of_their_own_end_though_their_launcher_ends_first() {
    assert_ranks_end("setsid sh rank.sh & setsid sh -c 'sh rank.sh & wait' & wait");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Open MPI's mpirun"]
fn the_ranks_of_mpirun_end() {
    assert_ranks_end("TMPDIR=$PWD exec mpirun --allow-run-as-root --oversubscribe -np 2 sh rank.sh");
}

#[test]
#[cfg(target_os = "linux")]
fn a_launcher_that_crashes_leaves_no_rank() {
    let sandbox = with_mock("exec bash -c 'set -m; sleep 600 & echo $! > pid; kill -KILL $$'");
    sandbox.run(SOLVE).fails(2, "failed");
    assert_helper_ends(&sandbox);
}

#[test]
fn the_formula_is_found_from_another_folder() {
    let sandbox = with_mock(r#"cd / && head -n 1 "$1""#);
    std::fs::create_dir(sandbox.path("scratch")).unwrap();
    sandbox.run(&format!("env TMPDIR=scratch {SOLVE}")).fails(2, "p cnf");
}

#[test]
fn in_a_comparison_a_fault_is_one_cell() {
    let compare = "trefoil compare lotus-max-independent.toml --backend external,cadical --solver-command 'sh mock.sh' --json";
    let runs = with_mock("kill -KILL $PPID").run(compare).ok().lines();
    assert!(runs[0]["failure"] == "crashed" && runs[1]["value"] == 17, "{runs:?}");
    let runs = with_mock("kill -STOP $PPID").run(&format!("{compare} --time-limit 1")).ok().lines();
    assert_eq!(runs[0]["failure"], "hung");
    with_mock("echo s UNSATISFIABLE").run(compare).fails(1, "external failed its check");
}
