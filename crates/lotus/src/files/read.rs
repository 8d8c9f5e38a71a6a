//! The keys of Lotus and Ginkgo.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_formats::keys::{At, Dialect, Grid, Keys, Row, Tuple, Whole};
use trefoil_formats::{Fault, Parsed, Place, fail, quoted};

use super::design::{self, Piece};
use super::grid::{Drawing, Drawn, at_row, in_letters, parse_board, peg_at, require_same};
use super::require::Conditions;
use crate::rules::{Board, COMPASS, Design, Dir, Goal, Lattice, Layout, Lotus, Task, label, whole};

pub(super) const DIALECTS: &[Dialect] = &[Dialect::of::<File>("lotus"), Dialect::of::<File>("ginkgo")];

/// The layouts of Lotus that have a name, by where their flowers of types A and B point.
const UNIFORM: [(&str, [Dir; 2]); 3] = [
    ("diagonal", [Dir::VERTICAL, Dir::RIGHT]),
    ("reverse", [Dir::LEFT, Dir::VERTICAL]),
    ("horizontal", [Dir::LEFT, Dir::LEFT]),
];

/// Rotating pieces. The task is by default transform with a goal, and measure without.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct File {
    /// A grid of degrees or arrows with . for no peg. Or for Lotus diagonal (the default), reverse or horizontal, and
    /// for Ginkgo north (the default), east, south or west.
    start: Option<Grid>,
    /// As `start`, with ? for any position; or mirror; or an extremal task, for the nearest layout that reaches its optimum.
    goal: Option<Grid>,
    /// The board as a disc; 3 by default.
    #[schemars(range(max = crate::rules::MAX_RADIUS))]
    radius: Option<At<Whole>>,
    /// A grid of A, B or o for a peg, and . for none.
    board: Option<Grid>,
    /// The pieces that never turn. Each is [row, col], from 1, or a label.
    #[serde(default)]
    locked: Vec<At<Peg>>,
    require: Option<At<Conditions>>,
    /// Where the pegs stand, in place of the puzzle's own.
    #[schemars(extend("enum" = Lattice::ALL.map(Lattice::name)))]
    lattice: Option<At<String>>,
    piece: Option<At<Piece>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a list of pegs, such as `[[1, 3], [2, 2]]` or `[\"A\", \"E\"]`")]
#[schemars(inline)]
enum Peg {
    Place(Tuple<Whole, 2>),
    Label(String),
}

impl Peg {
    fn on(&self, board: &Board) -> Parsed<usize> {
        match self {
            Self::Place(place) => peg_at(board, place.0.map(Whole::get)),
            Self::Label(word) => {
                (0..board.len()).find(|&peg| label(peg).eq_ignore_ascii_case(word)).ok_or_else(|| {
                    Fault::new(format!(
                        "no peg has the label {}; they run from A to {}",
                        quoted(word),
                        label(board.len() - 1)
                    ))
                })
            }
        }
    }
}

/// A start or a goal as the file gives it.
enum Given {
    Named(At<String>),
    Drawn(Place, Box<Drawn>, Vec<Row>),
}

/// The board, the start and the goal, none yet checked against the others.
struct Parts {
    board: Board,
    start: Option<Given>,
    goal: Option<Given>,
}

impl Parts {
    fn read(keys: Keys) -> Parsed<(Self, File)> {
        let (usual, file) = (design::named(keys.puzzle.value), keys.read::<File>()?);
        let design = design::read(usual, file.lattice.as_ref(), file.piece.as_ref())?;
        let [start, goal] =
            [&file.start, &file.goal].map(|grid| grid.as_ref().map(|grid| given(grid, design)).transpose());
        let (start, goal) = (start?, goal?);
        let stated = match (&file.radius, &file.board) {
            (Some(_), Some(board)) => fail!(board, "give `radius` or `board`, not both"),
            (Some(radius), None) => Some((
                Board::disc_of(design, radius.value.0).map_err(|error| Fault::at(radius, error))?,
                radius.place,
            )),
            (None, Some(grid)) => {
                Some((parse_board(&grid.rows()?, design).map_err(|fault| fault.or_at(grid))?, grid.place))
            }
            (None, None) => None,
        };
        // Rows and columns in answers are those of the start as it is drawn, margins included.
        let board = match (&start, stated, &goal) {
            (Some(Given::Drawn(_, drawing, _)), stated, _) => {
                if let Some((board, place)) = stated {
                    require_same(&drawing.board, &board, true, "`start`")
                        .map_err(|fault| fault.or_at(place))?;
                }
                drawing.board.clone()
            }
            (_, Some((board, _)), _) => board,
            (_, None, Some(Given::Drawn(_, drawing, _))) => drawing.board.clone(),
            _ => Board::disc_of(design, Board::CLASSIC_RADIUS)?,
        };
        Ok((Self { board, start, goal }, file))
    }
}

fn given(grid: &Grid, design: Design) -> Parsed<Given> {
    let rows = grid.rows()?;
    if let [row] = &rows[..]
        && row.text.trim_start().starts_with(char::is_alphabetic)
        && !in_letters(&rows)
    {
        return Ok(Given::Named(At { value: row.text.clone(), place: grid.place }));
    }
    Ok(Given::Drawn(
        grid.place,
        Box::new(Drawn::parse(&rows, design).map_err(|fault| fault.or_at(grid))?),
        rows,
    ))
}

/// The layouts of a board that have a name.
pub fn named_layouts(board: &Board) -> Vec<(&'static str, Layout)> {
    if board.is_lotus() {
        UNIFORM.into_iter().map(|(name, [a, b])| (name, board.uniform(a, b))).collect()
    } else {
        COMPASS.into_iter().filter_map(|(name, degrees)| Some((name, board.facing(degrees)?))).collect()
    }
}

/// A drawn start or goal: a valid layout, or a pattern.
fn drawn_goal(place: Place, drawn: Drawn, rows: &[Row], board: &Board, key: &str) -> Parsed<Goal> {
    whole(&drawn.pattern).map_or(Ok(()), |layout| drawn.board.validate(&layout)).map_err(|error| {
        let fault = at_row(error, rows);
        Fault { cause: format!("in `{key}`, {}", fault.cause), ..fault }
    })?;
    let pattern = drawn.on(board, &format!("`{key}`")).map_err(|fault| fault.or_at(place))?;
    Ok(whole(&pattern).map_or(Goal::Pattern(pattern), Goal::Layout))
}

/// The one of some goals that a word names. A layout must be valid.
fn named_goal(word: &At<String>, goals: &[(&'static str, Goal)], board: &Board, key: &str) -> Parsed<Goal> {
    if goals.is_empty() {
        fail!(word, "no layout of this piece has a name; draw `{key}` as a grid of degrees");
    }
    let (_, goal) = word.choice(key, &Vec::from_iter(goals), |(name, _)| name)?;
    if let Goal::Layout(layout) = goal {
        board.validate(layout).map_err(|error| Fault::at(word, format!("in `{key}`, {error}")))?;
    }
    Ok(goal.clone())
}

fn start(given: Given, board: &Board) -> Parsed<Layout> {
    let (place, start) = match given {
        Given::Named(word) => {
            let named = named_layouts(board).into_iter().map(|(name, layout)| (name, Goal::Layout(layout)));
            (word.place, named_goal(&word, &Vec::from_iter(named), board, "start")?)
        }
        Given::Drawn(place, drawn, rows) => (place, drawn_goal(place, *drawn, &rows, board, "start")?),
    };
    let Goal::Layout(layout) = start else {
        fail!(place, "only a `goal` can have `?`; `start` needs every position")
    };
    Ok(layout)
}

fn goal(given: Given, board: &Board) -> Parsed<Goal> {
    let word = match given {
        Given::Named(word) => word,
        Given::Drawn(place, drawn, rows) => return drawn_goal(place, *drawn, &rows, board, "goal"),
    };
    let named = named_layouts(board).into_iter().map(|(name, layout)| match name {
        "reverse" => (name, Goal::Reverse),
        "horizontal" => (name, Goal::Horizontal),
        _ => (name, Goal::Layout(layout)),
    });
    let extremal = Task::EXTREMAL.iter().map(|&task| (task.name(), Goal::Extremal(task)));
    named_goal(&word, &Vec::from_iter(named.chain([("mirror", Goal::Mirror)]).chain(extremal)), board, "goal")
}

pub(super) fn read(keys: Keys, task: Option<&str>) -> Parsed<Lotus> {
    let (Parts { board, start: first, goal: last }, file) = Parts::read(keys)?;
    let start = first.map(|given| start(given, &board)).transpose()?;
    let goal = last.map(|given| goal(given, &board)).transpose()?;
    let require = file.require.as_ref().map(|conditions| conditions.on(&board)).transpose()?;
    let peg = |peg: &At<Peg>| peg.on(&board).map_err(|fault| fault.or_at(peg));
    let locked = file.locked.iter().map(peg).collect::<Parsed<_>>()?;
    task.map_or(Ok(default_task(goal.as_ref())), Task::named)
        .and_then(|task| {
            Lotus::new(board, start, goal, require.unwrap_or_default(), task)?.with_locked(locked)
        })
        .map_err(|error| Fault { place: file.require.as_ref().map(Place::from), ..error.into() })
}

/// The task of a file that names none.
pub(super) fn default_task(goal: Option<&Goal>) -> Task {
    if goal.is_some() { Task::Transform } else { Task::Measure }
}

pub(super) fn board(keys: Keys) -> Parsed<Board> {
    Ok(Parts::read(keys)?.0.board)
}

/// A layout that a file draws, even with an overlap or a loop: its start, or its goal if only that is invalid.
pub fn drawing(keys: Keys) -> Option<Drawing> {
    let (parts, _) = Parts::read(keys).ok()?;
    let drawn = [parts.start, parts.goal].into_iter().filter_map(|given| match given? {
        Given::Drawn(_, drawn, _) => Some(Drawing { layout: whole(&drawn.pattern)?, board: drawn.board }),
        Given::Named(_) => None,
    });
    drawn.min_by_key(|Drawing { board, layout }| board.validate(layout).is_ok())
}
