//! Generating wheels and grids of lights.

use std::path::Path;

use trefoil::flips::Flips;
use trefoil::generate::{random_starts, starts_with_moves, worst_starts};
use trefoil::{Control, Error, Reader, Setting, Task};

use super::output::OutputFolder;
use super::request::{Generate, Puzzle};
use crate::cli::input::display_name;
use crate::cli::paths::{self, NO_FILE};

/// The side of a grid whose size nothing gives.
const CLASSIC_SIDE: usize = 5;

pub(super) fn generate(
    request: &Generate,
    folder: &mut OutputFolder<'_>,
    control: &Control,
) -> Result<(), Error> {
    let board = match request.puzzle {
        Puzzle::Wheel => Flips::wheel(request.slices.unwrap_or(7), request.span.unwrap_or(3))?,
        _ => lights(request)?,
    };
    let (kind, what, draws) = match request.moves {
        _ if request.wants_extremal("worst")? => (
            "worst".into(),
            "A start that needs as many moves as any does.".into(),
            worst_starts(&board, control),
        ),
        Some(moves) => (
            format!("{moves}-moves"),
            format!("A start whose shortest solution has {moves} moves."),
            starts_with_moves(&board, moves as usize, control),
        ),
        None => (
            "random".into(),
            "A start drawn uniformly from the solvable ones.".into(),
            random_starts(&board, control),
        ),
    };
    request.draw_each(folder, control, (&kind, &what), draws)
}

/// The board of `--board`, with the keys that the other flags set.
fn lights(request: &Generate) -> Result<Flips, Error> {
    if let Some(setting) =
        request.set.iter().find(|setting| ["start", "goal", "task"].contains(&setting.key()))
    {
        return Err(Error::input(format!(
            "`--set` gives the board here, and `{}` is no part of it",
            setting.key()
        )));
    }
    let is_sized = request
        .set
        .iter()
        .any(|setting| ["size", "rows", "cols", "shape", "flips", "links"].contains(&setting.key()));
    let rows =
        request.rows.or(request.cols).or((request.board.is_none() && !is_sized).then_some(CLASSIC_SIDE));
    let sides =
        [("rows", rows), ("cols", request.cols.or(rows))].map(|(key, side)| Some((key, side?.to_string())));
    let flags = sides.into_iter().chain([request.wrap.then(|| ("wrap", true.to_string()))]).flatten();
    let settings = flags.flat_map(|(key, value)| Setting::new(key, value)).chain(request.set.clone());
    // No task but `solve` needs a start.
    let reader = settings.fold(Reader::new().puzzle("lights")?.task(Task::Census), Reader::set);
    let path = request.board.as_deref().unwrap_or(Path::new(NO_FILE));
    let entries = reader.document(&paths::read(path)?, &display_name(path))?.entries;
    let only = <[_; 1]>::try_from(entries).ok().map(|[entry]| entry.instance).transpose()?;
    only.as_ref().and_then(Flips::of).ok_or_else(|| {
        Error::input(format!("{}: a board comes from a file of one instance", display_name(path)))
    })
}
