//! The models of one plan: complete, or relaxed under caps.

use std::rc::Rc;
use std::sync::Mutex;

use trefoil_control::{Control, lock};
use trefoil_engine::{Encoding, SolveError, Strategy};
use trefoil_model::Model;

use super::model::{self, Cap, Events, LEAST_CAP, constant};
use crate::methods::moves::pair::{Pair, most_turns, plan_solution};
use crate::methods::moves::plan::Planner;
use crate::rules::{Board, Dir, Require, Solution};

/// Each flower's cap, which rises as a solver's optima escape it.
pub struct Caps(Mutex<Vec<u32>>);

impl Caps {
    /// The caps to begin with.
    pub fn new(board: &Board) -> Self {
        Self(Mutex::new(vec![LEAST_CAP; board.len()]))
    }

    /// As they were for the last bound.
    pub fn get(&self) -> Vec<u32> {
        lock(&self.0).clone()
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
    /// A model whose optimum is the fewest moves: its caps are ones that no shortest plan exceeds.
    pub fn complete(self, control: &Control) -> Result<Encoding<'static, Solution>, SolveError> {
        let mut enough = most_turns(self.board);
        if let Target::Layout(goal) = self.target {
            // What a known plan spends beyond the lower bound is the most that any one flower can have to spare.
            let planner = Planner::new(Pair { board: self.board, start: self.start, goal }, control)?;
            let turns = LEAST_CAP + planner.moves() - planner.bound();
            enough.iter_mut().for_each(|most| *most = turns.min(*most));
        }
        let caps: Vec<Cap> = enough.into_iter().map(|turns| Cap { turns, escapable: false }).collect();
        let ((model, events), start) = (self.state(&caps, control)?, self.start.to_vec());
        Ok(Encoding::new(model, events.decisions(), move |assignment| {
            plan_solution(&start, events.plan(assignment))
        }))
    }

    /// The relaxation under the caps, which raises those that its optimum escapes.
    pub fn under<'a>(self, caps: &'a Caps, control: &Control) -> Result<Encoding<'a, Solution>, SolveError> {
        let ((model, events), start) = (self.relaxed(&caps.get(), control)?, self.start.to_vec());
        let events = Rc::new(events);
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
            move |assignment| escaping.escapes(assignment).for_each(|peg| lock(&caps.0)[peg] += 1),
        );
        encoding.strategy = Strategy::CoreGuided;
        Ok(encoding)
    }

    /// The model that a certificate refutes: under `caps`, a plan of fewer than `bound` moves.
    pub fn shorter_than(self, bound: i64, caps: &[u32], control: &Control) -> Result<Model, SolveError> {
        let (mut model, _) = self.relaxed(caps, control)?;
        model.require_better_than(bound);
        Ok(model)
    }

    fn relaxed(self, caps: &[u32], control: &Control) -> Result<(Model, Events), SolveError> {
        let cap = |(&turns, most): (&u32, u32)| Cap {
            turns: turns.clamp(LEAST_CAP, most),
            escapable: turns < most,
        };
        self.state(&caps.iter().zip(most_turns(self.board)).map(cap).collect::<Vec<_>>(), control)
    }

    fn state(self, caps: &[Cap], control: &Control) -> Result<(Model, Events), SolveError> {
        let mut model = Model::new();
        let goal = match self.target {
            Target::Layout(goal) => constant(&mut model, goal),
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
