//! Random instances that are too large for brute force.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use trefoil_chain::rules::{Chain, Rule, Task as ChainTask};
use trefoil_control::Control;
use trefoil_flips::rules::{Flip, Shape, Task as FlipTask};
use trefoil_graph_io::{Graph, Names};
use trefoil_lotus::generate::random_layout;
use trefoil_lotus::rules::{Board, Dir, Goal, Lotus, PegKind, Require, Task as LotusTask, WantedSymmetry};

/// Rows, columns and wrap of grids whose kernels have 24 to 40 dimensions.
const GRIDS: [(usize, usize, bool); 9] = [
    (27, 35, false),
    (31, 47, false),
    (39, 39, false),
    (12, 24, true),
    (14, 18, true),
    (16, 24, true),
    (20, 20, true),
    (20, 30, true),
    (31, 31, true),
];
const LEAST_DIMENSION: usize = 23;

/// A graph of 15 to 80 vertices to cover. Half have small pieces that hang from a core.
pub fn graph(rng: &mut ChaCha8Rng) -> Chain {
    let vertices = rng.random_range(15..=80);
    let mut placed = if rng.random() { vertices } else { rng.random_range(vertices / 2..vertices) };
    let mut edges = core(placed, rng);
    while placed < vertices {
        let piece = placed..vertices.min(placed + rng.random_range(1..=6));
        for vertex in piece.clone().skip(1) {
            edges.extend(
                (0..rng.random_range(1..=3)).map(|_| [vertex, rng.random_range(piece.start..vertex)]),
            );
        }
        for _ in 0..rng.random_range(1..=2) {
            edges.push([rng.random_range(piece.clone()), rng.random_range(0..placed)]);
        }
        placed = piece.end;
    }
    let graph = Graph::new(Names::numbered(1, vertices as usize), &edges).unwrap().0;
    Chain::new(graph, Rule::KeepEnd, ChainTask::Cover).unwrap()
}

/// The edges of a sparse graph, a cubic one, one with hubs, or a union of cliques.
fn core(vertices: u32, rng: &mut ChaCha8Rng) -> Vec<[u32; 2]> {
    let sparse = |count, rng: &mut ChaCha8Rng| {
        Vec::from_iter((0..count).map(|_| [(); 2].map(|()| rng.random_range(0..vertices))))
    };
    match rng.random_range(0..4) {
        0 => sparse(rng.random_range(vertices..=2 * vertices), rng),
        1 => {
            let mut ends = Vec::from_iter((0..3 * vertices).map(|end| end / 3));
            ends.shuffle(rng);
            ends.as_chunks().0.to_vec()
        }
        2 => {
            let (hubs, mut edges) = (rng.random_range(2..=vertices / 3), sparse(vertices * 2 / 3, rng));
            edges.extend((2 * hubs..2 * vertices).map(|end| [end / 2, rng.random_range(0..hubs)]));
            edges
        }
        _ => {
            let mut edges = Vec::new();
            for _ in 0..vertices / 2 {
                let clique =
                    Vec::from_iter((0..rng.random_range(2..=5)).map(|_| rng.random_range(0..vertices)));
                edges.extend(clique.iter().flat_map(|&a| clique.iter().map(move |&b| [a, b])));
            }
            edges
        }
    }
}

/// An extreme, with or without conditions, or a plan, on a board of 14 to 60 pegs.
pub fn board(rng: &mut ChaCha8Rng) -> Lotus {
    let board = std::iter::repeat_with(|| pegs(rng)).flatten().next().unwrap();
    let [start, goal] = [(); 2].map(|()| random_layout(&board, rng, &Control::new()).unwrap());
    let extremal = *LotusTask::EXTREMAL.choose(rng).unwrap();
    let (goal, require, task) = match rng.random_range(0..6) {
        0 | 1 => (None, Require::default(), extremal),
        2 | 3 => (None, conditions(&board, rng), extremal),
        4 => (Some(Goal::Layout(goal)), Require::default(), LotusTask::Transform),
        _ => (
            Some([Goal::Reverse, Goal::Horizontal].choose(rng).unwrap().clone()),
            Require::default(),
            LotusTask::Transform,
        ),
    };
    Lotus::new(board, Some(start), goal, require, task).unwrap()
}

/// A disc, or a rectangle that may have holes. `None` if it has too few pegs or too many.
fn pegs(rng: &mut ChaCha8Rng) -> Option<Board> {
    if rng.random_bool(0.1) {
        return Board::disc(rng.random_range(3..=4)).ok();
    }
    let (rows, cols, parity) = (rng.random_range(2..=7), rng.random_range(4..=12), rng.random_range(0..2));
    let share = *[0.8, 0.92, 1.0].choose(rng).unwrap();
    let mut peg = |sum: usize| rng.random_bool(share).then_some([PegKind::A, PegKind::B][(sum + parity) % 2]);
    let grid: Vec<Vec<_>> = (0..rows).map(|row| (0..cols).map(|col| peg(row + col)).collect()).collect();
    Board::from_grid(&grid).ok().filter(|board| (14..=60).contains(&board.len()))
}

fn conditions(board: &Board, rng: &mut ChaCha8Rng) -> Require {
    let pegs = board.len() as u32;
    let mut range = || {
        let low = rng.random_range(0..=pegs / 2);
        rng.random_bool(0.4).then_some(low..=low + rng.random_range(0..=pegs / 3))
    };
    let (independent, dependents) = (range(), range());
    let mut pinned = Vec::new();
    for peg in 0..board.len() {
        if rng.random_ratio(3, 2 * pegs) {
            pinned.push((peg, *Dir::ALL.choose(rng).unwrap()));
        }
    }
    let symmetry =
        WantedSymmetry::ALL.into_iter().find(|wanted| wanted.on(board).is_some() && rng.random_bool(0.3));
    Require { independent, dependents, pinned, symmetry }
}

/// A puzzle with a large kernel. Most starts are a few moves from the goal, which a backend can prove.
pub fn flip(rng: &mut ChaCha8Rng) -> Flip {
    let dimension = rng.random_range(LEAST_DIMENSION..=36);
    let shape = match rng.random_range(0..6) {
        0 => Shape::Wheel { slices: (dimension + 1) * rng.random_range(2..=3), span: dimension + 1 },
        1 | 2 => {
            let &(rows, cols, wrap) = GRIDS.choose(rng).unwrap();
            Shape::Grid { rows, cols, wrap }
        }
        _ => {
            let (cells, share) = (rng.random_range(10..=30), rng.random_range(0.1..0.4));
            let moves = (0..cells + dimension)
                .map(|_| (0..cells as u32).filter(|_| rng.random_bool(share)).collect());
            Shape::General { cells, moves: moves.collect() }
        }
    };
    let count = if rng.random_bool(0.8) { rng.random_range(2..=8) } else { shape.moves() };
    let moves = Vec::from_iter((0..count).map(|_| rng.random_range(0..shape.moves() as u32)));
    let mut start = vec![false; shape.cells()];
    shape.play(&mut start, &moves).unwrap();
    start[0] ^= rng.random_bool(0.05);
    Flip::new(shape, Some(start), None, FlipTask::Solve).unwrap()
}
