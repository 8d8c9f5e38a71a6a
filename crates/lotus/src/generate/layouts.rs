//! Boards and layouts to order. Extremal layouts come from [`optima`](crate::optima).

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use crate::methods::moves::most_work::climb::nudge;
use crate::rules::{Board, Design, Dir, Lattice, Layout, MAX_BOARD_CELLS, PegKind};

/// How often each piece is tried in another position, on average, by a random walk among the valid layouts.
const TRIES_PER_PEG: usize = 200;

/// A random valid layout. Where a piece blocks one place, each has the same probability. For any other that holds only
/// in the limit of a long walk, and among those that the walk can reach.
pub fn random_layout(board: &Board, rng: &mut ChaCha8Rng, control: &Control) -> Result<Layout, SolveError> {
    let mut layout = board.usual_start()?;
    if board.design().blocks_one() {
        return by_loop_erased_walks(board, layout, rng, control);
    }
    for _ in 0..TRIES_PER_PEG * board.len() {
        control.check()?;
        nudge(board, &mut layout, rng);
    }
    Ok(layout)
}

/// Wilson's algorithm, which keeps the held pieces of a layout.
fn by_loop_erased_walks(
    board: &Board,
    mut layout: Layout,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Layout, SolveError> {
    let mut rooted = Vec::from_iter((0..board.len()).map(|peg| board.held(peg).is_some()));
    let mut steps = 0u64;
    for first in 0..board.len() {
        // A later visit overwrites a flower's direction, which erases the loop between the two visits.
        let mut next = Some(first);
        while let Some(peg) = next.filter(|&peg| !rooted[peg]) {
            layout[peg] = Dir::new(rng.random_range(0..board.design().positions() as u32) as usize);
            next = board.targets(peg, layout[peg]).next();
            steps += 1;
            if steps.is_multiple_of(1 << 20) {
                control.check()?;
                control.report_stage("placing flowers", first as u64, board.len() as u64);
            }
        }
        let mut next = Some(first);
        while let Some(peg) = next.filter(|&peg| !rooted[peg]) {
            rooted[peg] = true;
            next = board.targets(peg, layout[peg]).next();
        }
    }
    Ok(layout)
}

/// The board with a peg in every place of a grid that can have one. On a honeycomb the first is of type B, so that it has
/// a neighbour below.
pub fn rectangle(design: Design, rows: usize, cols: usize) -> Result<Board, SolveError> {
    if !(1..=MAX_BOARD_CELLS).contains(&rows.saturating_mul(cols)) {
        return Err(SolveError::Refused(format!(
            "a board has 1 to {MAX_BOARD_CELLS} places, so it cannot be {rows} by {cols}"
        )));
    }
    let kinds = match design.lattice() {
        Lattice::Honeycomb => [Some(PegKind::B), Some(PegKind::A)],
        Lattice::Square => [Some(PegKind::A); 2],
        Lattice::Diamond | Lattice::Triangular => [Some(PegKind::A), None],
    };
    let row = |row| (0..cols).map(|col| kinds[(row + col) % 2]).collect();
    Ok(Board::new(design, &(0..rows).map(row).collect::<Vec<_>>())?)
}
