//! Generating puzzles of Lotus and Ginkgo that have a start and a goal.

use std::path::Path;

use trefoil_control::Control;
use trefoil_draw::numbers::counted;
use trefoil_formats::{ReadOptions, fold};
use trefoil_lotus::files::named_layouts;
use trefoil_lotus::generate::{Card, Pairs};
use trefoil_lotus::rules::{Board, Goal, Lotus, Require, Task};

use super::output::OutputFolder;
use super::request::Generate;
use crate::cli::input::{display_name, only};
use crate::error::Error;
use crate::{files, reading};

pub(super) fn generate(
    request: &Generate,
    board: &Board,
    folder: &mut OutputFolder<'_>,
    control: &Control,
) -> Result<(), Error> {
    let given = request.start.as_deref().map(|start| self::start(request, start, board)).transpose()?;
    let base =
        given.map_or_else(|| Lotus::new(board.clone(), None, None, Require::default(), Task::Measure), Ok)?;
    let (board, start) = (base.board(), request.start.as_ref().map(|_| base.start()));
    let card =
        Card { board, start, moves: request.moves, detours: request.detours, is_unique: request.unique };
    let is_plain = board.is_lotus() && start.is_none() && card.detours.is_none() && !card.is_unique;
    let mut pairs = card.moves.filter(|_| is_plain).map(|moves| Pairs::new(board, moves));
    let kind = match (card.moves, card.detours) {
        (Some(moves), _) => format!("{moves}-moves"),
        (None, Some(detours)) => format!("{detours}-detours"),
        (None, None) => "puzzle".into(),
    };
    let facts = [
        card.moves.map(|moves| format!(" exactly {moves} moves apart")),
        card.detours.map(|detours| format!(", with {}", counted(detours, "detour"))),
        card.is_unique.then(|| ", with one shortest solution".into()),
    ];
    let what = format!("A start and a goal{}.", String::from_iter(facts.into_iter().flatten()));
    request.draw_each(folder, control, (&kind, &what), |rng| {
        let (start, goal) = match &mut pairs {
            Some(pairs) => pairs.next(rng, control)?,
            None => card.draw(rng, control)?.into(),
        };
        Ok(base.asking(start, Some(Goal::Layout(goal)), Require::default(), Task::Transform)?)
    })
}

/// The instance whose start `--start` names: a layout of the board, or else a file.
fn start(request: &Generate, start: &Path, board: &Board) -> Result<Lotus, Error> {
    let (name, mut named) = (display_name(start), named_layouts(board));
    if let Some(at) = named.iter().position(|(own, _)| *own == fold(&name)) {
        let layout = Some(named.swap_remove(at).1);
        return Ok(Lotus::new(board.clone(), layout, None, Require::default(), Task::Measure)?);
    } else if !start.exists() && start != Path::new(files::STANDARD) {
        let names = Vec::from_iter(named.iter().map(|(name, _)| *name)).join(", ");
        return Err(Error::input(format!(
            "`--start {name}` is no file, and none of this board's layouts: {names}"
        )));
    }
    let bytes = files::read(start)?;
    let read = |puzzle| -> Result<_, Error> {
        let options = ReadOptions { puzzle, ..ReadOptions::default() };
        Ok(only(reading::read(&bytes, &name, &options)?.entries, &name)?.instance?)
    };
    // A file with no `puzzle` is of the one that is generated.
    let instance = read(None).ok().filter(|own| own.downcast::<Lotus>().is_some());
    let instance = instance.map_or_else(|| read(Some(board.design().name())), Ok)?;
    let has_size =
        request.radius.is_some() || request.board.is_some() || request.rows.or(request.cols).is_some();
    match instance.downcast::<Lotus>() {
        Some(lotus) if !has_size => Ok(lotus.clone()),
        _ => Err(Error::input(format!("{name}: a start from a file has its own board, so give no other"))),
    }
}
