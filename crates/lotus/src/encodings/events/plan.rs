//! The models of one plan: complete, or relaxed under caps.

use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use trefoil_control::{Control, lock};
use trefoil_engine::{Encoding, SolveError, Strategy};
use trefoil_model::Model;

use super::model::{self, Cap, Events, LEAST_CAP, constant};
use crate::methods::moves::pair::{Pair, most_turns, plan_solution};
use crate::rules::{Board, Dir, Require, Solution, Turn, detours};

/// Where the goal may be out of reach, the caps would rise for ever. They stop here.
const MAX_DOUBTFUL_CAP: u32 = 10;

/// Each rise of a cap costs a search from the beginning, so caps rise by several turns at once.
const CAP_STEP: u32 = 4;

/// Each piece's cap, which rises as a solver's optima escape it.
pub struct Caps {
    turns: Mutex<Vec<u32>>,
    /// Whether they are sought for a certificate, whose model allows needless turns and is best kept small.
    are_for_certificate: AtomicBool,
}

impl Caps {
    /// The caps to begin with.
    pub fn new(board: &Board) -> Self {
        Self { turns: Mutex::new(vec![LEAST_CAP; board.len()]), are_for_certificate: false.into() }
    }

    /// Makes the bounds from now on those of a certificate's model.
    pub fn seek_for_certificate(&self) {
        self.are_for_certificate.store(true, Relaxed);
    }

    /// As they were for the last bound.
    pub fn get(&self) -> Vec<u32> {
        lock(&self.turns).clone()
    }
}

/// Where a plan may end.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Layout(&'a [Dir]),
    /// Any valid layout that meets these conditions.
    Any(&'a Require),
}

/// A plan to find.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    pub board: &'a Board,
    pub start: &'a [Dir],
    pub target: Target<'a>,
}

impl<'a> From<Pair<'a>> for Journey<'a> {
    fn from(Pair { board, start, goal }: Pair<'a>) -> Self {
        Self { board, start, target: Target::Layout(goal) }
    }
}

impl Journey<'_> {
    /// A model whose optimum is the fewest moves: its caps are ones that no shortest plan exceeds. Nor does any piece
    /// turn more than `most` times in one.
    pub fn complete(self, most: u32, control: &Control) -> Result<Encoding<'static, Solution>, SolveError> {
        let enough = most_turns(self.board).into_iter().map(|turns| turns.min(most.max(LEAST_CAP)));
        let caps: Vec<Cap> = enough.map(|turns| Cap { turns, escapable: false }).collect();
        let ((model, events), start) = (self.state(&caps, control)?, self.start.to_vec());
        Ok(Encoding::new(model, events.decisions(), move |assignment| {
            plan_solution(&start, events.plan(assignment))
        }))
    }

    /// The relaxation under the caps, which raises those that its optimum escapes.
    pub fn under<'a>(self, caps: &'a Caps, control: &Control) -> Result<Encoding<'a, Solution>, SolveError> {
        let ((mut model, events), start) = (self.relaxed(&caps.get(), control)?, self.start.to_vec());
        let is_for_certificate = caps.are_for_certificate.load(Relaxed);
        if !is_for_certificate {
            events.forbid_needless_turns(&mut model, self.board, control)?;
        }
        let step = if is_for_certificate { 1 } else { CAP_STEP };
        let (choices, events) = (events.choices(&mut model), Rc::new(events));
        let escaping = Rc::clone(&events);
        let mut encoding = Encoding::relaxation(
            model,
            move |assignment| {
                events
                    .escapes(assignment)
                    .next()
                    .is_none()
                    .then(|| plan_solution(&start, events.plan(assignment)))
            },
            move |assignment| escaping.escapes(assignment).for_each(|peg| lock(&caps.turns)[peg] += step),
        );
        (encoding.strategy, encoding.choices) = (Strategy::CoreGuided, choices);
        Ok(encoding)
    }

    /// The model that a certificate refutes: under `caps`, a plan of fewer than `bound` moves.
    pub fn shorter_than(self, bound: i64, caps: &[u32], control: &Control) -> Result<Model, SolveError> {
        let (mut model, _) = self.relaxed(caps, control)?;
        model.require_better_than(bound);
        Ok(model)
    }

    /// A model of the other shortest plans to a layout, apart from the order of moves that do not affect each other.
    pub fn other_than(
        self,
        shortest: &[Turn],
        control: &Control,
    ) -> Result<Encoding<'static, Solution>, SolveError> {
        // Every shortest plan has as many detours. With the least cap, a piece on the rim would wait in only one way.
        let cap = Cap { turns: (detours(shortest) as u32 + 1).max(LEAST_CAP + 1), escapable: false };
        let ((mut model, events), start) =
            (self.state(&vec![cap; self.board.len()], control)?, self.start.to_vec());
        model.require_better_than(shortest.len() as i64 + 1);
        model.minimize([], 0);
        events.exclude(&mut model, self.board, self.start, shortest);
        Ok(Encoding::new(model, Vec::new(), move |assignment| plan_solution(&start, events.plan(assignment))))
    }

    fn relaxed(self, caps: &[u32], control: &Control) -> Result<(Model, Events), SolveError> {
        if !self.board.is_reconfigurable() && caps.iter().any(|&turns| turns > MAX_DOUBTFUL_CAP) {
            return Err(SolveError::Refused(format!(
                "with this piece the goal may be out of reach, which no model shows, and a shortest plan may turn a \
                 piece more than {MAX_DOUBTFUL_CAP} times; on up to 64 pegs, the backends `auto` and `direct` search the layouts"
            )));
        }
        let cap = |(&turns, most): (&u32, u32)| Cap {
            turns: turns.clamp(LEAST_CAP, most),
            escapable: turns < most,
        };
        self.state(&caps.iter().zip(most_turns(self.board)).map(cap).collect::<Vec<_>>(), control)
    }

    fn state(self, caps: &[Cap], control: &Control) -> Result<(Model, Events), SolveError> {
        let mut model = Model::new();
        let goal = match self.target {
            Target::Layout(goal) => constant(&mut model, self.board, goal),
            Target::Any(require) => {
                let goal = model::unknown(&mut model, self.board);
                crate::state_layout(&mut model, self.board, &goal, require, control)?;
                goal
            }
        };
        let events = Events::new(&mut model, self.board, self.start, &goal, caps, control)?;
        Ok((model, events))
    }
}
