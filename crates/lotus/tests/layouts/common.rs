//! Random small instances, and their answers by brute force.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_engine::Portfolio;
use trefoil_lotus::rules::{
    Answer, Board, Dir, Layout, Lotus, Measures, PegKind, Require, Task, WantedSymmetry,
};

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn lotus(board: &Board, require: &Require, task: Task) -> Lotus {
    Lotus::new(board.clone(), None, None, require.clone(), task).unwrap()
}

pub fn solve(lotus: &Lotus, portfolio: &Portfolio) -> Answer {
    portfolio.solve(&*trefoil_lotus::problem(lotus)).unwrap()
}

/// A grid with up to `most` pegs at random places, so with holes and often in pieces. A third are symmetric.
pub fn random_board(rng: &mut ChaCha8Rng, most: usize) -> Board {
    loop {
        let (rows, cols, parity) =
            (rng.random_range(1..=most / 3), rng.random_range(3..=most * 2 / 3), rng.random_range(0..2));
        let mirrored = cols % 2 == 1 && rng.random_bool(0.6);
        let mut row = |row: usize| {
            let kind = |col: usize| [PegKind::A, PegKind::B][(row + col + parity) % 2];
            let mut pegs: Vec<_> = (0..cols).map(|col| rng.random_bool(0.88).then(|| kind(col))).collect();
            (0..cols / 2).filter(|_| mirrored).for_each(|col| pegs[col] = pegs[cols - 1 - col]);
            pegs
        };
        match Board::from_grid(&(0..rows).map(&mut row).collect::<Vec<_>>()) {
            Ok(board) if board.len() <= most => return board,
            _ => {}
        }
    }
}

/// Each kind of condition, a third of the time.
pub fn random_require(rng: &mut ChaCha8Rng, board: &Board) -> Require {
    let pegs = board.len() as u32;
    let mut range = |most: u32| {
        let low = rng.random_range(0..=most);
        rng.random_bool(0.35).then_some(low..=low + rng.random_range(0..=pegs / 2))
    };
    let (independent, dependents) = (range(pegs * 2 / 3), range(pegs));
    let pins = if rng.random_bool(0.3) { rng.random_range(1..4) } else { 0 };
    let pinned =
        (0..pins).map(|_| (rng.random_range(0..board.len()), Dir::ALL[rng.random_range(0..3)])).collect();
    let wanted =
        WantedSymmetry::ALL.into_iter().find(|wanted| wanted.on(board).is_some() && rng.random_bool(0.35));
    Require { independent, dependents, pinned, symmetry: wanted }
}

/// Every valid layout that meets the conditions, in order, by trying all ways to point.
pub fn brute_force(board: &Board, require: &Require) -> Vec<(Layout, Measures)> {
    let mut partial: Vec<Layout> = vec![Vec::new()];
    for peg in 0..board.len() {
        let overlaps = |layout: &Layout, dir: Dir| {
            board.neighbour(peg, dir).is_some_and(|other| layout.get(other) == Some(&dir.back()))
        };
        let ways = partial.iter().flat_map(|layout| Dir::ALL.map(|dir| (layout, dir)));
        partial = ways
            .filter(|&(layout, dir)| !overlaps(layout, dir))
            .map(|(layout, dir)| [&layout[..], &[dir]].concat())
            .collect();
    }
    let measured =
        partial.into_iter().filter_map(|layout| Some((layout.clone(), board.measure(&layout).ok()?)));
    measured.filter(|(layout, measures)| require.check(board, layout, measures).is_ok()).collect()
}
