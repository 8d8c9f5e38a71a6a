//! The keys of Lotus.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_formats::keys::{At, Dialect, Grid, Keys, Row, Whole};
use trefoil_formats::{Fault, Parsed, Place, fail};

use super::grid::{Drawing, at_row, parse_board, require_same};
use super::require::Conditions;
use crate::rules::{Board, Dir, Goal, Layout, Lotus, Task};

pub(super) const DIALECT: Dialect = Dialect::of::<File>("lotus");

/// The layouts that have a name, by where their flowers of types A and B point.
const UNIFORM: [(&str, [Dir; 2]); 3] = [
    ("diagonal", [Dir::Vertical, Dir::Right]),
    ("reverse", [Dir::Left, Dir::Vertical]),
    ("horizontal", [Dir::Left, Dir::Left]),
];

/// 25 Lotus Flowers. The task is by default transform with a goal, and measure without.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct File {
    /// A grid of degrees or arrows with . for no peg; or diagonal (the default), reverse or horizontal.
    start: Option<Grid>,
    /// As `start`; or mirror; or an extremal task, for the nearest layout that reaches its optimum.
    goal: Option<Grid>,
    /// The board as a disc; 3 by default.
    #[schemars(range(max = crate::rules::MAX_RADIUS))]
    radius: Option<At<Whole>>,
    /// A grid of A, B and . for no peg.
    board: Option<Grid>,
    require: Option<At<Conditions>>,
}

/// A start or a goal as the file gives it.
enum Given {
    Named(At<String>),
    Drawn(Place, Drawing, Vec<Row>),
}

/// The board, the start and the goal, none yet checked against the others.
struct Parts {
    board: Board,
    start: Option<Given>,
    goal: Option<Given>,
}

impl Parts {
    fn read(file: &File) -> Parsed<Self> {
        let [start, goal] = [&file.start, &file.goal].map(|grid| grid.as_ref().map(given).transpose());
        let (start, goal) = (start?, goal?);
        let stated = match (&file.radius, &file.board) {
            (Some(_), Some(board)) => fail!(board, "give `radius` or `board`, not both"),
            (Some(radius), None) => {
                Some((Board::disc(radius.value.0).map_err(|error| Fault::at(radius, error))?, radius.place))
            }
            (None, Some(grid)) => {
                Some((parse_board(&grid.rows()?).map_err(|fault| fault.or_at(grid))?, grid.place))
            }
            (None, None) => None,
        };
        // Rows and columns in answers are those of the start as it is drawn, margins included.
        let board = match (&start, stated, &goal) {
            (Some(Given::Drawn(_, drawing, _)), stated, _) => {
                if let Some((board, place)) = stated {
                    require_same(&drawing.board, &board, "`start`").map_err(|fault| fault.or_at(place))?;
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

fn given(grid: &Grid) -> Parsed<Given> {
    let rows = grid.rows()?;
    if let [row] = &rows[..]
        && row.text.trim_start().starts_with(char::is_alphabetic)
    {
        return Ok(Given::Named(At { value: row.text.clone(), place: grid.place }));
    }
    Ok(Given::Drawn(grid.place, Drawing::parse(&rows).map_err(|fault| fault.or_at(grid))?, rows))
}

fn valid_layout(given: Given, board: &Board, key: &str) -> Parsed<Layout> {
    match given {
        Given::Named(word) => {
            let (_, [a, b]) = word.choice(key, &UNIFORM, |(name, _)| name)?;
            Ok(board.uniform(a, b))
        }
        Given::Drawn(place, drawing, rows) => {
            drawing.board.validate(&drawing.layout).map_err(|error| {
                let fault = at_row(error, &rows);
                Fault { cause: format!("in `{key}`, {}", fault.cause), ..fault }
            })?;
            drawing.on(board, &format!("`{key}`")).map_err(|fault| fault.or_at(place))
        }
    }
}

fn goal(given: Given, board: &Board) -> Parsed<Goal> {
    let Given::Named(word) = given else { return valid_layout(given, board, "goal").map(Goal::Layout) };
    let mut goals = vec![
        ("reverse", Goal::Reverse),
        ("mirror", Goal::Mirror),
        ("horizontal", Goal::Horizontal),
        ("diagonal", Goal::Layout(board.diagonal())),
    ];
    goals.extend(Task::EXTREMAL.iter().map(|&task| (task.name(), Goal::Extremal(task))));
    Ok(word.choice("goal", &goals.iter().collect::<Vec<_>>(), |(name, _)| name)?.1.clone())
}

pub(super) fn read(keys: Keys, task: Option<&str>) -> Parsed<Lotus> {
    let file: File = keys.read()?;
    let Parts { board, start, goal: given } = Parts::read(&file)?;
    let start = start.map(|start| valid_layout(start, &board, "start")).transpose()?;
    let goal = given.map(|given| goal(given, &board)).transpose()?;
    let require = file.require.as_ref().map(|conditions| conditions.on(&board)).transpose()?;
    task.map_or(Ok(default_task(goal.as_ref())), Task::named)
        .and_then(|task| Lotus::new(board, start, goal, require.unwrap_or_default(), task))
        .map_err(|error| Fault { place: file.require.as_ref().map(Place::from), ..error.into() })
}

/// The task of a file that names none.
pub(super) fn default_task(goal: Option<&Goal>) -> Task {
    if goal.is_some() { Task::Transform } else { Task::Measure }
}

pub(super) fn board(keys: Keys) -> Parsed<Board> {
    Ok(Parts::read(&keys.read()?)?.board)
}

/// A layout that a file draws, even with an overlap or a loop: its start, or its goal if only that is invalid.
pub fn drawing(keys: Keys) -> Option<Drawing> {
    let parts = Parts::read(&keys.read().ok()?).ok()?;
    let drawn = [parts.start, parts.goal].into_iter().filter_map(|given| match given? {
        Given::Drawn(_, drawing, _) => Some(drawing),
        Given::Named(_) => None,
    });
    drawn.min_by_key(|Drawing { board, layout }| board.validate(layout).is_ok())
}
