//! Instances in TOML.

use trefoil::Task;
use trefoil::internal::{dialects, erase, read};
use trefoil_chain::rules::{Chain, Rule, Task as ChainTask};
use trefoil_flips::rules::{Flip, Shape, Task as FlipTask};
use trefoil_formats::keys::Keys;
use trefoil_formats::{Asked, ReadOptions, suggest};
use trefoil_lotus::files::{drawing, parse_require, read_board};
use trefoil_lotus::rules::{Board, Design, Dir, Goal, Lotus, Require, Task as LotusTask, WantedSymmetry};

use crate::{assert_graphs, assert_refused, cover, examples, instance, instances, typed};

fn assert_flips(head: &str, spellings: &[&str], shape: Shape, start: &str) {
    let start = Some(start.chars().map(|c| c == '1').collect());
    let wanted = erase(Flip::new(shape, start, None, FlipTask::Solve).unwrap());
    for spelling in spellings {
        assert_eq!(&instance(&format!("{head}\n{spelling}")), &wanted, "{spelling}");
    }
}

#[test]
fn a_wheel_in_any_spelling() {
    let starts = [
        "start = \"0100\"",
        "Start = '0 1 0 0'",
        "start = [0, 1, 0, 0,]",
        "start = [\"0\", \"1\", \"0\", \"0\"]",
        "start = [false, True, false, false]",
        "start = 0100",
        "\"start\" = \"\"\"\n01\n00\"\"\"\nslices = 0x4\nTASK = \"Solve\"\ngoal = \"0000\"",
    ];
    assert_flips(
        "PUZZLE = \"Wheel\"\nspan = 3 # three",
        &starts,
        Shape::Wheel { slices: 4, span: 3 },
        "0100",
    );
}

#[test]
fn lights_in_any_spelling() {
    let starts = [
        "start = \"\"\"\n  110  # top\n\n\t0 0 1\n\"\"\"",
        "start = [\"110\", \"001\"]",
        "start = [[1, 1, 0], [0, 0, 1]]",
        "start = \"110 001\"",
        "start = \"110/001\"",
        "start = \"110\\n001\"",
        "start = \"110001\"\nrows = 2",
        "start = [1, 1, 0, 0, 0, 1]\nrows = 2\ncols = 3",
    ];
    assert_flips(
        "puzzle = 'lights'\nwrap = TRUE",
        &starts,
        Shape::Grid { rows: 2, cols: 3, wrap: true },
        "110001",
    );
    let general = Shape::General { cells: 3, moves: vec![vec![0, 1], vec![2]] };
    assert_flips("puzzle = 'lights'", &["flips = [[1, 2], [3]]\nstart = '101'"], general, "101");
}

#[test]
fn a_layout_in_any_spelling() {
    let lotus = Lotus::new(
        Board::disc(3).unwrap(),
        None,
        Some(Goal::Mirror),
        Require::default(),
        LotusTask::Transform,
    );
    let middle = "  0 300   0 300   0 300   0\n300   0 300   0 300   0 300\n  0 300   0 300   0 300   0";
    let grids = [
        format!("  .   . 300   0 300   .   .\n{middle}\n  .   .   .   0   .   .   ."),
        format!(". . 300° 0° 300 °\n{middle}\n      . . . 0"),
        format!("        300   0 300\n{middle}\n              0"),
        format!(".,.,300,0,300\n{}\n.\t.\t.\t0", middle.replace("   ", " ")),
    ];
    let mut starts: Vec<_> = grids.iter().map(|grid| format!("start = '''\n{grid}\n'''")).collect();
    starts.push(format!("radius = 3\nstart = {:?}", Vec::from_iter(grids[0].lines())));
    starts.push("board = ['..bab', 'ABABABA', 'B A B A B A B', 'ooooooo', '...A']".into());
    starts.extend(["start = 'Diagonal'".into(), String::new()]);
    for start in starts {
        assert_eq!(
            typed::<Lotus>(&format!("puzzle = 'lotus'\ngoal = 'Mirror'\n{start}")),
            lotus.clone().unwrap(),
            "{start}"
        );
    }
}

#[test]
fn require_in_any_spelling() {
    let board = Board::disc(3).unwrap();
    let wanted = Require {
        independent: Some(2..=2),
        dependents: Some(3..=9),
        pinned: vec![(0, Dir::LEFT)],
        symmetry: Some(WantedSymmetry::ThreeFold),
    };
    let pairs =
        ["independent = 2", "dependents = [3, 9]", "pinned = [[1, 3, 60]]", "symmetry = 'Three_Fold'"];
    let tables = [
        format!("require = {{ {} }}", pairs.join(", ")),
        format!("[require]\n{}", pairs.join("\n")),
        format!("require.{}", pairs.join("\nrequire.")),
    ];
    for table in tables {
        let lotus: Lotus = typed(&format!("puzzle = 'lotus'\ntask = 'Max_Independent'\n{table}"));
        assert_eq!((lotus.task(), lotus.require()), (LotusTask::MaxIndependent, &wanted));
    }
    assert_eq!(parse_require(&pairs.join(",").replace('\'', ""), &board), Ok(wanted));
    assert!(parse_require("independant=2", &board).unwrap_err().to_string().contains("`independent`"));
}

#[test]
fn chains() {
    assert_graphs(
        &cover(),
        &[
            ("puzzle = 'chain'\nlinks = [[1, '2'], [2, 1_000], [1000, 'é f']]", "1-2 1000-2 1000-é f"),
            ("puzzle = 'chain'\nvertices = ['z']\nlinks = [\n['a', 'b'], # one\n]", "a-b z"),
            ("puzzle = 'chain'\nlinks = [[01, 2], [1, 3]]", "1-2 1-3"),
            ("puzzle = 'chain'\nvertices = 3\nlinks = [[1, 3]]", "1-3 2"),
        ],
    );
    let options = ReadOptions {
        asked: Asked { rule: Some("FREE".parse::<trefoil::Rule>().unwrap().name()), ..cover().asked },
        ..cover()
    };
    let text = b"puzzle = 'chain'\nrule = 'keep_end'\ntask = 'straighten'\nlinks = [[1, 2]]";
    let chain = instances(read(text, "-", &options)).unwrap()[0].downcast::<Chain>().unwrap().clone();
    assert_eq!((chain.rule(), chain.task()), (Rule::Free, ChainTask::Cover));
    let options = ReadOptions { defaults: options.asked, ..ReadOptions::default() };
    let asked = |text: &[u8]| {
        let chain = instances(read(text, "-", &options)).unwrap()[0].downcast::<Chain>().unwrap().clone();
        (chain.rule(), chain.task())
    };
    assert_eq!(asked(text), (Rule::KeepEnd, ChainTask::Straighten));
    assert_eq!(
        [asked(b"puzzle = 'chain'\nlinks = [[1, 2]]"), asked(b"1 2")],
        [(Rule::Free, ChainTask::Cover); 2]
    );
}

#[test]
fn json_is_read_as_toml_is() {
    for (name, text) in examples().iter().filter(|(name, _)| name.ends_with(".toml")) {
        let json: serde_json::Value = toml::from_str(text).unwrap();
        assert_eq!(
            [&instance(&json.to_string()), &instance(&format!("{json:#}"))],
            [&instance(text); 2],
            "{name}"
        );
    }
    let lenient = r#"{"$schema": "x", "Puzzle": "Lotus", "goal": null, "start": [[null, 0, "300°"]]}"#;
    assert_eq!(&instance(lenient), &instance("puzzle = 'lotus'\nstart = '. 0 300'"));
    assert_refused(
        "f.json",
        &[
            ("{\"puzzle\": \"wheel\",\n\"spam\": 3}", 2, "did you mean `span`"),
            ("{\"puzzle\": \"wheel\",\n\"span\": 3,\n\"span\": 2}", 3, "twice"),
            ("{\"puzzle\": \"wheel\",\n\"span\": 3,\n}", 3, "not JSON"),
            ("{\"puzzle\": \"lights\", \"start\": [\n[1, 1],\n[1]]}", 3, "row 2 has 1 cells"),
            ("{\"puzzle\": \"wheel\", \"status\": \"unknown\", \"solution\": null}", 1, "an answer"),
            ("{\"a\": [\"b\"]}", 1, "`puzzle` is missing"),
            (&format!("{{\"puzzle\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000)), 1, "nested"),
        ],
    );
}

#[test]
fn a_stream_holds_several_instances() {
    let texts = [
        "puzzle = 'lotus'\ntask = 'max-independent'\n[require]\nindependent = 2",
        "# Two.\nPuzzle = 'chain'\ntitle = '''\npuzzle = 'wheel'\n'''\nlinks = [[1, 2]]",
        "puzzle = 'wheel'\nspan = 3\nstart = '1000000'",
    ];
    let entries = |text: &str| read(text.as_bytes(), "-", &ReadOptions::default());
    let json = texts.map(|text| toml::from_str::<serde_json::Value>(text).unwrap().to_string());
    for stream in [texts.join("\n"), json.join("\n"), format!("[{}]", json.join(","))] {
        assert_eq!(instances(entries(&stream)).unwrap(), texts.map(instance));
    }
    let broken = entries(&format!("{0}\npuzzle = 'wheel'\nspan =\n{0}", texts[2])).unwrap().entries;
    let lines = broken.iter().map(|entry| entry.instance.as_ref().err().and_then(|error| error.line()));
    assert_eq!(Vec::from_iter(lines), [None, Some(5), None]);
    assert_refused(
        "-",
        &[
            (&format!("title = 'x'\n{0}\n{0}", texts[2]), 1, "must be the first key"),
            (&format!("{0}\n\ntask = 'worst'\n{0}", texts[2]), 5, "must be the first key"),
        ],
    );
}

#[test]
fn an_error_shows_its_line_with_the_place_marked() {
    let excerpt = |text: &str| {
        instances(read(text.as_bytes(), "-", &ReadOptions::default())).unwrap_err().excerpt().to_vec()
    };
    assert_eq!(excerpt("puzzle = 'wheel'\n\tstrat = '1'\n"), ["  2 |  strat = '1'", "    |  ^^^^^"]);
    assert_eq!(excerpt("puzzle = 'lights'\nstart = '''\n01\n0Q\n'''"), ["  4 | 0Q", "    |  ^"]);
    assert_eq!(excerpt("(山田:x\x1b);"), ["  1 | (山田:x\\u{1b});", "    |       ^^^^^^^^^"]);
    assert!(excerpt(&format!("({0}(a)({0}));", "a,".repeat(500)))[0].len() < 200);
}

#[test]
fn bad_input_names_the_line_and_the_cause() {
    let wheel = |rest: &str| format!("puzzle = \"wheel\"\nspan = 3\n{rest}\n");
    let lights = |rest: &str| format!("puzzle = \"lights\"\n{rest}\n");
    let lotus = |rest: &str| format!("puzzle = \"lotus\"\n{rest}\n");
    let chain = |rest: &str| format!("puzzle = \"chain\"\n{rest}\n");
    let cases: &[(&str, usize, &str)] = &[
        ("puzzle = wheel", 1, "must be quoted"),
        ("puzzle = “wheel”", 1, "straight quotes"),
        ("puzzle = \"wheel\nspan = 3", 1, "expected `\"`"),
        ("puzzle: wheel\nspan: 3", 1, "expected `=`"),
        ("wrap true\npuzzle = \"lights\"\nstart = \"1\"", 1, "expected `=`"),
        ("\npuzle = \"wheel\"", 2, "did you mean `puzzle`"),
        ("span = 3", 1, "`puzzle` is missing"),
        ("puzzle = \"lotos\"", 1, "did you mean `lotus`"),
        ("puzzle = \"wheel\"\nstart = \"100\"", 1, "needs the key `span`"),
        (&wheel("strat = \"100\""), 3, "did you mean `start`"),
        (&wheel("colour = 1"), 3, "unknown key `colour`; the choices are"),
        (&wheel("Span = 2"), 3, "twice"),
        (&wheel("start = \"1020\""), 3, "cell 3 here is `2`"),
        (&wheel("start = \"10\""), 2, "the span must be"),
        (&wheel("start = \"1000\"\ngoal = \"100\""), 4, "the goal has 3 slices"),
        (&wheel("slices = -7"), 3, "whole number"),
        (&wheel("slices = 7"), 1, "needs a `start`"),
        (&wheel("slices = 7\ntask = \"wrost\""), 4, "did you mean `worst`"),
        (&wheel("start = [1,\n0"), 3, "unclosed array"),
        (&wheel("start = \"\"\"\n100"), 3, "expected `\"`"),
        (&lights("start = \"\"\"\n11\n\n1\n\"\"\""), 5, "row 2 has 1 cells"),
        (&lights("start = \"11\"\nflips = [[1],\n[3]]"), 4, "only 2 cells"),
        (&lights("start = \"11\"\nflips = [[0]]"), 3, "count from 1"),
        (&lotus("start = \"\"\"\n300 0\n0 90\n\"\"\""), 4, "`90` at row 2, column 2 is an impossible angle"),
        (&lotus("start = \"\"\"\n300 0\n0 0\n\"\"\""), 4, "must be of type B"),
        (&lotus("start = [\n\"300 0\",\n\"240 60\"]"), 4, "overlap"),
        (&lotus("goal = \"\"\"\n300 240 180\n0 60 120\n\"\"\""), 3, "in `goal`, 6 flowers form a loop"),
        (&lotus("start = \"300 0\"\ngoal = \"0 300\""), 3, "does not fit the board"),
        (&lotus("radius = 2\nstart = \"300 0\""), 2, "has 2 pegs, but the board has 13"),
        (&lotus("start = \"\"\"\n     0\n0 300 0 300\n\"\"\""), 3, "write `.`"),
        (&lotus("goal = \"mirorr\""), 2, "did you mean `mirror`"),
        (&lotus("require = { independent = 2 }"), 2, "does not apply"),
        (&lotus("[require]\npinned = [[1, 3, 0]]"), 3, "60, 180 or 300"),
        (&lotus("[require]\npinned = [[1, 1, 0]]"), 3, "no peg"),
        (&chain("links = [[1, 2],\n[1, 2, 3]]"), 3, "a pair"),
        (&chain("links = [[1, '']]"), 2, "name is empty"),
        (&chain("links = [[1, 2.5]]"), 2, "whole number or text"),
        (&chain("links = [[1, 2], [2, 3], [3, 1]]"), 2, "cycle"),
    ];
    assert_refused("f.toml", cases);
    assert_refused("-", cases);
}

#[test]
fn suggestions_are_close_or_absent() {
    let tasks = || Task::all().map(Task::name);
    assert_eq!(suggest("max_independant", tasks()), Some("max-independent"));
    assert_eq!(suggest("straight", tasks()), Some("straighten"));
    assert_eq!(suggest("banana", tasks()), None);
}

#[test]
fn drawings_and_boards() {
    let read_drawing = |text| {
        drawing(Keys::of_toml(text, &dialects(), Default::default()).ok()?)
            .map(|drawn| (drawn.board, drawn.layout))
    };
    let board_of = |bytes: &[u8]| read_board(bytes, "f", &dialects(), Design::LOTUS);
    let (board, layout) = read_drawing("puzzle = 'lotus'\nstart = '240 60 0'").unwrap();
    assert_eq!(board.loops(&layout), [[0, 1]]);
    let (board, layout) = read_drawing("puzzle = 'lotus'\nstart = '0 300'\ngoal = '240 60'").unwrap();
    assert_eq!(board.loops(&layout).len(), 1);
    assert_eq!(read_drawing("(a,b);"), None);
    let hexagon = board_of(b"BAB\nABA\n").unwrap();
    for text in [
        "# a hexagon\n###\n###\n",
        "o o o\no o o",
        "300 0 300\n0 300 0\n",
        "puzzle = 'lotus'\nboard = ['BAB', 'ABA']",
    ] {
        assert_eq!(board_of(text.as_bytes()).as_ref(), Ok(&hexagon), "{text}");
    }
    assert_eq!(board_of(b"BAB\nAQA\n").unwrap_err().line(), Some(2));
}
