//! A board with its task, and the replay of its solutions.

use trefoil_answer::{InvalidInstance, Rules, Sense, Violation, find_task, require, wrong_kind};

use super::board::Board;
use super::lattice::Dir;
use super::layout::{Layout, Measures, Turn};
use super::pattern::{Pattern, agrees, exactly};
use super::require::Require;
use super::solution::Solution;
use super::task::Task;

/// Where a `transform` must end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This layout.
    Layout(Layout),
    /// Any layout that agrees with this where it says anything.
    Pattern(Pattern),
    /// In Lotus: A at 120, B at 180.
    Reverse,
    /// The left-right image of the start.
    Mirror,
    /// In Lotus: A at 120, B at 60.
    Horizontal,
    /// Any layout that reaches the optimum of this extremal task.
    Extremal(Task),
}

/// A board of rotating pieces, and its task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lotus {
    board: Board,
    start: Layout,
    locked: Vec<usize>,
    goal: Option<Goal>,
    require: Require,
    task: Task,
}

impl Lotus {
    /// Validates a puzzle. The start defaults to the board's usual one; only `transform` needs a goal.
    pub fn new(
        board: Board,
        start: Option<Layout>,
        goal: Option<Goal>,
        require: Require,
        task: Task,
    ) -> Result<Self, InvalidInstance> {
        let invalid = |message: String| Err(InvalidInstance::new(message));
        let start = start.map_or_else(|| board.usual_start(), Ok)?;
        board.validate(&start)?;
        match &goal {
            Some(Goal::Layout(layout)) => board.validate(layout)?,
            Some(Goal::Pattern(pattern)) if pattern.len() != board.len() => {
                return invalid("the goal does not have one entry for each peg".into());
            }
            Some(Goal::Reverse | Goal::Horizontal) if !board.is_lotus() => {
                return invalid("only Lotus has the reverse and the horizontal layout".into());
            }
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
            return invalid("a pinned piece is not on the board".into());
        }
        if let Some(wanted) = require.symmetry.filter(|wanted| wanted.on(&board).is_none()) {
            return invalid(format!("the board itself has no {} symmetry", wanted.name()));
        }
        Ok(Self { board, start, locked: Vec::new(), goal, require, task })
    }

    /// The same puzzle, in which the pieces on these pegs never turn. Neither then do those that they block in the start.
    pub fn with_locked(self, mut locked: Vec<usize>) -> Result<Self, InvalidInstance> {
        locked.sort_unstable();
        locked.dedup();
        if locked.last().is_some_and(|&peg| peg >= self.board.len()) {
            return Err(InvalidInstance::new("a locked piece is not on the board"));
        } else if locked.is_empty() && !self.board.holds_any() {
            return Ok(self);
        }
        let mut held = vec![None; self.board.len()];
        for peg in self.board.with_blocked(&self.start, locked.iter().copied()) {
            held[peg] = Some(self.start[peg]);
        }
        Ok(Self { board: self.board.holding(held), locked, ..self })
    }

    /// Another task or start on the same board, with the same locks.
    pub fn asking(
        &self,
        start: Layout,
        goal: Option<Goal>,
        require: Require,
        task: Task,
    ) -> Result<Self, InvalidInstance> {
        Self::new(self.board.clone(), Some(start), goal, require, task)?.with_locked(self.locked.clone())
    }

    /// The pegs whose pieces are locked, in order.
    pub fn locked(&self) -> &[usize] {
        &self.locked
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

    /// The one layout that the goal names. `None` without a goal, for a pattern or an extremal goal, and for
    /// the mirror of a lopsided board.
    pub fn goal_layout(&self) -> Option<Layout> {
        match self.goal.as_ref()? {
            Goal::Layout(layout) => Some(layout.clone()),
            Goal::Reverse => Some(self.board.uniform(Dir::LEFT, Dir::VERTICAL)),
            Goal::Horizontal => Some(self.board.uniform(Dir::LEFT, Dir::LEFT)),
            Goal::Mirror => Some(self.board.mirror()?.apply(&self.start)),
            Goal::Pattern(_) | Goal::Extremal(_) => None,
        }
    }

    /// What the goal says of each piece, if it is a layout or a pattern.
    pub fn goal_pattern(&self) -> Option<Pattern> {
        match self.goal.as_ref()? {
            Goal::Pattern(pattern) => Some(pattern.clone()),
            _ => Some(exactly(&self.goal_layout()?)),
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
                    "the start has {} independent {}s and {} dependents",
                    actual.independent,
                    self.board.noun(),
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
                    let is_met = self.goal_pattern().is_some_and(|goal| agrees(&goal, layout));
                    require!(is_met, "the moves do not end at the goal");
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
