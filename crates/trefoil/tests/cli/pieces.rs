//! Ginkgo, pieces of one's own, locks and open goals, from the file to the answer.

use crate::sandbox::{Sandbox, solvers};

/// Corners that always block the place to their left.
const CORNERS: &str =
    "puzzle = 'lotus'\nlattice = 'square'\nradius = 1\npiece = { positions = [0, 90], blocks = [0, 90] }\n";

#[test]
fn a_ginkgo_layout_reads_the_same_however_it_is_typed() {
    let sandbox = Sandbox::new();
    for goal in ["West", "'90 . 90\n. 90 .\n90 . 90'", "'W W\nW\nW W'", "'← ←\n ←\n← ←'"] {
        let answer = sandbox.solve(&format!("ginkgo.toml --set radius=1 --set goal={goal}"));
        assert_eq!(
            (answer["puzzle"].as_str(), answer["value"].as_i64()),
            (Some("ginkgo"), Some(7)),
            "{goal}"
        );
        assert_eq!(answer["solution"]["detours"], 2);
    }
}

#[test]
fn steps_name_pegs_by_label_and_json_by_place() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("trefoil solve lotus-card.toml").ok().out;
    assert!(text.starts_with("Just turn this flower\n"), "{text}");
    assert!(text.contains("4. turn N clockwise, to point at O"), "{text}");
    let last = &sandbox.solve("lotus-card.toml")["solution"]["moves"][3];
    assert_eq!(*last, serde_json::json!({"row": 3, "col": 4, "to": 240}));
}

#[test]
fn a_lock_can_put_the_goal_out_of_reach() {
    let sandbox = Sandbox::new();
    for backend in solvers().into_iter().chain(["direct"]) {
        let answer = sandbox.solve(&format!("lotus-card.toml --set \"locked=['T']\" --backend {backend}"));
        assert_eq!(answer["status"], "infeasible", "{backend}");
        assert!(
            answer["reason"].as_str().unwrap().starts_with("N (the flower at row 3, column 4)"),
            "{answer}"
        );
    }
}

#[test]
fn an_answer_that_turns_a_locked_piece_is_false() {
    let sandbox = Sandbox::new();
    sandbox.write("answer.json", sandbox.solve("lotus-card.toml").to_string());
    sandbox.run("trefoil check lotus-card.toml answer.json").ok();
    let ran = sandbox.run("trefoil check lotus-card.toml answer.json --set locked=[[4,2]]").fails(1, "");
    assert!((ran.out + &ran.err).contains("locked"));
}

#[test]
fn question_two_counts_the_sets() {
    let sandbox = Sandbox::new();
    sandbox.write("corners.toml", CORNERS);
    assert_eq!(sandbox.solve("corners.toml --task count")["solution"]["count"], "16");
    let text = sandbox.run("trefoil questions corners.toml").ok().out;
    assert!(text.contains("4 sets") && text.contains("A layout that it cannot reach"), "{text}");
}

#[test]
fn faults_name_their_line_and_cause() {
    let sandbox = Sandbox::new();
    for (key, cause) in [
        ("lattice = 'cubic'", "cubic"),
        ("piece = { blocks = [45] }", "has neighbours at"),
        ("piece = { positions = [0] }", "2 to 6 positions"),
        ("locked = [[1, 1]]", "no peg at row 1, column 1"),
        ("locked = ['Z']", "from A to Y"),
        ("locked = [2, 2]", "a list of pegs"),
        ("start = '? 60'", "?"),
        ("goal = '? 0 ?'\nstart = '0 300 0'", "row 1, column 2 can stand at 60, 180 or 300"),
    ] {
        sandbox.write("bad.toml", format!("puzzle = 'lotus'\n{key}\n"));
        sandbox.run("trefoil solve bad.toml").fails(2, "bad.toml:2").fails(2, cause);
    }
    sandbox.run("trefoil solve ginkgo.toml --set lattice=square").fails(2, "Ginkgo's lattice is `diamond`");
}

#[test]
fn a_title_is_shown_as_text_wherever_the_instance_is_drawn() {
    let sandbox = Sandbox::new();
    for name in ["ginkgo.toml", "wheel.toml", "chain.toml"] {
        for command in ["show -o -", "show --view puzzle -o -", "show --view animation -o -", "play -o -"] {
            let out = sandbox.run(&format!("trefoil {command} {name} --set 'title=Tom <b>& Ann'")).ok().out;
            assert!(out.contains("Tom &lt;b&gt;&amp; Ann") && !out.contains("Tom <b>"), "{command} {name}");
        }
    }
}
