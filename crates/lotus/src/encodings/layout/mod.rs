//! Layouts as constraints: each piece has one position, and blocking has no cycle.

mod flowers;
mod pieces;
mod points;

use trefoil_control::{Control, TooLarge, ensure_memory};
use trefoil_engine::{Budget, Encoding, SolveError};
use trefoil_model::{Lit, Model};

use crate::methods::layouts::space::Space;
use crate::rules::{Board, Dir, Require, Solution};
use flowers::Auxiliaries;
pub(crate) use points::{Objective, Points, position};

/// A generous figure for one peg's variables and constraints, in the model and in a solver.
const BYTES_PER_PEG: u128 = 6_000;
/// A larger model raises no bound in any useful time.
const MAX_USEFUL_BYTES: u128 = 1 << 30;
const BUILDING_A_BYTE: Budget = Budget::nanos(32);

/// States on a caller's model that some literals form a valid layout that meets `require`.
///
/// `points[peg][dir.index()]` says that the piece on `peg` is in the position `dir`. Exactly one of each piece's
/// is made true. Every such layout remains a solution: no symmetry is broken.
pub fn state_layout(
    model: &mut Model,
    board: &Board,
    points: &[Vec<Lit>],
    require: &Require,
    control: &Control,
) -> Result<(), SolveError> {
    require.validate(board)?;
    if points.len() != board.len() || points.iter().any(|lits| lits.len() != board.design().positions()) {
        return Err(SolveError::Refused("a layout needs a literal for each position on each peg".into()));
    }
    state(model, &Space::new(board, require), points, Objective::None, control).map(drop)
}

/// The model in which some layout meets `require`.
pub(crate) fn any_layout(
    board: &Board,
    require: &Require,
    control: &Control,
) -> Result<Encoding<'static, Solution>, SolveError> {
    let mut model = Model::new();
    let points: Vec<_> = (0..board.len()).map(|_| board.positions().map(|_| model.var()).collect()).collect();
    state_layout(&mut model, board, &points, require, control)?;
    Ok(Stated { model, points, auxiliaries: Auxiliaries::default() }.into_encoding())
}

/// The work of building the model of a space, unless it is too large to be of use beside other methods.
pub(crate) fn building_work(space: &Space<'_>) -> Option<Budget> {
    let (board, limit) = (space.board, space.limits.dependents.high);
    let counters = match limit < board.len() as i64 - 1 {
        true if board.is_lotus() => flowers::bytes(&board.depths(), limit),
        true => pieces::bytes(board, limit),
        false => 0,
    };
    let bytes = BYTES_PER_PEG * board.len() as u128 + counters;
    (bytes <= MAX_USEFUL_BYTES).then(|| BUILDING_A_BYTE.times(bytes as u64))
}

/// Refuses a board for which even the smallest model would not fit.
fn ensure_fits(board: &Board) -> Result<(), TooLarge> {
    ensure_memory(format!("the model of {} pegs", board.len()), BYTES_PER_PEG * board.len() as u128)
}

/// A model of a space, with named positions.
pub(crate) struct Stated {
    pub model: Model,
    points: Vec<Vec<Lit>>,
    auxiliaries: Auxiliaries,
}

impl Stated {
    pub fn new(space: &Space<'_>, objective: Objective, control: &Control) -> Result<Self, SolveError> {
        let board = space.board;
        ensure_fits(board)?;
        let mut model = Model::new();
        let mut points = Vec::with_capacity(board.len());
        for peg in 0..board.len() {
            control.check_every(peg)?;
            let piece = board.describe_piece(peg);
            let stands = |dir| model.named_var(format_args!("{piece} stands at {}", board.degrees(peg, dir)));
            points.push(board.positions().map(stands).collect());
        }
        let auxiliaries = state(&mut model, space, &points, objective, control)?;
        Ok(Self { model, points, auxiliaries })
    }

    /// Gives the solver a layout of the space as its warm start.
    pub fn hint(&mut self, board: &Board, layout: &[Dir]) {
        for (lits, &stands) in self.points.iter().zip(layout) {
            self.model.hint(board.positions().zip(lits).map(|(dir, lit)| lit.is(dir == stands)));
        }
        self.model.hint(self.auxiliaries.values(board, layout));
    }

    pub fn into_encoding(self) -> Encoding<'static, Solution> {
        let Self { model, points, .. } = self;
        Encoding::new(model, points.concat(), move |assignment| {
            Solution::Layout(
                points.iter().map(|lits| position(lits, assignment).unwrap_or(Dir::new(0))).collect(),
            )
        })
    }
}

fn state(
    model: &mut Model,
    space: &Space<'_>,
    points: &Points,
    objective: Objective,
    control: &Control,
) -> Result<Auxiliaries, SolveError> {
    if space.board.is_lotus() {
        flowers::state(model, space, points, objective, control)
    } else {
        pieces::state(model, space, points, objective, control).map(|()| Auxiliaries::default())
    }
}
