//! What the game's script is told about rotating pieces.

use serde_json::{Value, json};
use trefoil_answer::Status;
use trefoil_draw::DrawError;
use trefoil_puzzle::{Game, Playable, Scene, Solve, digits, limit_play, no_start};

use super::plane::Plane;
use super::words;
use crate::rules::{Answer, Board, Dir, Goal, Layout, Lotus, Require, Solution, Symmetry, Task, Turn, label};

impl Playable for Lotus {
    fn require_playable(&self) -> Result<(), DrawError> {
        limit_play("pegs", self.board().len(), 700)
    }

    /// `farthest` and `most-work` play the pair that they find, an extremal task the way from the start to such
    /// a layout, and `measure` and `count` have no goal.
    fn game<E: From<DrawError>>(&self, solve: Solve<Self, E>) -> Result<Game<Self>, E> {
        let from_start = |goal| on_board(self, self.start().to_vec(), goal);
        let instance = match self.task() {
            Task::Transform => self.clone(),
            Task::Farthest | Task::MostWork => {
                return Ok(far_pair(self, solve(self)?).ok_or_else(|| no_start(self.task()))?);
            }
            Task::Measure | Task::Count => {
                return Ok(Game { instance: from_start(None)?, answer: Answer::default(), derived: true });
            }
            extremal => from_start(Some(Goal::Extremal(extremal)))?,
        };
        Ok(Game { answer: solve(&instance)?, derived: instance.task() != self.task(), instance })
    }

    fn scene(&self, solution: Option<&Solution>) -> Result<Scene, DrawError> {
        let end = match solution {
            Some(Solution::Plan { layout, .. }) => Some(layout.clone()),
            _ => self.goal_layout(),
        };
        Ok(Scene {
            kind: "lotus",
            board: tables(self, end.as_deref())?,
            goal: None,
            open_task: self.goal().is_none().then_some(Task::Transform.name()),
            // The mirror image of a later position is another goal, so a saved position spells it out.
            moving_keys: if self.goal() == Some(&Goal::Mirror) { &["start", "goal"] } else { &["start"] },
        })
    }

    fn script_moves(solution: &Solution) -> Value {
        let Solution::Plan { moves, .. } = solution else { return Value::Null };
        moves.iter().map(|turn| json!([turn.peg, turn.to.index()])).collect()
    }
}

/// The way between the two layouts of an answer, whose value is their proven distance.
fn far_pair(lotus: &Lotus, found: Answer) -> Option<Game<Lotus>> {
    let (start, moves, layout) = match found.solution? {
        Solution::Farthest { moves, layout, .. } => (lotus.start().to_vec(), moves, layout),
        Solution::Pair { start, moves, layout } => (start, moves, layout),
        _ => return None,
    };
    let instance = on_board(lotus, start, Some(Goal::Layout(layout.clone()))).ok()?;
    let (value, bound) = (Some(moves.len() as i64), found.value);
    let status = if value == bound { Status::Optimal } else { Status::Feasible };
    let answer = Answer {
        status,
        value,
        bound,
        solution: Some(Solution::Plan { moves, layout }),
        ..Answer::default()
    };
    Some(Game { instance, answer, derived: true })
}

/// Another puzzle on the same board. Only an extremal goal keeps the side conditions.
fn on_board(lotus: &Lotus, start: Layout, goal: Option<Goal>) -> Result<Lotus, DrawError> {
    let task = if goal.is_some() { Task::Transform } else { Task::Measure };
    let require =
        if matches!(goal, Some(Goal::Extremal(_))) { lotus.require().clone() } else { Require::default() };
    Ok(lotus.asking(start, goal, require, task)?)
}

/// `end` is a layout that meets the goal, if one is known.
fn tables(lotus: &Lotus, end: Option<&[Dir]>) -> Result<Value, DrawError> {
    let (board, plane) = (lotus.board(), Plane::new(lotus.board())?);
    let state = |layout: &[Dir]| digits(layout.iter().map(|&dir| dir.index() as u8));
    let by_position = |entry: &dyn Fn(Dir) -> Value| board.positions().map(entry).collect::<Value>();
    let ways = board.design().ways();
    let wish = |pattern: Vec<Option<Dir>>| {
        String::from_iter(
            pattern.iter().map(|dir| dir.map_or('?', |dir| char::from(b'0' + dir.index() as u8))),
        )
    };
    let peg = |peg: usize| {
        json!({
            "row": board.place(peg).0 + 1,
            "col": board.place(peg).1 + 1,
            "point": plane.points[peg],
            "label": label(peg),
            "labelPoint": plane.label_point(peg),
            "locked": lotus.locked().binary_search(&peg).is_ok(),
            "held": board.held(peg).is_some(),
            "degrees": by_position(&|dir| json!(board.degrees(peg, dir))),
            "headings": by_position(&|to| json!(words::heading(board, Turn { peg, to }))),
            "blocks": by_position(&|dir| board.targets(peg, dir).collect()),
            "next": board.neighbours(peg).map(|(_, other)| other).collect::<Value>(),
            "ways": ways.map(|ways| ways.positions[board.kind(peg) as usize].map(Dir::index)),
            "height": ways.map(|ways| ways.height(board.point(peg))),
        })
    };
    Ok(json!({
        "noun": board.noun(),
        "shapes": plane.shapes,
        "hasHeads": plane.has_heads(),
        "size": plane.size,
        "rows": board.rows(),
        "cols": board.cols(),
        "pegs": (0..board.len()).map(peg).collect::<Value>(),
        "start": state(lotus.start()),
        "goal": lotus.goal_pattern().map(wish).or(end.map(state)),
        "end": end.map(state),
        "hasGoal": lotus.goal().is_some(),
        "mirror": (lotus.goal() == Some(&Goal::Mirror)).then(|| images(board, board.mirror())),
        "wanted": wanted(lotus, end),
    }))
}

/// The conditions of an extremal goal: the measure of `end`, and the instance's own.
fn wanted(lotus: &Lotus, end: Option<&[Dir]>) -> Option<Value> {
    let &Goal::Extremal(task) = lotus.goal()? else { return None };
    let (board, mut require) = (lotus.board(), lotus.require().clone());
    if let Some(optimum) = end.and_then(|end| board.measure(end).ok()).map(|measures| measures.of(task)) {
        let counts_independent = matches!(task, Task::MinIndependent | Task::MaxIndependent);
        let range = if counts_independent { &mut require.independent } else { &mut require.dependents };
        *range = Some(optimum..=optimum);
    }
    let ranges = [("independent", require.independent), ("dependents", require.dependents)]
        .into_iter()
        .filter_map(|(name, range)| range.map(|range| json!([name, range.start(), range.end()])));
    Some(json!({
        "ranges": ranges.collect::<Value>(),
        "pinned": require.pinned.iter().map(|&(peg, dir)| json!([peg, dir.index() as u8])).collect::<Value>(),
        "symmetry": require.symmetry.map(|wanted| json!([wanted.name(), images(board, wanted.on(board))])),
    }))
}

/// By peg: its image, and that of each position. Empty if the board lacks the symmetry.
fn images(board: &Board, symmetry: Option<Symmetry>) -> Value {
    let image = |symmetry: &Symmetry, peg| {
        json!([
            symmetry.peg(peg),
            board.positions().map(|dir| symmetry.dir(peg, dir).index()).collect::<Value>()
        ])
    };
    symmetry.iter().flat_map(|symmetry| (0..board.len()).map(move |peg| image(symmetry, peg))).collect()
}
