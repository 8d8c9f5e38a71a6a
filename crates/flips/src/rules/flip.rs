//! A flip puzzle with its task, and the replay of its solutions.

use num_bigint::BigUint;
use trefoil_answer::{InvalidInstance, Rules, Sense, Violation, require, wrong_kind};

use super::shape::Shape;
use super::solution::Solution;
use super::task::Task;

/// A flip puzzle and its task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flip {
    shape: Shape,
    start: Vec<bool>,
    goal: Vec<bool>,
    task: Task,
}

impl Flip {
    /// Validates a puzzle. Only `solve` needs a start; the goal defaults to all cells off.
    pub fn new(
        shape: Shape,
        start: Option<Vec<bool>>,
        goal: Option<Vec<bool>>,
        task: Task,
    ) -> Result<Self, InvalidInstance> {
        shape.validate()?;
        if task == Task::Solve && start.is_none() {
            return Err(InvalidInstance::new(
                "the task `solve` needs a `start`; without one, ask for `worst` or `census`",
            ));
        }
        let cells = shape.cells();
        let goal = goal.unwrap_or_else(|| vec![false; cells]);
        let start = start.unwrap_or_else(|| goal.clone());
        for (name, state) in [("goal", &goal), ("start", &start)] {
            if state.len() != cells {
                return Err(InvalidInstance::new(format!(
                    "the {name} has {} cells, but the puzzle has {cells}",
                    state.len()
                )));
            }
        }
        Ok(Self { shape, start, goal, task })
    }

    /// The cells and moves.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The start; the goal, if the instance gave none.
    pub fn start(&self) -> &[bool] {
        &self.start
    }

    /// The goal.
    pub fn goal(&self) -> &[bool] {
        &self.goal
    }

    /// The question asked.
    pub fn task(&self) -> Task {
        self.task
    }

    fn reach_goal(&self, start: &[bool], moves: &[u32]) -> Result<i64, Violation> {
        require!(
            start.len() == self.goal.len(),
            "the start has {} cells, not {}",
            start.len(),
            self.goal.len()
        );
        let mut state = start.to_vec();
        self.shape.play(&mut state, moves)?;
        match state.iter().zip(&self.goal).position(|(a, b)| a != b) {
            Some(cell) => Err(Violation::new(format!(
                "after the moves, {} differs from the goal",
                self.shape.describe_cell(cell)
            ))),
            None => Ok(moves.len() as i64),
        }
    }
}

impl Rules for Flip {
    type Solution = Solution;

    fn sense(&self) -> Option<Sense> {
        self.task().sense()
    }

    fn replay(&self, solution: &Solution) -> Result<Option<i64>, Violation> {
        match (self.task, solution) {
            (Task::Solve, Solution::Presses(moves)) => self.reach_goal(&self.start, moves).map(Some),
            (Task::Worst, Solution::Worst { start, moves }) => {
                let value = self.reach_goal(start, moves)?;
                let mut made = vec![false; self.shape.moves()];
                for &index in moves {
                    require!(
                        !std::mem::replace(&mut made[index as usize], true),
                        "the moves are not the fewest: they have `{}` twice",
                        self.shape.describe_move(index as usize)
                    );
                }
                Ok(Some(value))
            }
            (Task::Census, Solution::Census { count, histogram }) => {
                require!(count.count_ones() == 1, "the number of solvable starts must be a power of two");
                require!(
                    histogram.as_ref().is_none_or(|histogram| histogram.iter().sum::<BigUint>() == *count),
                    "the histogram does not add up to the count"
                );
                Ok(None)
            }
            _ => Err(wrong_kind(self.task)),
        }
    }

    fn bound_by_size(&self) -> Option<i64> {
        match self.task {
            Task::Solve => Some(0),
            Task::Worst => Some(self.shape.moves() as i64),
            Task::Census => None,
        }
    }
}
