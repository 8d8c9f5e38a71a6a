//! A Lotus board with its task, and the replay of its solutions.

use trefoil_answer::{InvalidInstance, Rules, Sense, Violation, find_task, require, wrong_kind};

use super::board::{Board, Dir};
use super::layout::{Layout, Measures, Turn};
use super::require::Require;
use super::solution::Solution;
use super::task::Task;

/// Where a `transform` must end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This layout.
    Layout(Layout),
    /// A at 120, B at 180.
    Reverse,
    /// The left-right image of the start.
    Mirror,
    /// A at 120, B at 60.
    Horizontal,
    /// Any layout that reaches the optimum of this extremal task.
    Extremal(Task),
}

/// A Lotus board and its task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lotus {
    board: Board,
    start: Layout,
    goal: Option<Goal>,
    require: Require,
    task: Task,
}

impl Lotus {
    /// Validates a puzzle. The start defaults to the diagonal lines; only `transform` needs a goal.
    pub fn new(
        board: Board,
        start: Option<Layout>,
        goal: Option<Goal>,
        require: Require,
        task: Task,
    ) -> Result<Self, InvalidInstance> {
        let invalid = |message: String| Err(InvalidInstance::new(message));
        let start = start.unwrap_or_else(|| board.diagonal());
        board.validate(&start)?;
        match &goal {
            Some(Goal::Layout(layout)) => board.validate(layout)?,
            Some(Goal::Extremal(extremal)) => {
                find_task("an extremal goal", extremal.name(), Task::EXTREMAL, Task::name)?;
            }
            None if task == Task::Transform => return invalid("the task `transform` needs a `goal`".into()),
            _ => {}
        }
        let restricts = Task::EXTREMAL.contains(&task)
            || task == Task::Transform && matches!(goal, Some(Goal::Extremal(_)));
        if !require.is_empty() && !restricts {
            return invalid(format!(
                "`require` restricts an extremal task or goal, and does not apply to `{task}`"
            ));
        }
        if let Some(range) =
            [&require.independent, &require.dependents].into_iter().flatten().find(|range| range.is_empty())
        {
            return invalid(format!(
                "the required range [{}, {}] is empty; write the lower end first",
                range.start(),
                range.end()
            ));
        }
        if require.pinned.iter().any(|&(peg, _)| peg >= board.len()) {
            return invalid("a pinned flower is not on the board".into());
        }
        if let Some(wanted) = require.symmetry.filter(|wanted| wanted.on(&board).is_none()) {
            return invalid(format!("the board itself has no {} symmetry", wanted.name()));
        }
        Ok(Self { board, start, goal, require, task })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The start, which is valid.
    pub fn start(&self) -> &[Dir] {
        &self.start
    }

    /// The goal, if the instance gave one.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// The side conditions of an extremal task or goal.
    pub fn require(&self) -> &Require {
        &self.require
    }

    /// The question asked.
    pub fn task(&self) -> Task {
        self.task
    }

    /// The one layout that the goal names. `None` without a goal, for an extremal goal, and for the
    /// mirror of a lopsided board.
    pub fn goal_layout(&self) -> Option<Layout> {
        match self.goal.as_ref()? {
            Goal::Layout(layout) => Some(layout.clone()),
            Goal::Reverse => Some(self.board.uniform(Dir::Left, Dir::Vertical)),
            Goal::Horizontal => Some(self.board.uniform(Dir::Left, Dir::Left)),
            Goal::Mirror => Some(self.board.mirror()?.apply(&self.start)),
            Goal::Extremal(_) => None,
        }
    }

    fn measure(&self, layout: &[Dir]) -> Result<Measures, Violation> {
        let measures = self.board.measure(layout).map_err(|error| Violation::new(error.to_string()))?;
        self.require.check(&self.board, layout, &measures)?;
        Ok(measures)
    }

    fn reach(&self, start: &[Dir], moves: &[Turn], end: &[Dir]) -> Result<i64, Violation> {
        let mut layout = start.to_vec();
        for (number, &turn) in (1u64..).zip(moves) {
            self.board
                .turn(&mut layout, turn)
                .map_err(|violation| Violation::new(format!("move {number}: {violation}")))?;
        }
        require!(layout == end, "the moves do not end at the layout that the answer gives");
        Ok(moves.len() as i64)
    }
}

impl Rules for Lotus {
    type Solution = Solution;

    fn sense(&self) -> Option<Sense> {
        self.task().sense()
    }

    fn replay(&self, solution: &Solution) -> Result<Option<i64>, Violation> {
        match (self.task, solution) {
            (Task::Measure, Solution::Measures(claimed)) => {
                let actual = self.measure(&self.start)?;
                require!(
                    (claimed.independent, claimed.dependents) == (actual.independent, actual.dependents),
                    "the start has {} independent flowers and {} dependents",
                    actual.independent,
                    actual.dependents
                );
                require!(claimed.each == actual.each, "the grid of dependents is not that of the start");
                Ok(None)
            }
            (Task::Count, Solution::Count(_)) => Ok(None),
            (task, Solution::Layout(layout)) if Task::EXTREMAL.contains(&task) => {
                Ok(Some(self.measure(layout)?.of(task).into()))
            }
            (Task::Transform, Solution::Plan { moves, layout }) => {
                self.reach(&self.start, moves, layout)?;
                if matches!(self.goal, Some(Goal::Extremal(_))) {
                    // Whether the measure is the optimum is a claim of optimality, which the rules cannot decide.
                    self.measure(layout)?;
                } else {
                    require!(self.goal_layout().as_ref() == Some(layout), "the moves do not end at the goal");
                }
                Ok(Some(moves.len() as i64))
            }
            (Task::Farthest, Solution::Farthest { moves, layout, histogram }) => {
                require!(
                    histogram.len() == moves.len() + 1,
                    "the histogram does not end at the distance of the layout"
                );
                self.reach(&self.start, moves, layout).map(Some)
            }
            (Task::MostWork, Solution::Pair { start, moves, layout }) => {
                self.measure(start)?;
                self.reach(start, moves, layout).map(Some)
            }
            _ => Err(wrong_kind(self.task)),
        }
    }

    fn bound_by_size(&self) -> Option<i64> {
        let pegs = self.board.len() as i64;
        match self.task {
            Task::MaxIndependent => Some(pegs),
            Task::MaxDependents => Some(pegs - 1),
            Task::MinIndependent => Some(1),
            task => (task.sense() == Some(Sense::Minimize)).then_some(0),
        }
    }

    /// An unproven farthest pair's value is a proven distance, which its plan need only not undercut.
    fn value_may_trail_replay(&self) -> bool {
        self.task == Task::MostWork
    }
}

impl Require {
    /// Refuses conditions that make no sense on a board.
    pub fn validate(&self, board: &Board) -> Result<(), InvalidInstance> {
        Lotus::new(board.clone(), None, None, self.clone(), Task::MinIndependent).map(drop)
    }
}
