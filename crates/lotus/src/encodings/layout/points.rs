//! What the models of layouts share: the literals of the positions, and the choice of objective.

use trefoil_model::{Assignment, Lit};

use crate::methods::layouts::space::Aim;
use crate::rules::Dir;

/// By peg and position: whether its piece stands so.
pub(crate) type Points = [Vec<Lit>];

/// The position of one piece in a solution.
pub(crate) fn position(lits: &[Lit], assignment: &Assignment) -> Option<Dir> {
    lits.iter().position(|&lit| assignment[lit]).map(Dir::new)
}

/// What a model optimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The objective is the aim's value.
    Optimise(Aim),
    /// The most independent flowers, as the greatest double of their number. Written so, the objective is a
    /// constant less a few faults, from which SAT solvers get small cores.
    DoubleIndependent,
    /// No objective.
    None,
    /// No objective, and no distances from the rim built in, so that a certificate need not trust them.
    Refutation,
}

impl Objective {
    pub(super) fn aim(self) -> Option<Aim> {
        match self {
            Self::Optimise(aim) => Some(aim),
            Self::DoubleIndependent => Some(Aim::MAX_INDEPENDENT),
            Self::None | Self::Refutation => None,
        }
    }
}
