//! Solutions up to the symmetry of their board.

use trefoil_engine::Classes;

use crate::methods::moves::packed::code;
use crate::rules::{Board, Dir, Solution, Symmetry, Turn};

/// Names each class by its least image.
pub(super) fn classes(board: &Board) -> Classes<'static, Solution> {
    let symmetries = board.symmetries();
    Classes::new(move |solution| {
        symmetries.iter().map(|symmetry| image(symmetry, solution)).min().unwrap_or_default()
    })
}

/// What tells a solution from the others of its task, after a symmetry.
fn image(symmetry: &Symmetry, solution: &Solution) -> Box<[u8]> {
    let packed = |layout: &[Dir]| {
        Vec::from_iter(
            symmetry.apply(layout).chunks(3).map(|three| code(Dir::MOST, three.iter().copied()) as u8),
        )
    };
    let turned = |&Turn { peg, to }: &Turn| {
        ((Dir::MOST * symmetry.peg(peg) + symmetry.dir(peg, to).index()) as u32).to_le_bytes()
    };
    match solution {
        Solution::Layout(layout) | Solution::Farthest { layout, .. } => packed(layout).into(),
        Solution::Plan { moves, layout } => {
            packed(layout).into_iter().chain(moves.iter().flat_map(turned)).collect()
        }
        Solution::Pair { start, layout, .. } => [packed(start), packed(layout)].concat().into(),
        Solution::Measures(_) | Solution::Count(_) => Box::default(),
    }
}
