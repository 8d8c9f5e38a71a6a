//! Short proofs that a person can read, and their verification by the rules.

use trefoil_answer::{Argument, ArgumentKind, Conclusion, Violation, require};

use super::lotus::{Goal, Lotus};
use super::task::Task;

/// `min-dependents`: one peg far from the rim.
pub const DEPTH: ArgumentKind = ArgumentKind("depth");
/// `max-dependents`: no witness; a flower's dependents are among the other flowers.
pub const ALL_FLOWERS: ArgumentKind = ArgumentKind("all-flowers");
/// `transform` to the mirror: no witness; the board is not its own mirror image.
pub const LOPSIDED_BOARD: ArgumentKind = ArgumentKind("lopsided");
/// Every kind of argument.
pub const ARGUMENTS: &[ArgumentKind] = &[DEPTH, ALL_FLOWERS, LOPSIDED_BOARD];

impl Lotus {
    /// Verifies an argument, without any search.
    pub fn verify(&self, argument: &Argument) -> Result<Conclusion, Violation> {
        match (argument.kind, self.task()) {
            (DEPTH, Task::MinDependents) => Ok(depth(self, &argument.members(self.board().len())?)),
            (ALL_FLOWERS, Task::MaxDependents) => {
                let others = self.board().len() as i64 - 1;
                let noun = self.board().noun();
                let text =
                    format!("A {noun}'s dependents are among the {others} other {noun}s of the board.");
                Ok(Conclusion { bound: Some(others), text })
            }
            (LOPSIDED_BOARD, Task::Transform) if self.goal() == Some(&Goal::Mirror) => {
                require!(self.board().mirror().is_none(), "the board is its own mirror image");
                let text = if self.board().is_lotus() {
                    "The board's left-right image has pegs where the board has none, so no layout is the mirror image of the start."
                } else {
                    "The board's left-right image has other pegs or other pieces, so no layout is the mirror image of the start."
                };
                Ok(Conclusion { bound: None, text: text.into() })
            }
            (_, task) => Err(argument.inapplicable(task)),
        }
    }
}

fn depth(lotus: &Lotus, listed: &[bool]) -> Conclusion {
    let depths = lotus.board().depths();
    let depth =
        depths.iter().zip(listed).filter(|&(_, &listed)| listed).map(|(&depth, _)| depth).max().unwrap_or(0);
    let text = format!(
        "The listed peg is {depth} steps from the nearest peg that can point off the board. Its pointers must lead off the board, \
         so the last {} on that way has at least {depth} dependents.",
        lotus.board().noun()
    );
    Conclusion { bound: Some(depth.into()), text }
}
