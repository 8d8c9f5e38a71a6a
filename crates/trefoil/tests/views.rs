//! Every view of small answers, read back as a user or a browser would.

use num_bigint::BigUint;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;
use trefoil_answer::{AllSolutions, Answer, Status};
use trefoil_chain::rules::{Chain, Rule, Solution as ChainSolution, Step, Task as ChainTask};
use trefoil_draw::svg::Sheet;
use trefoil_draw::svg::runs::cactus;
use trefoil_draw::text::Style;
use trefoil_draw::{DrawError, png};
use trefoil_flips::rules::{Flip, Shape, Solution as FlipSolution, Task as FlipTask};
use trefoil_graph_io::{Graph, Names};
use trefoil_lotus::files::Drawing;
use trefoil_lotus::rules::question::{Exhibit, Question, Witness};
use trefoil_lotus::rules::{
    Board, Dir, Goal, Lotus, Require, Solution as LotusSolution, Task as LotusTask, Turn,
};
use trefoil_lotus::views;
use trefoil_puzzle::svg::{self, View};
use trefoil_puzzle::{Puzzle, Sketch, game, text};

use cases::{assert_well_formed_or_refused, flips, lotus, solved, star, texts, wheel, written};

const HOSTILE: [&str; 5] = ["</script>", "a&b\"'", "\x1b[2Jx\u{9b}", "<!--\u{202e}\n\u{ffff}", "]]><svg/>"];
const TERMINAL: Style = Style::terminal(80, false);

#[cfg(test)]
mod cases {
    use super::*;

    pub fn solved<P: Puzzle>(instance: P, solution: P::Solution) -> (P, Answer<P::Solution>) {
        let value = instance.replay(&solution).unwrap();
        let answer = Answer {
            status: Status::Optimal,
            value,
            bound: value,
            solution: Some(solution),
            ..Answer::default()
        };
        (instance, answer)
    }

    /// The start that these moves solve.
    pub fn flips(shape: Shape, moves: Vec<u32>) -> (Flip, Answer<FlipSolution>) {
        let mut start = vec![false; shape.cells()];
        shape.play(&mut start, &moves).unwrap();
        solved(Flip::new(shape, Some(start), None, FlipTask::Solve).unwrap(), FlipSolution::Presses(moves))
    }

    pub fn wheel(slices: usize) -> (Flip, Answer<FlipSolution>) {
        flips(Shape::Wheel { slices, span: 3.min(slices) }, (0..slices as u32).step_by(2).collect())
    }

    pub fn lotus(radius: u32) -> (Lotus, Answer<LotusSolution>) {
        let board = Board::disc(radius).unwrap();
        let mut layout = board.diagonal();
        let peg = (0..board.len()).find(|&peg| board.blockers(&layout, peg).count() == 0).unwrap();
        layout[peg] = Dir::LEFT;
        let goal = Some(Goal::Layout(layout.clone()));
        let lotus = Lotus::new(board, None, goal, Require::default(), LotusTask::Transform).unwrap();
        solved(lotus, LotusSolution::Plan { moves: vec![Turn { peg, to: Dir::LEFT }], layout })
    }

    /// A star round vertex 0, straightened or covered.
    pub fn star(names: Names, task: ChainTask) -> (Chain, Answer<ChainSolution>) {
        let count = names.count() as u32;
        let mut edges = Vec::from_iter((1..count).map(|leaf| [0, leaf]));
        if task.sense().is_none() {
            // With a rim, and with directions.
            edges.extend((1..count).map(|leaf| [leaf, (leaf + 1) % count]));
            let (graph, all) = (Graph::directed(names, &edges).unwrap().0, Vec::from_iter(0..count));
            return match task {
                ChainTask::Cycle if count > 1 => {
                    solved(Chain::new(graph, Rule::KeepEnd, task).unwrap(), ChainSolution::Cycle(all))
                }
                _ => solved(
                    Chain::new(graph, Rule::KeepEnd, ChainTask::Path).unwrap(),
                    ChainSolution::Paths(vec![all]),
                ),
            };
        }
        let (graph, _) = Graph::new(names, &edges).unwrap();
        let solution = if task == ChainTask::Cover {
            ChainSolution::Paths(std::iter::once(vec![0]).chain((1..count).map(|leaf| vec![leaf])).collect())
        } else {
            ChainSolution::Steps(
                (3..count).map(|leaf| Step { cut: [leaf, 0], join: [leaf, leaf - 1] }).collect(),
            )
        };
        solved(Chain::new(graph, Rule::KeepEnd, task).unwrap(), solution)
    }

    pub fn written<P: Puzzle>((instance, answer): &(P, Answer<P::Solution>), style: &Style) -> String {
        let mut out = Vec::new();
        text::write_answer(&mut out, instance, answer, style).unwrap();
        String::from_utf8(out).unwrap()
    }

    pub fn assert_well_formed_or_refused<P: Puzzle>(
        (instance, answer): (P, Answer<P::Solution>),
        sheet: &mut Sheet,
    ) {
        assert!(
            !texts(&svg::answer(&instance, &answer, View::Solution, Some(HOSTILE[1])).unwrap()).is_empty()
        );
        svg::add_to_sheet(sheet, "name", &instance, Some(&answer)).unwrap();
        let others = [View::Strip, View::Animation, View::Histogram]
            .map(|view| svg::answer(&instance, &answer, view, Some(HOSTILE[1])));
        for picture in others.into_iter().chain([svg::puzzle(&instance, None)]) {
            match picture {
                Ok(picture) => assert!(!texts(&picture).is_empty() && picture.len() < 8_000_000),
                Err(error) => {
                    assert!(matches!(error, DrawError::TooLarge { .. } | DrawError::NothingToDraw(_)))
                }
            }
        }
    }

    /// The text of a picture, which must be well-formed and have finite coordinates.
    pub fn texts(svg: &str) -> Vec<String> {
        assert!(!svg.contains("NaN") && !svg.contains("\"inf"), "{svg}");
        let document = Document::parse(svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
    }
}

#[test]
fn the_wheel_is_shown_after_each_move() {
    let text = written(&flips(Shape::Wheel { slices: 7, span: 3 }, vec![0, 2, 3, 5, 6]), &Style::default());
    assert!(
        text.starts_with("The wheel of 7 slices with span 3 is solved in 5 moves, the fewest possible.\n")
    );
    let states: Vec<_> =
        text.split_whitespace().filter(|word| word.len() == 7 && word.parse::<u32>().is_ok()).collect();
    assert_eq!(states, ["1000000", "0110000", "0101100", "0100010", "1100001", "0000000"]);
}

#[test]
fn only_a_terminal_is_abridged_and_a_pipe_stays_linear() {
    let (wheel, star, styles) = (
        wheel(100_000),
        star(Names::numbered(1, 20_000), ChainTask::Straighten),
        [Style::default(), TERMINAL],
    );
    for [piped, shown] in
        [styles.map(|style| written(&wheel, &style)), styles.map(|style| written(&star, &style))]
    {
        assert!(!piped.contains("left out") && piped.contains("19999") && piped.len() < 2_000_000);
        assert!(shown.contains("left out") && shown.lines().count() < 100, "{shown}");
        assert!(shown.lines().all(|line| line.chars().count() <= TERMINAL.width), "{shown}");
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let (plain, coloured) =
        (written(&lotus(3), &TERMINAL), written(&lotus(3), &Style::terminal(TERMINAL.width, true)));
    assert!(!plain.contains('\x1b') && coloured.contains('\x1b'));
    let stripped: String =
        format!("m{coloured}").split('\x1b').map(|part| part.split_once('m').unwrap().1).collect();
    assert_eq!(stripped, plain);
}

#[test]
fn names_stay_text() {
    for task in [ChainTask::Straighten, ChainTask::Cover] {
        let case @ (instance, answer) = &star(HOSTILE.into_iter().collect(), task);
        let acts = |letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}';
        assert!(!written(case, &TERMINAL).contains(acts));
        let names = texts(&svg::answer(instance, answer, View::Solution, Some(HOSTILE[1])).unwrap());
        assert!(
            [HOSTILE[0], HOSTILE[1], HOSTILE[4]].iter().all(|&name| names.iter().any(|text| text == name))
        );
        let prepared = game::prepare(instance, |_| Ok::<_, DrawError>(answer.clone())).unwrap();
        let page = game::page(&prepared, HOSTILE[0], Some(HOSTILE[1])).unwrap();
        assert_eq!((page.matches("</script").count(), page.matches("<!--").count()), (2, 0));
    }
    let series: Vec<_> = HOSTILE.iter().map(|&name| (name.to_owned(), vec![0.5])).collect();
    assert!(texts(&cactus(&series, 1.0)).contains(&"</script> (1)".to_owned()));
}

#[test]
fn every_view_of_every_size_is_well_formed_or_refused() {
    let grid = |rows, cols| flips(Shape::Grid { rows, cols, wrap: false }, vec![0]);
    let general = flips(Shape::General { cells: 30, moves: vec![vec![0, 29], vec![]] }, vec![0]);
    let stars = [1, 2, 7, 250, 1_300]
        .into_iter()
        .flat_map(|links| ChainTask::ALL.iter().map(move |&task| star(Names::numbered(1, links), task)));
    let flips = [1, 2, 7, 60, 500, 5_000].map(wheel).into_iter().chain([
        grid(1, 1),
        grid(5, 5),
        grid(1, 2_000),
        general,
    ]);
    let mut sheet = Sheet::default();
    flips.for_each(|case| assert_well_formed_or_refused(case, &mut sheet));
    [0, 3, 40].map(lotus).into_iter().for_each(|case| assert_well_formed_or_refused(case, &mut sheet));
    stars.for_each(|case| assert_well_formed_or_refused(case, &mut sheet));
    assert_eq!(texts(&sheet.finish("All")).iter().filter(|&text| text == "name").count(), 33);
}

#[test]
fn what_is_too_large_or_wrong_is_refused() {
    let (huge, _) = flips(Shape::Wheel { slices: 1_000_001, span: 1 }, Vec::new());
    let message = svg::require_drawable(&huge).unwrap_err().to_string();
    assert!(message.contains("at most 1,000,000 cells, and this has 1,000,001"), "{message}");
    let unsolved = game::prepare(&huge, |_| Err(DrawError::Png("it was solved".into())));
    assert!(matches!(unsolved, Err(DrawError::TooLarge { .. })));
    assert!(matches!(
        svg::answer(&lotus(2).0, &lotus(3).1, View::Strip, Some(HOSTILE[1])),
        Err(DrawError::Wrong(_))
    ));
}

#[test]
fn an_overlap_is_highlighted() {
    let board = Board::disc(3).unwrap();
    let mut layout = board.diagonal();
    let drawn = |layout: &[Dir]| Drawing { board: board.clone(), layout: layout.to_vec() };
    assert!(!drawn(&layout).svg().unwrap().contains("looped"));
    layout[1] = Dir::LEFT;
    let picture = drawn(&layout).svg().unwrap();
    let document = Document::parse(&picture).unwrap();
    let heads = document.descendants().find(|node| node.attribute("class") == Some("looped")).unwrap();
    assert_eq!(heads.children().count(), 2);
    assert!(texts(&picture).contains(&"The layout is not valid: it has 1 overlap.".to_owned()));
    let mut out = Vec::new();
    drawn(&layout).write_text(&mut out, &TERMINAL).unwrap();
    assert!(String::from_utf8(out).unwrap().contains("row 1, column 3 and row 1, column 4 overlap"));
}

#[test]
fn a_sheet_says_how_many_it_left_out() {
    let switches = Shape::General { cells: 1, moves: vec![vec![0]; 1_000] };
    let instance = Flip::new(switches, Some(vec![true]), None, FlipTask::Solve).unwrap();
    let solutions: Vec<_> = (0..1_000).map(|switch| FlipSolution::Presses(vec![switch])).collect();
    let answer = Answer {
        status: Status::Optimal,
        value: Some(1),
        solution: solutions.first().cloned(),
        all: Some(AllSolutions { solutions, complete: true, ..AllSolutions::default() }),
        ..Answer::default()
    };
    let texts = texts(&svg::answer(&instance, &answer, View::Solution, Some(HOSTILE[1])).unwrap());
    assert_eq!(texts.last().unwrap(), "The first 600 of 1,000 are shown.");
}

#[test]
fn charts_take_extreme_figures() {
    let counts = [0u32, 3_000, 0].map(|bits| BigUint::from(1u8) << bits);
    let histogram = Some(vec![counts[0].clone(), &counts[1] - 2u8, counts[2].clone()]);
    let flip = Flip::new(Shape::Wheel { slices: 3_000, span: 1 }, None, None, FlipTask::Census).unwrap();
    let (instance, answer) = solved(flip, FlipSolution::Census { count: counts[1].clone(), histogram });
    let labels = texts(&svg::answer(&instance, &answer, View::Histogram, Some(HOSTILE[1])).unwrap());
    assert!(labels.contains(&"Solvable starts, in units of 10^900".to_owned()), "{labels:?}");
    for (seconds, limit) in [(vec![], 0.0), (vec![0.0, f64::NAN, 1e12], f64::INFINITY), (vec![1.0], 1.0)] {
        assert!(
            texts(&cactus(&[("cadical".into(), seconds)], limit))
                .iter()
                .any(|text| text.starts_with("cadical"))
        );
    }
}

#[test]
fn a_png_has_its_text_without_system_fonts() {
    let (instance, answer) = wheel(7);
    let pixels = Pixmap::decode_png(
        &png::render(&svg::answer(&instance, &answer, View::Solution, None).unwrap()).unwrap(),
    )
    .unwrap();
    // Only the title is dark in the top rows.
    let top = &pixels.pixels()[..80 * pixels.width() as usize];
    assert!(top.iter().filter(|pixel| pixel.alpha() == 255 && pixel.red() < 80).count() > 2_000);
}

#[test]
fn questions_show_their_witnesses() {
    let board = Board::disc(3).unwrap();
    let witness = |exhibit| Witness { caption: "a <witness>".into(), exhibit };
    let mut question = Question {
        number: 3,
        question: "How many?".into(),
        answer: "At least one.".into(),
        status: Status::Feasible,
        figures: Vec::new(),
        table: None,
        witnesses: vec![
            witness(Exhibit::Loop(vec![0, 1, 2, 7, 6, 5])),
            witness(Exhibit::Layout(board.diagonal())),
        ],
        method: "a search".into(),
        seconds: 0.5,
        earlier_seconds: 0.0,
    };
    let mut out = Vec::new();
    views::write_question(&mut out, &board, &question, &Style::default()).unwrap();
    let text = String::from_utf8(out).unwrap();
    assert!(text.contains("A → B → C → H") && text.contains("Not settled"), "{text}");
    let page = views::report(&board, std::slice::from_ref(&question)).unwrap();
    assert_eq!(page.matches("<figcaption>A &lt;witness&gt;").count(), 2);
    assert!(page.contains("reconstructed") && page.contains("bounds only"));
    question.witnesses.push(witness(Exhibit::Loop(vec![99])));
    assert!(matches!(views::report(&board, &[question]), Err(DrawError::Wrong(_))));
}
