//! Answers, witnesses and questions in JSON.

use num_bigint::BigUint;
use serde_json::{Value, json};
use trefoil::internal::asked_by;
use trefoil_answer::{AllSolutions, Answer, Effort, Evidence, ModelSize, Stats, Status, TracePoint, check};
use trefoil_chain::rules::{Chain, Solution as ChainSolution, Step};
use trefoil_flips::rules::{Flip, Solution as FlipSolution};
use trefoil_formats::answers::{About, AnswerError, Answers};
use trefoil_formats::{Asked, Source};
use trefoil_lotus::files::write_question;
use trefoil_lotus::rules::question::{Exhibit, Figure, Question, Table, Witness};
use trefoil_lotus::rules::{Board, Dir, Lotus, Measures, Solution as LotusSolution, Turn};
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::json::{read_answer, witness_from_json, witness_to_json, write_answer};

use crate::{schema, typed};

const WHEEL: &str = "puzzle = 'wheel'\nspan = 3\nstart = '1000000'";
const LIGHTS: &str = "puzzle = 'lights'\nstart = ['011', '001']";
const LOTUS: &str = "puzzle = 'lotus'\nstart = '. 0 300'\ngoal = '. 120 300'";
const CHAIN: &str = "puzzle = 'chain'\nlinks = [[1, 2], [1, 3], [1, 4]]";

fn with_task<P: Puzzle>(text: &str, task: &str) -> P {
    typed(&format!("{text}\ntask = '{task}'"))
}

fn line<P: Puzzle>(instance: &P, answer: &Answer<P::Solution>) -> String {
    let mut out = Vec::new();
    write_answer(&mut out, instance, answer, About { file: Some("f".into()), ..About::default() }).unwrap();
    String::from_utf8(out).unwrap()
}

fn read_one<P: Puzzle>(instance: &P, text: &str) -> Result<Answer<P::Solution>, AnswerError> {
    Answers::read(&Source::decode(text.as_bytes(), "a.json").unwrap(), false)?
        .to(&[instance], |&instance, envelope| read_answer(instance, envelope))
        .map(|mut answers| answers.remove(0))
}

#[test]
fn the_fixed_keys_come_first() {
    let answer = Answer {
        status: Status::Optimal,
        value: Some(5),
        bound: Some(5),
        backend: "cadical".into(),
        seconds: 0.002_000_04,
        solution: Some(FlipSolution::Presses(vec![0, 2, 3, 5, 6])),
        ..Answer::default()
    };
    let wanted = r#"{"puzzle":"wheel","task":"solve","status":"optimal","value":5,"bound":5,"backend":"cadical","seconds":0.002,"solution":{"moves":[1,3,4,6,7]},"found_by":null,"proved_by":null,"checks":[],"notes":[],"file":"f"}"#;
    assert_eq!(line(&typed::<Flip>(WHEEL), &answer), format!("{wanted}\n"));
}

#[track_caller]
fn assert_form<P: Puzzle>(instance: P, solution: P::Solution, wanted: Value) {
    let answer = Answer {
        status: Status::Feasible,
        value: Some(1),
        bound: None,
        all: Some(AllSolutions {
            solutions: vec![solution.clone()],
            complete: true,
            ..AllSolutions::default()
        }),
        solution: Some(solution),
        reason: Some("why".into()),
        backend: "direct".into(),
        method: Some("how".into()),
        evidence: Some(Evidence::Argument),
        checks: vec!["replayed".into()],
        found_by: Some("direct".into()),
        proved_by: Some("cadical".into()),
        claim: None,
        stats: Some(Stats {
            lowered: ModelSize { variables: 3, constraints: 4 },
            effort: Effort { conflicts: Some(5), ..Effort::default() },
            trace: vec![TracePoint { seconds: 0.25, value: Some(1), bound: None }],
        }),
        model: Some(ModelSize { variables: 1, constraints: 2 }),
        seconds: 0.5,
    };
    let line = line(&instance, &answer);
    let value: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(value["solution"], wanted);
    assert!(!line.trim_end().contains(char::is_control));
    assert_eq!((&value["found_by"], &value["proved_by"]), (&json!("direct"), &json!("cadical")));
    assert_eq!(
        value["stats"],
        json!({"variables": 3, "constraints": 4, "conflicts": 5, "trace": [[0.25, 1, null]]})
    );
    schema::assert_answer(&line);
    assert_eq!(read_one(&instance, &line).as_ref(), Ok(&answer));
    assert_eq!(read_one(&instance, &format!("{value:#}")), Ok(answer));
}

#[test]
fn every_solution_has_its_form_and_reads_back() {
    let counts = |counts: &[u8]| counts.iter().map(|&count| BigUint::from(count)).collect::<Vec<_>>();
    let (start, layout) = (vec![Dir::VERTICAL, Dir::RIGHT], vec![Dir::LEFT, Dir::RIGHT]);
    let moves = vec![Turn { peg: 0, to: Dir::LEFT }];
    let (turns, rows) = (json!([{"row": 1, "col": 2, "to": 120}]), json!(["  . 120 300"]));
    let steps = ChainSolution::Steps(vec![Step { cut: [3, 0], join: [3, 1] }]);
    assert_form(typed::<Flip>(LIGHTS), FlipSolution::Presses(vec![2]), json!({"moves": [[1, 3]]}));
    assert_form(
        with_task::<Flip>(LIGHTS, "worst"),
        FlipSolution::Worst { start: vec![false, true, true, false, false, true], moves: vec![2] },
        json!({"start": "011\n001", "moves": [[1, 3]]}),
    );
    assert_form(
        with_task::<Flip>(WHEEL, "census"),
        FlipSolution::Census { count: 8u8.into(), histogram: Some(counts(&[1, 7])) },
        json!({"count": "8", "histogram": ["1", "7"]}),
    );
    assert_form(
        with_task::<Lotus>(LOTUS, "measure"),
        LotusSolution::Measures(Measures { independent: 2, dependents: 0, each: vec![0, 0] }),
        json!({"independent": 2, "dependents": 0, "grid": [[null, 0, 0]]}),
    );
    assert_form(with_task::<Lotus>(LOTUS, "count"), LotusSolution::Count(8u8.into()), json!({"count": "8"}));
    assert_form(
        with_task::<Lotus>(LOTUS, "max-independent"),
        LotusSolution::Layout(layout.clone()),
        json!({"layout": rows}),
    );
    assert_form(
        typed::<Lotus>(LOTUS),
        LotusSolution::Plan { moves: moves.clone(), layout: layout.clone() },
        json!({"moves": turns, "layout": rows, "detours": 0}),
    );
    assert_form(
        with_task::<Lotus>(LOTUS, "farthest"),
        LotusSolution::Farthest { moves: moves.clone(), layout: layout.clone(), histogram: counts(&[1, 4]) },
        json!({"moves": turns, "layout": rows, "histogram": ["1", "4"]}),
    );
    assert_form(
        with_task::<Lotus>(LOTUS, "most-work"),
        LotusSolution::Pair { start, moves, layout },
        json!({"start": ["  .   0 300"], "moves": turns, "layout": rows}),
    );
    assert_form(
        typed::<Chain>(CHAIN),
        steps.clone(),
        json!({"steps": [{"link": "4", "from": "1", "to": "2"}]}),
    );
    assert_form(
        typed::<Chain>(&format!("{CHAIN}\nrule = 'free'")),
        steps,
        json!({"steps": [{"cut": ["4", "1"], "join": ["4", "2"]}]}),
    );
    assert_form(
        with_task::<Chain>("puzzle = 'chain'\nlinks = [[\"\\u009b\\\"\", 'é']]", "cover"),
        ChainSolution::Paths(vec![vec![1, 0]]),
        json!({"paths": [["é", "\u{9b}\""]]}),
    );
}

#[test]
fn a_long_count_reads_back() {
    let instance = typed::<Flip>("puzzle = 'wheel'\ntask = 'census'\nspan = 3\nslices = 40000");
    let solution = Some(FlipSolution::Census { count: BigUint::from(2u8).pow(40_000), histogram: None });
    let answer = Answer { solution, ..Answer::default() };
    assert_eq!(read_one(&instance, &line(&instance, &answer)), Ok(answer));
}

#[track_caller]
fn assert_checks<P: Puzzle>(instance: P, text: &str) {
    assert_eq!(check(&instance, &read_one(&instance, text).unwrap()), Ok(()), "{text}");
}

#[test]
fn a_sparse_answer_from_elsewhere_checks() {
    assert_checks(
        typed::<Flip>(WHEEL),
        r#"{"solution": {"moves": [1.0, 3, 4, 6, 7], "mine": 1}, "x": [[]], "model": "mine", "notes": 3, "status": "FEASIBLE"}"#,
    );
    assert_checks(
        typed::<Lotus>(LOTUS),
        r#"[{"status": "optimal", "value": 1, "solution": {"moves": [{"to": 120, "col": 2, "row": 1}]}}]"#,
    );
    assert_checks(
        with_task::<Lotus>(LOTUS, "measure"),
        r#"{"status": "optimal", "solution": {"independent": 2, "dependents": 0}}"#,
    );
    assert_checks(
        with_task::<Lotus>(LOTUS, "max-independent"),
        r#"{"solution": {"layout": [[null, 0, 300]]}}"#,
    );
    assert_checks(
        typed::<Chain>(CHAIN),
        r#"{"solution": {"steps": [{"link": 4, "from": 1, "to": "2"}]}, "backend": null}"#,
    );
    assert_checks(typed::<Chain>(CHAIN), r#"{"solution": {"steps": [{"cut": [1, 4], "join": [2, 4]}]}}"#);
}

#[track_caller]
fn assert_misfit<P: Puzzle>(puzzle: &str, text: &str, words: &str) {
    let error = read_one(&typed::<P>(puzzle), text).unwrap_err();
    assert!(matches!(error, AnswerError::Misfit(_)) && error.to_string().contains(words), "{error}");
}

#[test]
fn malformed_is_told_from_misfit() {
    let deep = "[".repeat(1_000_000);
    for text in
        ["", "{\"status\":", "3", "{}", "{\"status\": \"best\"}", "{\"status\": \"unknown\"} x", &deep]
    {
        assert!(
            matches!(read_one(&typed::<Flip>(WHEEL), text), Err(AnswerError::Malformed(_))),
            "{text:.40}"
        );
    }
    assert_misfit::<Flip>(WHEEL, r#"{"solution": {"moves": [1, 8]}}"#, "move 2: there is no slice 8");
    assert_misfit::<Flip>(WHEEL, r#"{"solution": {"moves": [0]}}"#, "no slice 0");
    assert_misfit::<Flip>(WHEEL, r#"{"solution": {"steps": []}}"#, "no `moves`");
    assert_misfit::<Flip>(WHEEL, r#"{"puzzle": "lotus", "status": "unknown"}"#, "puzzle is `lotus`");
    assert_misfit::<Flip>(
        WHEEL,
        r#"{"status": "unknown"} {"status": "unknown"}"#,
        "2 answers for 1 instance",
    );
    assert_misfit::<Flip>(LIGHTS, r#"{"solution": {"moves": [[1, 4]]}}"#, "no column 4");
    assert_misfit::<Lotus>(LOTUS, r#"{"solution": {"moves": [{"row": 1, "col": 1, "to": 0}]}}"#, "no peg");
    assert_misfit::<Lotus>(
        LOTUS,
        r#"{"solution": {"moves": [{"row": 1, "col": 2, "to": 60}]}}"#,
        "not at 60",
    );
    assert_misfit::<Lotus>(LOTUS, r#"{"solution": {"moves": [], "layout": ["300 0"]}}"#, "does not fit");
    assert_misfit::<Chain>(
        CHAIN,
        r#"{"solution": {"steps": [{"link": "\u001b", "from": 1, "to": 2}]}}"#,
        "no vertex `\\u{1b}`",
    );
    assert_misfit::<Chain>(CHAIN, r#"{"rule": "free", "status": "unknown"}"#, "rule is `free`");
}

#[test]
fn an_answer_names_its_task_and_rule() {
    let named = |text: &str| {
        let source = Source::decode(text.as_bytes(), "a.json").unwrap();
        let Asked { task, rule, .. } = asked_by(&Answers::read(&source, false).unwrap());
        (task, rule)
    };
    assert_eq!(
        named(r#"{"task": "cover", "rule": "free", "status": "unknown"}"#),
        (Some("cover"), Some("free"))
    );
    assert_eq!(named(r#"{"solution": {"steps": [ {"cut": [1, 2], "join": [1, 3]}]}}"#), (None, Some("free")));
    assert_eq!(named(r#"{"solution": {"steps": [{"link": 1}]}}"#), (None, Some("keep-end")));
    assert_eq!(named(r#"{"solution": {"steps": []}}"#), (None, None));
    assert_eq!(
        named(r#"{"task": "cover", "status": "unknown"} {"task": "solve", "status": "unknown"}"#),
        (None, None)
    );
}

#[test]
fn witnesses_are_in_peoples_terms() {
    fn assert_witness<P: Puzzle>(text: &str, wanted: Value) {
        let instance = typed::<P>(text);
        assert_eq!(witness_to_json(&instance, &[1]), wanted);
        assert_eq!(witness_from_json(&instance, &wanted), Ok(vec![1]));
        assert!(witness_from_json(&instance, &json!([9])).is_err());
    }
    assert_witness::<Flip>(WHEEL, json!([2]));
    assert_witness::<Flip>(LIGHTS, json!([[1, 2]]));
    assert_witness::<Lotus>(LOTUS, json!([[1, 3]]));
    assert_witness::<Chain>(CHAIN, json!(["2"]));
}

#[test]
fn a_question_is_one_line() {
    let board = Board::disc(0).unwrap();
    let moves = Exhibit::Moves {
        start: vec![Dir::VERTICAL],
        moves: vec![Turn { peg: 0, to: Dir::LEFT }],
        layout: vec![Dir::LEFT],
    };
    let question = Question {
        number: 8,
        question: "How far?".into(),
        answer: "One move.".into(),
        status: Status::Optimal,
        figures: vec![Figure { name: "value", value: 1u8.into() }],
        witnesses: [moves, Exhibit::Loop(vec![0])]
            .map(|exhibit| Witness { caption: "c".into(), exhibit })
            .into(),
        method: String::new(),
        seconds: 1.0,
        earlier_seconds: 2.0,
        table: Some(Table { caption: "c".into(), rows: vec![(3, 12)] }),
    };
    let mut out = Vec::new();
    write_question(&mut out, &board, &question).unwrap();
    let wanted = json!({
        "number": 8, "question": "How far?", "answer": "One move.", "status": "optimal", "figures": {"value": "1"},
        "table": [{"dependents": 3, "layouts": "12"}],
        "witnesses": [
            {"caption": "c", "start": ["  0"], "moves": [{"row": 1, "col": 1, "to": 120}], "layout": ["120"]},
            {"caption": "c", "loop": [[1, 1]]},
        ],
        "method": null, "seconds": 1.0, "earlier_seconds": 2.0,
    });
    assert_eq!(String::from_utf8(out).unwrap(), format!("{wanted}\n"));
}
