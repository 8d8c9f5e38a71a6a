//! What is written reads back equal, and is TOML by the `toml` crate too.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil::internal::{Shared, erase, read};
use trefoil_chain::rules::{Chain, Rule, Task as ChainTask};
use trefoil_flips::rules::{Flip, Neighbours, Shape, Task as FlipTask};
use trefoil_formats::ReadOptions;
use trefoil_graph_io::{Graph, Names};
use trefoil_lotus::rules::{Board, Dir, Goal, Layout, Lotus, PegKind, Require, Task as LotusTask, Turn};

use crate::{examples, instance, instances, schema};

fn assert_round_trip(original: &Shared) {
    let mut text = Vec::new();
    original.write_toml(&mut text, "made by\n\na test\x1b\r = [").unwrap();
    let text = String::from_utf8(text).unwrap();
    assert_eq!(&instance(&text), original, "{text}");
    schema::assert_instance(&text);
}

fn flip(rng: &mut ChaCha8Rng) -> Shared {
    let (a, b) = (rng.random_range(1..5), rng.random_range(1..5));
    let some_cells = |rng: &mut ChaCha8Rng| (0..a as u32).filter(|_| rng.random()).collect();
    let shape = match rng.random_range(0..6) {
        3 | 4 => {
            let offsets = Neighbours::Offsets(vec![[-1, 2]; rng.random_range(0..3)]);
            let neighbours =
                Neighbours::NAMED.get(rng.random_range(0..6)).map_or(offsets, |named| named.1.clone());
            let places = Vec::from_iter((0..(a * b) as u32).filter(|_| rng.random_bool(0.7)));
            let places = Some(places).filter(|places| !places.is_empty());
            trefoil_flips::rules::Board { rows: a, cols: b, wrap: rng.random(), neighbours, places }.into()
        }
        5 => {
            let build = if rng.random() { Graph::directed } else { Graph::new };
            Shape::Graph(
                build(["a b", "\"", "3"].into_iter().collect(), &[[0, 1], [2, 1]][..a.min(2)])
                    .unwrap()
                    .0
                    .into(),
            )
        }
        0 => Shape::Wheel { slices: a + b - 1, span: a },
        1 => Shape::Grid { rows: a, cols: b, wrap: rng.random() },
        _ => Shape::General { cells: a, moves: (0..4 * (b - 1)).map(|_| some_cells(rng)).collect() },
    };
    let [start, goal] = [(); 2].map(|()| Some((0..shape.cells()).map(|_| rng.random()).collect()));
    erase(Flip::new(shape, start, goal, *FlipTask::ALL.choose(rng).unwrap()).unwrap())
}

fn layout(board: &Board, rng: &mut ChaCha8Rng) -> Layout {
    let mut layout = board.diagonal();
    for _ in 0..rng.random_range(0..3) * 50 {
        let turn = Turn { peg: rng.random_range(0..board.len()), to: *Dir::ALL.choose(rng).unwrap() };
        // A blocked flower stays as it is.
        board.turn(&mut layout, turn).ok();
    }
    layout
}

fn lotus(rng: &mut ChaCha8Rng) -> Shared {
    let (rows, cols) = (rng.random_range(1..5), rng.random_range(1..7));
    let mut peg = |parity: usize| rng.random_bool(0.7).then_some([PegKind::A, PegKind::B][parity % 2]);
    let grid: Vec<Vec<_>> = (0..rows).map(|row| (0..cols).map(|col| peg(row + col)).collect()).collect();
    let drawn = Board::from_grid(&grid).ok().filter(|_| rng.random());
    let board = drawn.unwrap_or_else(|| Board::disc(rng.random_range(0..9)).unwrap());
    let goals = [
        Goal::Layout(layout(&board, rng)),
        Goal::Mirror,
        Goal::Reverse,
        Goal::Horizontal,
        Goal::Extremal(LotusTask::MinDependents),
    ];
    let task = *LotusTask::ALL.choose(rng).unwrap();
    let goal = goals.choose(rng).cloned().filter(|_| task == LotusTask::Transform || rng.random());
    let mut require = Require::default();
    if LotusTask::EXTREMAL.contains(&task) && rng.random() {
        require.dependents = Some(1..=rng.random_range(1..3));
        require.pinned = vec![(board.len() - 1, Dir::LEFT)];
    }
    let start = layout(&board, rng);
    erase(Lotus::new(board, Some(start), goal, require, task).unwrap())
}

fn chain(rng: &mut ChaCha8Rng) -> Shared {
    let pool = ["2", "1", "3", "a \"b\" \\", "\x1b\n\u{7f}\u{202e}", "#4", "é", "07", "x]"];
    let count = rng.random_range(1..=pool.len());
    let names = if rng.random() {
        pool[..count].iter().collect()
    } else {
        Names::numbered(rng.random_range(0..3), count)
    };
    let edges: Vec<_> =
        (0..rng.random_range(0..20)).map(|_| [(); 2].map(|()| rng.random_range(0..count as u32))).collect();
    let graph = Graph::new(names, &edges).unwrap().0;
    erase(Chain::new(graph, *Rule::ALL.choose(rng).unwrap(), ChainTask::Cover).unwrap())
}

#[test]
fn random_instances_read_back_equal() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for make in [flip, lotus, chain] {
        (0..300).for_each(|_| assert_round_trip(&make(rng)));
    }
}

#[test]
fn a_dot_vertex_with_no_name_reads_back() {
    assert_round_trip(&instance("digraph { \"\" -> start }"));
}

#[test]
fn examples_read_back_equal() {
    for (name, text) in examples() {
        instances(read(text.as_bytes(), &name, &ReadOptions::default()))
            .unwrap()
            .iter()
            .for_each(assert_round_trip);
        if name.ends_with(".toml") {
            schema::assert_instance(&text);
        }
    }
}
