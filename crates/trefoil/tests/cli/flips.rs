//! Lights on other boards and on graphs, and hard flip puzzles.

use serde_json::json;

use crate::sandbox::Sandbox;

const PETERSEN: &str = "IheA@GUAo\n";

#[test]
fn lights_on_a_graph_file_go_through_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("petersen.g6", PETERSEN);
    sandbox.write("names.csv", "from,to\n<a>,b&c\nb&c,d\n");
    for (file, value) in [("petersen.g6", 3), ("names.csv", 1)] {
        let answer = sandbox.solve(&format!("{file} --puzzle lights --certificate proof-{value}"));
        assert_eq!(answer["value"], value);
        sandbox.write("answer.json", answer.to_string());
        let verdict = sandbox.run(&format!("trefoil check {file} answer.json --json")).ok().json();
        assert_eq!(verdict["certified"], true);
        for command in ["show -o -", "play -o -"] {
            assert!(
                !sandbox.run(&format!("trefoil {command} {file} --puzzle lights")).ok().out.contains("<a>")
            );
        }
    }
    assert_eq!(sandbox.solve("names.csv --puzzle lights")["solution"]["moves"], json!(["b&c"]));
    assert_eq!(
        sandbox.solve("names.csv --puzzle lights --directed")["solution"]["moves"],
        json!(["<a>", "d"])
    );
    assert_eq!(sandbox.solve("names.csv --puzzle lights --task worst")["value"], 3);
}

#[test]
fn the_generators_take_any_board() {
    let sandbox = Sandbox::new();
    sandbox.write("petersen.g6", PETERSEN);
    for board in [
        "--rows 4 --set neighbours=knight --set wrap=cols",
        "--set shape=0110/1111/0110",
        "--board petersen.g6",
    ] {
        sandbox.write(
            "made.toml",
            sandbox.run(&format!("trefoil generate lights {board} --moves 2 -o -")).ok().out,
        );
        assert_eq!(sandbox.solve("made.toml")["value"], 2, "{board}");
    }
}

#[test]
fn a_general_puzzle_s_picture_shows_what_its_moves_flip() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", "puzzle = 'lights'\nflips = [[1, 2], [2, 3]]\nstart = '101'\n");
    let picture = sandbox.run("trefoil show own.toml -o -").ok().out;
    assert!(picture.contains("flips") && picture.contains("move 2"), "{picture}");
}

/// The bicycle codes' distances are those of Bravyi et al., and CP-SAT proves the others but the last.
#[test]
fn hard_puzzles_are_proven_by_the_method_that_suits_them() {
    for (name, value, method) in [
        ("cube7", 15, "linear relaxation"),
        ("domino12", 42, "T-join"),
        ("domino16", 79, "T-join"),
        ("pairs60", 17, "T-join"),
        ("tromino12", 44, ""),
        ("king29", 100, "counting"),
        ("bicycle90", 10, "clusters"),
        ("bicycle108", 10, "clusters"),
        ("bicycle144", 12, "clusters"),
        ("row-column21", 149, "subcode"),
    ] {
        let answer = Sandbox::new()
            .solve(&format!("{}/tests/cases/hard/{name}.toml --threads 1", env!("CARGO_MANIFEST_DIR")));
        assert!(answer["status"] == "optimal" && answer["value"] == value, "{name}: {answer}");
        assert!(answer["method"].as_str().unwrap().contains(method), "{name}: {answer}");
    }
}

#[test]
fn backends_alone_get_the_cuts_of_the_parities() {
    for backend in crate::sandbox::solvers() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/hard/pairs60.toml");
        let answer = Sandbox::new().solve(&format!("{file} --backend {backend} --pure"));
        assert!(
            answer["value"] == 17 && answer["method"].as_str().unwrap().contains("linear relaxation"),
            "{answer}"
        );
    }
}

#[test]
fn a_tall_grid_under_a_key_is_no_bare_grid() {
    let sandbox = Sandbox::new();
    let rows = "00000\n".repeat(100);
    sandbox.write("tall.toml", format!("puzzle = \"lights\"\nstart = \"\"\"\n{rows}\"\"\"\n"));
    assert_eq!(sandbox.solve("tall.toml")["value"], 0);
    sandbox.write("bare.txt", rows);
    assert!(sandbox.run("trefoil solve bare.txt").err.contains("looks like a bare grid"));
}

/// Elimination shortens king29's XORs, but only the stated ones give its bound. Cores alone do not find tromino12's optimum.
#[test]
fn backends_alone_reach_the_bound_of_the_relaxation() {
    for (name, backend, value) in
        [("king29", "microlp", 100), ("king29", "cadical", 100), ("tromino12", "cadical", 44)]
    {
        let file = format!("{}/tests/cases/hard/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let answer = Sandbox::new().solve(&format!("{file} --backend {backend} --pure --threads 1"));
        assert!(answer["status"] == "optimal" && answer["value"] == value, "{name}: {answer}");
        assert_eq!(answer["found_by"], backend);
    }
}
