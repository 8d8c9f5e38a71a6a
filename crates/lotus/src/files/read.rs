//! The keys of Lotus.

use trefoil_formats::toml::{Dialect, Table, Value};
use trefoil_formats::{Fault, Parsed, Row, fail};

use super::grid::{Drawing, at_row, parse_board, require_same};
use super::require;
use crate::rules::{Board, Dir, Goal, Layout, Lotus, Task};

pub(super) const DIALECT: Dialect = Dialect {
    name: "lotus",
    keys: &["puzzle", "title", "task", "start", "goal", "radius", "board", "require"],
    table_key: Some("require"),
};

/// The layouts that have a name, by where their flowers of types A and B point.
const UNIFORM: [(&str, [Dir; 2]); 3] = [
    ("diagonal", [Dir::Vertical, Dir::Right]),
    ("reverse", [Dir::Left, Dir::Vertical]),
    ("horizontal", [Dir::Left, Dir::Left]),
];

/// A start or a goal as the file gives it.
enum Given<'a> {
    Named(Value<'a>),
    Drawn(Value<'a>, Drawing, Vec<Row>),
}

/// The board, the start and the goal, none yet checked against the others.
struct Parts<'a> {
    board: Board,
    start: Option<Given<'a>>,
    goal: Option<Given<'a>>,
}

impl<'a> Parts<'a> {
    fn read(table: &Table<'a>) -> Parsed<Self> {
        let [start, goal] =
            ["start", "goal"].map(|key| table.get(key).map(|value| given(value, key)).transpose());
        let (start, goal) = (start?, goal?);
        let stated = match (table.get("radius"), table.get("board")) {
            (Some(_), Some(board)) => fail!(board, "give `radius` or `board`, not both"),
            (Some(radius), None) => Some((
                Board::disc(radius.number("`radius`")?).map_err(|error| Fault::at(radius, error))?,
                radius,
            )),
            (None, Some(grid)) => {
                Some((parse_board(&grid.rows("`board`")?).map_err(|fault| fault.or_at(grid))?, grid))
            }
            (None, None) => None,
        };
        // Rows and columns in answers are those of the start as it is drawn, margins included.
        let board = match (&start, stated, &goal) {
            (Some(Given::Drawn(_, drawing, _)), stated, _) => {
                if let Some((board, value)) = stated {
                    require_same(&drawing.board, &board, "`start`").map_err(|fault| fault.or_at(value))?;
                }
                drawing.board.clone()
            }
            (_, Some((board, _)), _) => board,
            (_, None, Some(Given::Drawn(_, drawing, _))) => drawing.board.clone(),
            _ => Board::disc(Board::CLASSIC_RADIUS)?,
        };
        Ok(Self { board, start, goal })
    }
}

fn given<'a>(value: Value<'a>, key: &str) -> Parsed<Given<'a>> {
    let rows = value.rows(&format!("`{key}`"))?;
    if let [row] = &rows[..]
        && value.is_string()
        && row.text.trim_start().starts_with(char::is_alphabetic)
    {
        return Ok(Given::Named(value));
    }
    Ok(Given::Drawn(value, Drawing::parse(&rows).map_err(|fault| fault.or_at(value))?, rows))
}

fn valid_layout(given: Given, board: &Board, key: &str) -> Parsed<Layout> {
    match given {
        Given::Named(value) => {
            let (_, [a, b]) = value.choice(key, &UNIFORM, |(name, _)| name)?;
            Ok(board.uniform(a, b))
        }
        Given::Drawn(value, drawing, rows) => {
            drawing.board.validate(&drawing.layout).map_err(|error| {
                let fault = at_row(error, &rows);
                Fault { cause: format!("in `{key}`, {}", fault.cause), ..fault }
            })?;
            drawing.on(board, &format!("`{key}`")).map_err(|fault| fault.or_at(value))
        }
    }
}

fn goal(given: Given, board: &Board) -> Parsed<Goal> {
    let Given::Named(value) = given else { return valid_layout(given, board, "goal").map(Goal::Layout) };
    let mut goals = vec![
        ("reverse", Goal::Reverse),
        ("mirror", Goal::Mirror),
        ("horizontal", Goal::Horizontal),
        ("diagonal", Goal::Layout(board.diagonal())),
    ];
    goals.extend(Task::EXTREMAL.iter().map(|&task| (task.name(), Goal::Extremal(task))));
    Ok(value.choice("goal", &goals.iter().collect::<Vec<_>>(), |(name, _)| name)?.1.clone())
}

pub(super) fn read(table: &Table, root: Value, task: Option<&str>) -> Parsed<Lotus> {
    let parts = Parts::read(table)?;
    let board = parts.board;
    let start = parts.start.map(|start| valid_layout(start, &board, "start")).transpose()?;
    let goal = parts.goal.map(|given| goal(given, &board)).transpose()?;
    let require = require::read(root, &board)?;
    task.map_or(Ok(default_task(goal.as_ref())), Task::named)
        .and_then(|task| Lotus::new(board, start, goal, require, task))
        .map_err(|error| table.blame(error, &["require", "task", "puzzle"]))
}

/// The task of a file that names none.
pub(super) fn default_task(goal: Option<&Goal>) -> Task {
    if goal.is_some() { Task::Transform } else { Task::Measure }
}

pub(super) fn board(table: &Table) -> Parsed<Board> {
    Ok(Parts::read(table)?.board)
}

/// A layout that a file draws, even with an overlap or a loop: its start, or its goal if only that is invalid.
pub fn drawing(table: &Table) -> Option<Drawing> {
    let parts = Parts::read(table).ok()?;
    let drawn = [parts.start, parts.goal].into_iter().filter_map(|given| match given? {
        Given::Drawn(_, drawing, _) => Some(drawing),
        Given::Named(_) => None,
    });
    drawn.min_by_key(|Drawing { board, layout }| board.validate(layout).is_ok())
}
