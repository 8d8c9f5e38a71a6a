//! Boards and layouts to order. Extremal layouts come from [`optima`](crate::optima).

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_engine::SolveError;

use crate::rules::{Board, Dir, Layout, MAX_BOARD_CELLS, PegKind};

/// A valid layout, each with the same probability, by Wilson's loop-erased random walks.
pub fn random_layout(board: &Board, rng: &mut ChaCha8Rng, control: &Control) -> Result<Layout, SolveError> {
    let mut layout = board.diagonal();
    let mut rooted = vec![false; board.len()];
    let mut steps = 0u64;
    for first in 0..board.len() {
        // A later visit overwrites a flower's direction, which erases the loop between the two visits.
        let mut next = Some(first);
        while let Some(peg) = next.filter(|&peg| !rooted[peg]) {
            layout[peg] = Dir::ALL[rng.random_range(0..3u32) as usize];
            next = board.neighbour(peg, layout[peg]);
            steps += 1;
            if steps.is_multiple_of(1 << 20) {
                control.check()?;
                control.report_stage("placing flowers", first as u64, board.len() as u64);
            }
        }
        let mut next = Some(first);
        while let Some(peg) = next.filter(|&peg| !rooted[peg]) {
            rooted[peg] = true;
            next = board.neighbour(peg, layout[peg]);
        }
    }
    Ok(layout)
}

/// The board with a peg in every place of a grid. The first is of type B, so that it has a neighbour below.
pub fn rectangle(rows: usize, cols: usize) -> Result<Board, SolveError> {
    if !(1..=MAX_BOARD_CELLS).contains(&rows.saturating_mul(cols)) {
        return Err(SolveError::Refused(format!(
            "a board has 1 to {MAX_BOARD_CELLS} places, so it cannot be {rows} by {cols}"
        )));
    }
    let row = |row| (0..cols).map(|col| Some([PegKind::B, PegKind::A][(row + col) % 2])).collect();
    Ok(Board::from_grid(&(0..rows).map(row).collect::<Vec<_>>())?)
}
