//! Short proofs that a person can read, and their verification by the rules.

use trefoil_answer::{Argument, ArgumentKind, Conclusion, Violation, require};

use super::flip::Flip;
use super::shape::Shape;
use super::task::Task;

/// `solve`: cells that every move meets evenly, and the change from start to goal oddly.
pub const PARITY_SET: ArgumentKind = ArgumentKind("parity-set");
/// Every kind of argument.
pub const ARGUMENTS: &[ArgumentKind] = &[PARITY_SET];

impl Flip {
    /// Verifies an argument, without any search.
    pub fn verify(&self, argument: &Argument) -> Result<Conclusion, Violation> {
        match (argument.kind, self.task()) {
            (PARITY_SET, Task::Solve) => parity(self, &argument.members(self.shape().cells())?),
            (_, task) => Err(argument.inapplicable(task)),
        }
    }
}

fn parity(flip: &Flip, listed: &[bool]) -> Result<Conclusion, Violation> {
    let shape = flip.shape();
    let meets_oddly =
        |index: usize| shape.flipped_by(index).iter().filter(|&&cell| listed[cell as usize]).count() % 2 == 1;
    let odd_move = match *shape {
        // Each move of a wheel is the one before, less one slice and plus another.
        Shape::Wheel { slices, span } if !meets_oddly(0) => {
            (1..slices).find(|&index| listed[index - 1] != listed[(index - 1 + span) % slices])
        }
        _ => (0..shape.moves()).find(|&index| meets_oddly(index)),
    };
    if let Some(index) = odd_move {
        return Err(Violation::new(format!("move {} flips an odd number of the parity set", index + 1)));
    }
    let wrong =
        (0..listed.len()).filter(|&cell| listed[cell] && flip.start()[cell] != flip.goal()[cell]).count();
    require!(wrong % 2 == 1, "the start differs from the goal in an even number of the parity set");
    let things = if matches!(shape, Shape::Wheel { .. }) { "slices" } else { "cells" };
    let text = format!(
        "Every move flips an even number of the listed {things}. The start differs from the goal in {wrong} of them, \
         an odd number, so it always differs in at least one."
    );
    Ok(Conclusion { bound: None, text })
}
