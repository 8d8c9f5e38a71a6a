//! What a picture of a Lotus layout points out, and whether it can be drawn on a board at all.

use trefoil_answer::{Violation, require};

use crate::rules::question::Exhibit;
use crate::rules::{Board, Dir, Measures};

/// What is pointed out about each flower of a layout, valid or not.
pub(crate) struct Marks {
    /// The measures, if the layout is valid.
    pub measures: Option<Measures>,
    /// By peg: whether no flower points at it.
    pub independent: Vec<bool>,
    /// By peg: whether it is the flower with most dependents, or one of them. Ties go to the first.
    pub in_largest_tree: Vec<bool>,
    /// By peg: whether it is part of an overlap or a loop.
    pub looped: Vec<bool>,
}

impl Marks {
    /// Marks a layout that has one flower for each peg.
    pub fn new(board: &Board, layout: &[Dir]) -> Self {
        let measures = board.measure(layout).ok();
        let independent = (0..board.len()).map(|peg| board.blockers(layout, peg).next().is_none()).collect();
        let mut looped = vec![false; board.len()];
        board.loops(layout).into_iter().flatten().for_each(|peg| looped[peg] = true);
        let mut in_largest_tree = vec![false; board.len()];
        let root = measures.as_ref().and_then(|measures| {
            measures.each.iter().position(|&dependents| dependents > 0 && dependents == measures.dependents)
        });
        board.with_dependents(layout, root).into_iter().for_each(|peg| in_largest_tree[peg] = true);
        Self { measures, independent, in_largest_tree, looped }
    }
}

/// Refuses a layout of another board.
pub(crate) fn require_layout(board: &Board, layout: &[Dir]) -> Result<(), Violation> {
    require!(layout.len() == board.len(), "the layout does not have one piece for each peg");
    Ok(())
}

/// Refuses a witness on another board.
pub(crate) fn require_exhibit(board: &Board, exhibit: &Exhibit) -> Result<(), Violation> {
    let pegs = match exhibit {
        Exhibit::Layout(layout) => return require_layout(board, layout),
        Exhibit::Loop(pegs) => pegs.clone(),
        Exhibit::Moves { start, moves, layout } => {
            require_layout(board, start).and(require_layout(board, layout))?;
            moves.iter().map(|turn| turn.peg).collect()
        }
    };
    require!(pegs.iter().all(|&peg| peg < board.len()), "the witness names a peg that the board lacks");
    Ok(())
}
